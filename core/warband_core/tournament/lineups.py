"""From paired entrants to their tables: who sits on which board.

An audit lays every round out again, so this is part of the log's format.
"""

from collections.abc import Iterable, Mapping

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.parts import Lineup, Seating
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table

Pairs = Mapping[int, Pair]
"""Entrants, by the number of their pairing. Without boards, that is their table's."""


def pairs_in(tables: Iterable[Seating | Table]) -> dict[int, Pair]:
    return {table.pairing: table.entrants for table in tables}


def is_present(state: State, player: str) -> bool:
    known = state.players[player]
    return known.status == "active" and (known.checked_in or not state.settings.check_in)


def may_line_up(state: State, team: str, player: str) -> bool:
    return player in state.members(team) and is_present(state, player)


def usual_lineup(state: State, team: str) -> Lineup:
    """By roster. A reserve takes a missing player's board, and nobody else moves."""
    size = state.teaming.size if state.teaming else 1
    there = [player if is_present(state, player) else None for player in state.teams[team].players]
    reserves = filter(None, there[size:])
    return tuple(player or next(reserves, None) for player in padded(there[:size], size))


def padded(players: Iterable[str | None], size: int) -> Lineup:
    named = tuple(players)
    return named + (None,) * (size - len(named))


def lineups_in(state: State, round_: Round) -> dict[str, Lineup]:
    """By team, as they sit."""
    sitting: dict[str, list[str | None]] = {}
    for table in round_.tables.values():
        for team, side in zip(table.teams or (), table.sides, strict=False):
            if team:
                sitting.setdefault(team, []).extend(side or [None])
    size = state.teaming.size if state.teaming else 1
    return {team: padded(players, size) for team, players in sitting.items()}


def chosen_for_next(state: State) -> dict[str, Lineup]:
    """The line-ups that staff chose in the draft, as long as all in them can still play."""
    return {
        team: lineup
        for team, lineup in (state.draft.lineups if state.draft else {}).items()
        if all(may_line_up(state, team, player) for player in lineup if player)
    }


def laid_out(state: State, pairs: Pairs, kept: Mapping[str, Lineup]) -> tuple[Seating, ...]:
    """The tables of some pairings. A team has its usual line-up, unless one is `kept`."""
    if state.teaming is None:
        return tuple(map(Seating, pairs, pairs.values()))
    tables, size = [], state.teaming.size
    for number, teams in pairs.items():
        a, b = (kept.get(t) or usual_lineup(state, t) if t else padded((), size) for t in teams)
        if state.teaming.on_boards:
            for board, (first, second) in enumerate(zip(a, b, strict=True), 1):
                table, players = (
                    (number - 1) * size + board,
                    (first or teams[0], second or teams[1]),
                )
                tables.append(Seating(table, players, teams=teams, match=number, board=board))
        else:
            lineups = tuple(filter(None, a)), tuple(filter(None, b))
            tables.append(Seating(number, teams, teams=teams, lineups=lineups))
    return tuple(tables)


def pins_of(state: State, entrant: str | None) -> list[int]:
    """The pairings that hold the tables pinned for a player, or for those of a team."""
    pins = (state.players[player].pinned for player in (state.members(entrant) if entrant else ()))
    return [(pin - 1) // state.boards + 1 for pin in pins if pin]
