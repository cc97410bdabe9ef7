"""The join links that staff hand out, and who has used theirs."""

from collections.abc import Container

from warband_core.tournament import actions as a
from warband_core.tournament.setup import GUEST
from warband_service.tournaments.page import TournamentPage
from warband_service.web.pages import join_link


def unused_links(page: TournamentPage, among: Container[str]) -> dict[str, str]:
    """By holder: those that this visitor issued and nobody has used yet."""
    label, keyring = page.hosted.label, page.host.keyring
    if not (page.staff and page.token) or label.key in keyring.lost:
        return {}
    tokens = page.hosted.unused_tokens(keyring.key_of(label), page.token, among)
    return {holder: join_link(page.origin, page.hosted, token) for holder, token in tokens.items()}


def joined(page: TournamentPage) -> set[str]:
    """Those who signed up by themselves, or have used their latest link."""
    holders: set[str] = set()
    for entry in page.tournament.entries[: page.seq + 1]:
        match entry.action:
            case a.Register(entering) if entry.by == GUEST:
                holders.update(each.player for each in entering)
            case a.ReplaceToken(holder):
                (holders.add if entry.by == holder else holders.discard)(holder)
    return holders


def unprintable(page: TournamentPage, links: dict[str, str]) -> list[str]:
    """Players yet to join whose link came from a judge, or from the organiser's earlier token."""
    provided = joined(page) | links.keys()
    players = page.state.players.items()
    return [name for name, p in players if p.status == "active" and name not in provided]
