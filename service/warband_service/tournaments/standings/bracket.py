"""A cut, laid out as a bracket."""

from typing import NamedTuple

from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.records import advancing, cut_rounds
from warband_core.tournament.state import State


class Slot(NamedTuple):
    player: str
    seed: int
    vp: float | None
    """For a team on boards, its game points."""
    through: bool


class Match(NamedTuple):
    table: int
    slots: list[Slot]
    drawn: bool


def _score(state: State, pairing: Pairing, entrant: str) -> float | None:
    if pairing.result is None:
        return None
    return float(pairing.game_points[entrant]) if state.boards > 1 else pairing.result.vp[entrant]


def bracket(state: State) -> dict[int, list[Match]]:
    """By round, with each match beside those that feed it."""
    seeds = state.cut.seeds if state.cut else ()
    # Until the next round is paired, assume the usual draw: the best seed meets the worst.
    lines = [1]
    while len(lines) < len(seeds):
        lines = [seed for high in lines for seed in (high, 2 * len(lines) + 1 - high)]
    order = [seeds[seed - 1] for seed in lines if seed <= len(seeds)]
    columns = {}
    for round_ in reversed(cut_rounds(state)):
        place = {player: n for n, player in enumerate(dict.fromkeys([*order, *seeds]))}
        tables = sorted(pairings(state, round_), key=lambda t: min(place[p] for p in t.paired))
        order = [
            player for table in tables for player in sorted(table.paired, key=place.__getitem__)
        ]
        columns[round_.number] = [
            Match(
                table.tables[0].number,
                [
                    Slot(
                        player,
                        seeds.index(player) + 1,
                        _score(state, table, player),
                        bool(table.result or table.is_bye) and player in advancing(table, seeds),
                    )
                    for player in sorted(table.paired, key=place.__getitem__)
                ],
                bool(table.result and not (table.result.winner or table.result.forfeit)),
            )
            for table in tables
        ]
    return dict(reversed(columns.items()))
