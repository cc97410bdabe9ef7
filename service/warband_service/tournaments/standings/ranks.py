"""Why a player ranks where they do, and a cut drawn as a bracket."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.records import advancing, cut_rounds
from warband_core.tournament.state import State
from warband_service.tournaments.standings.views import Standings, StandingView


class Gap(NamedTuple):
    """The first step that tells a player from a neighbour in the order before any cut."""

    other: str
    ahead: bool
    step: str
    """`never-played`, `disqualified`, `points`, a tiebreak's id, or `draw`."""
    values: tuple[float, float] | None = None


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


def row_of(standings: Standings, player: str) -> StandingView | None:
    return next((row for row in standings.standings if row.player == player), None)


def gaps(standings: Standings, row: StandingView) -> list[Gap]:
    places = {each.rank_before_cut: each for each in standings.standings}
    around = (row.rank_before_cut - 1, row.rank_before_cut + 1)
    return [_gap(row, places[place]) for place in around if place in places]


def broken_ties(standings: Standings, in_cut: Collection[str]) -> dict[str, Gap]:
    """For each player who is level on points with the one above: what tells them apart."""
    return {
        lower.player: gap
        for upper, lower in pairwise(standings.standings)
        if upper.points == lower.points and upper.player not in in_cut and not lower.never_played
        if (gap := _gap(lower, upper)).step != "disqualified"
    }


def _gap(row: StandingView, other: StandingView) -> Gap:
    ahead = row.rank_before_cut < other.rank_before_cut
    upper, lower = (row, other) if ahead else (other, row)
    if lower.never_played and not upper.never_played:
        return Gap(other.player, ahead, "never-played")
    if lower.status == "disqualified" and upper.status != "disqualified":
        return Gap(other.player, ahead, "disqualified")
    ours, theirs = ({"points": each.points} | each.tiebreaks for each in (row, other))
    for step, value in ours.items():
        if value != theirs[step]:
            return Gap(other.player, ahead, step, (value, theirs[step]))
    return Gap(other.player, ahead, "draw")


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
