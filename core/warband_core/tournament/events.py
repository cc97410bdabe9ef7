"""What a tournament's action led to, where the action alone does not say."""

from typing import Literal

from warband_core.rules.interface.messages import Event, Value
from warband_core.rules.interface.tournaments import HardRule
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import (
    Points,
)


class RulesBroken(Event, tag="rules-broken"):
    """Hard rules that a draft breaks, or that the organiser overrode."""

    rules: tuple[HardRule, ...]
    details: tuple[str, ...]


class ResultChanged(Event, tag="result-changed"):
    before: Outcome | None
    after: Outcome | None


class ReportsDiffer(Event, tag="reports-differ"):
    pass


class Ranked(Event, tag="ranked"):
    """A cut's seeds, or the final standings, best first."""

    players: tuple[str, ...]


class ScoreChanged(Event, tag="score-changed"):
    before: Points


class OverallRow(Value):
    """A row of the overall ranking. Its numbers are exact, as in `7` or `15/2`."""

    player: str
    total: str
    scores: dict[str, str]


class Awarded(Event, tag="awarded"):
    """The final overall ranking, best first, and who shares each category's award."""

    of: Literal["players", "teams"]
    overall: tuple[OverallRow, ...]
    awards: dict[str, tuple[str, ...]]


AnyEvent = RulesBroken | ResultChanged | ReportsDiffer | Ranked | ScoreChanged | Awarded
