"""Telling which rows of a sign-up sheet are new, so that importing twice adds nobody twice."""

from collections.abc import Callable, Sequence

from warband_core.tournament.tournament import Tournament
from warband_service.sheets.players import PlayerRow


def already_entered(tournament: Tournament, rows: Sequence[PlayerRow]) -> dict[int, str]:
    """The player that each row already is, by row. No player answers for two rows."""
    text, players = tournament.log.text, tournament.state.players
    clubs = {name: (text(p.person.club) or "").casefold() for name, p in players.items()}
    by_name: dict[str, list[str]] = {}
    for player_id, player in players.items():
        known = {text(seal) for seal in (player.person.name, *player.earlier_names)}
        for name in {name.casefold() for name in (*known, tournament.name_of(player_id)) if name}:
            by_name.setdefault(name, []).append(player_id)
    # Two people may share a name, so the surest matches are made first.
    tests: list[Callable[[PlayerRow, str], bool]] = [
        lambda row, player: row.player == player,
        lambda row, player: (row.club or "").casefold() == clubs[player],
        lambda row, player: not row.club or not clubs[player],
    ]
    found: dict[int, str] = {}
    taken: set[str] = set()
    for test in tests:
        for row in rows:
            namesakes = () if row.row in found else by_name.get(row.name.casefold(), ())
            if same := next((p for p in namesakes if p not in taken and test(row, p)), None):
                found[row.row] = same
                taken.add(same)
    return found
