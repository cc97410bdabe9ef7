"""Scores such as painting: the overall ranking, and an award for each category.

They are worked out from the standings, and nothing that pairs or seeds a round reads them.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from warband_core.errors import NotFound
from warband_core.rules.packs.pack import choose_from
from warband_core.tournament.setup import Category, exactly
from warband_core.tournament.standings import Standing
from warband_core.tournament.state import State

POINTS, TOTAL = "points", "total"
"""What the standings can be ranked by, besides a category."""


class Tally(NamedTuple):
    entrant: str
    scores: dict[str, Fraction]
    """By category; only those that were given."""
    total: Fraction
    """The points, and each score times its weight."""
    never_played: bool
    disqualified: bool


def category_of(state: State, name: str) -> Category:
    known = {category.id: category for category in state.categories}
    if name not in known:
        fix = choose_from(name, known) if known else "the organiser adds them in the settings"
        raise NotFound("no-such-category", f"There is no category '{name[:40]}'; {fix}.")
    return known[name]


def scores_of(state: State, entrant: str) -> dict[str, Fraction]:
    """A team has the mean of its players who have a score, so that reserves give no edge."""
    scores = {}
    for category in state.categories:
        given = (state.score(player, category.id) for player in state.members(entrant))
        if known := [exactly(score) for score in given if score is not None]:
            scores[category.id] = sum(known, Fraction(0)) / len(known)
    return scores


def tallies(state: State, rows: Sequence[Standing]) -> list[Tally]:
    """In the order of the standings."""
    weights = {category.id: exactly(category.weight) for category in state.categories}
    out = state.disqualified()

    def tally(row: Standing) -> Tally:
        scores = scores_of(state, row.entrant.id)
        total = row.entrant.points + sum(score * weights[name] for name, score in scores.items())
        return Tally(row.entrant.id, scores, total, row.never_played, row.entrant.id in out)

    return [tally(row) for row in rows]


def overall(rows: Sequence[Tally]) -> list[Tally]:
    """By total. The standings break a tie, and whoever they put last stays last."""
    return sorted(rows, key=lambda row: (row.never_played, row.disqualified, -row.total))


def ranked_in(category: str, rows: Sequence[Tally]) -> list[tuple[int, Tally]]:
    """Each with their rank, which equal scores share. The unscored and disqualified follow."""

    def merit(row: Tally) -> tuple[bool, bool, Fraction]:
        return row.disqualified, category not in row.scores, -row.scores.get(category, Fraction())

    ranks: dict[object, int] = {}
    ordered = enumerate(sorted(rows, key=merit), 1)
    return [(ranks.setdefault(merit(row), place), row) for place, row in ordered]


def ranks(state: State, rows: Sequence[Tally]) -> dict[str, dict[str, int]]:
    """Each one's rank by the total, and in every category."""
    places = {row.entrant: {TOTAL: rank} for rank, row in enumerate(overall(rows), 1)}
    for category in state.categories:
        for rank, row in ranked_in(category.id, rows):
            places[row.entrant][category.id] = rank
    return places


def leaders(state: State, rows: Sequence[Tally]) -> dict[str, tuple[str, ...]]:
    """Who would win each award now: the overall one, under `total`, and each category's."""
    if not state.categories:
        return {}
    ranked = overall(rows) if state.weighs_scores else rows  # A mere prize overturns no cut.
    first = tuple(row.entrant for row in ranked[:1] if not row.disqualified)
    return {TOTAL: first} | {each.id: winners(each.id, rows) for each in state.categories}


def winners(category: str, rows: Sequence[Tally]) -> tuple[str, ...]:
    """All who have its best score, in the order of the standings."""
    eligible = [row for row in rows if category in row.scores and not row.disqualified]
    scores = {row.entrant: row.scores[category] for row in eligible}
    best = max(scores.values(), default=None)
    return tuple(entrant for entrant, score in scores.items() if score == best)
