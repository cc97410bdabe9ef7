"""What the pages say of points by margin, and of scores that should be checked."""

from functools import cached_property

from msgspec.structs import replace

from warband_core.errors import PluginFailed
from warband_core.tournament.awards import TOTAL, leaders, tallies
from warband_core.tournament.matches import game_points
from warband_core.tournament.parts import Outcome
from warband_core.tournament.referee.scores import overall_winner
from warband_core.tournament.standings import standings
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.warnings import (
    lacks_vp,
    scored_by_margin,
    unlikely_scores,
    wins_without_vp,
)
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament
from warband_service.tournaments.standings.views import as_number


class ScoreFacts:
    def __init__(self, t: Tournament, state: State) -> None:
        self._tournament, self._state = t, state

    def by_margin(self, table: Table) -> bool:
        return scored_by_margin(self._state, table)

    def split(self, table: Table, outcome: Outcome | None) -> dict[str, float]:
        """What a result or a report gives each side by the margin table, if one applies."""
        if not (outcome and self.by_margin(table)):
            return {}
        points = game_points(replace(table, result=outcome), self._state.scoring)
        return {side: as_number(earned) for side, earned in points.items()}

    def lacks_vp(self, table: Table, outcome: Outcome) -> bool:
        return lacks_vp(outcome) and self.by_margin(table)

    @cached_property
    def without_vp(self) -> list[tuple[Round, Table]]:
        return wins_without_vp(self._state)

    @cached_property
    def unlikely(self) -> list[tuple[str, str]]:
        return unlikely_scores(self._state)

    @cached_property
    def overall_winner(self) -> str | None:
        return overall_winner(self._tournament)

    @cached_property
    def would_win(self) -> list[tuple[str, tuple[str, ...]]]:
        """What finishing now would announce: each title, with its winners."""
        t, state = self._tournament, self._state
        try:
            rows = standings(state, t.setup, t.catalogue)
            people = (
                standings(state, t.setup, t.catalogue, individual=True) if state.teams else rows
            )
        except PluginFailed:  # The desk must still open.
            return []
        first = tuple(row.entrant.id for row in rows[:1])
        best = leaders(state, tallies(state, rows)).get(TOTAL, first)
        won = leaders(state, tallies(state, people))
        titles = [("Overall, with the scores added", best), ("On results", first)]
        titles = [("Winner", first)] if best == first else titles
        titles += [(each.name, won[each.id]) for each in state.categories]
        return [(title, winners) for title, winners in titles if winners]
