"""What the pages say of points by margin, and of scores that should be checked."""

from functools import cached_property

from msgspec.structs import replace

from warband_core.tournament.matches import game_points
from warband_core.tournament.parts import Outcome
from warband_core.tournament.referee.scores import overall_winner
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.warnings import (
    lacks_vp,
    scored_by_margin,
    unlikely_scores,
    wins_without_vp,
)
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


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
        return {side: int(p) if p.denominator == 1 else float(p) for side, p in points.items()}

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
