"""Deciding scores such as painting, and the awards that finishing signs."""

from collections.abc import Sequence
from typing import Literal

from warband_core.errors import Malformed
from warband_core.tournament import actions as a
from warband_core.tournament.awards import (
    POINTS,
    TOTAL,
    category_of,
    leaders,
    overall,
    tallies,
    winners,
)
from warband_core.tournament.events import Awarded, OverallRow, ScoreChanged
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import Category
from warband_core.tournament.standings import standings
from warband_core.tournament.tournament import Tournament


def check_categories(categories: Sequence[Category]) -> None:
    ids = [category.id for category in categories]
    if len({POINTS, TOTAL, *ids}) < len(ids) + 2:
        detail = f"Each of the `categories` needs its own id, other than {POINTS} and {TOTAL}."
        raise Malformed("malformed", detail)


def change_categories(t: Tournament, requester: Requester, categories: Sequence[Category]) -> None:
    check_categories(categories)
    t.state.check_not_finished()
    if t.state.has_score:
        requester.need_reason("change the categories once there is a score")


def set_score(t: Tournament, requester: Requester, action: a.SetScore) -> ScoreChanged | None:
    requester.need_staff("give a score")
    t.state.player(action.player)
    category_of(t.state, action.category)
    t.state.check_not_finished()
    before = t.state.score(action.player, action.category)
    return None if before is None or before == action.points else ScoreChanged(before)


def awarded(t: Tournament) -> list[Awarded]:
    """What finishing signs. Every score is in it, so that none can be changed unnoticed."""
    if not t.state.categories:
        return []
    return [_awarded(t, "players")] + ([_awarded(t, "teams")] if t.state.teaming else [])


def overall_winner(t: Tournament) -> str | None:
    """Of a finished event with scores that count: the team, where there are teams."""
    state = t.state
    if not (state.finished and state.has_score and state.weighs_scores):
        return None
    best = leaders(state, tallies(state, standings(state, t.setup, t.catalogue)))[TOTAL]
    return best[0] if best else None


def _awarded(t: Tournament, of: Literal["players", "teams"]) -> Awarded:
    rows = tallies(t.state, standings(t.state, t.setup, t.catalogue, individual=of == "players"))
    return Awarded(
        of,
        tuple(
            OverallRow(row.entrant, str(row.total), {c: str(s) for c, s in row.scores.items()})
            for row in overall(rows)
        ),
        {category.id: winners(category.id, rows) for category in t.state.categories},
    )
