"""Why a player ranks where they do."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from warband_service.tournaments.standings.views import Standings, StandingView


class Gap(NamedTuple):
    """The first step that tells a player from a neighbour in the order before any cut."""

    other: str
    ahead: bool
    step: str
    """`never-played`, `disqualified`, `points`, a tiebreak's id, or `draw`."""
    values: tuple[float, float] | None = None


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
