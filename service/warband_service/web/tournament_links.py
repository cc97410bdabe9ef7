"""The join links that staff hand out, and who has used theirs."""

import asyncio

from warband_core.tournament import actions as a
from warband_core.tournament.setup import GUEST
from warband_service.web.page_call import PageCall
from warband_service.web.tournament_event import TournamentPage


def join_link(event: TournamentPage, token: str) -> str:
    return f"{event.origin}{event.base}/join#{token}"


async def unused_links(call: PageCall, event: TournamentPage) -> dict[str, str]:
    """By holder: those that this visitor issued and nobody has used yet."""
    if not (event.staff and call.token):
        return {}
    tokens = await asyncio.to_thread(call.host.tournaments.unused_tokens, event.hosted, call.token)
    return {holder: join_link(event, token) for holder, token in tokens.items()}


def joined(event: TournamentPage) -> set[str]:
    """Those who signed up by themselves, or have used their latest link."""
    holders: set[str] = set()
    for entry in event.tournament.entries[: event.seq + 1]:
        match entry.action:
            case a.Register(entering) if entry.by == GUEST:
                holders.update(each.player for each in entering)
            case a.ReplaceToken(holder):
                (holders.add if entry.by == holder else holders.discard)(holder)
    return holders


def unprintable(event: TournamentPage, links: dict[str, str]) -> list[str]:
    """Players yet to join whose link came from a judge, or from the organiser's earlier token."""
    provided = joined(event) | links.keys()
    players = event.state.players.items()
    return [name for name, p in players if p.status == "active" and name not in provided]
