"""The hooks that First Blood publishes to house rules, joiners and combat stages.

An implementation takes only the arguments that it needs, and may answer None to stay out.
Bonuses are summed and may be negative. Where the first answer wins, house rules answer first.
"""

from collections.abc import Sequence
from typing import Literal

from warband_core import Face, Refusal, Result, Side, View, hookspec
from warband_rules.first_blood.state import Listed

Distance = Literal["enemy-gap", "reveal-range", "marker-range"]
FaceKind = Literal["profile", "tactic", "twist"]


@hookspec
def first_blood_points_bonus(game: View, side: Side) -> int | None:
    """F1: how much more than `points` this side's list may cost. Summed."""


@hookspec
def first_blood_profile_refusal(game: View, profile: Listed) -> Refusal | None:
    """F1: why no list may hold this profile. The first refusal is given."""


@hookspec
def first_blood_distance_bonus(game: View, side: Side, distance: Distance) -> float | None:
    """Inches added to F9's 9", F12's 3" or F16's 3" for this side. Summed; never below 0."""


@hookspec
def first_blood_tactics(game: View, side: Side, tactics: tuple[str, ...]) -> Sequence[str] | None:
    """F6: the ids from which this side chooses, in place of `tactics`. The first answer wins."""


@hookspec
def first_blood_face(game: View, kind: FaceKind, name: str, face: Face) -> Face | None:
    """The card that players read for this id, in place of `face`. The first answer wins."""


@hookspec
def first_blood_card_title(game: View, card: str) -> str | None:
    """What combat calls a revealed card, so that it has one name. The first answer wins."""


@hookspec
def first_blood_twists(game: View) -> Sequence[str] | None:
    """F2: the ids of twists that are in force besides the scenario's. All answers count."""


@hookspec
def first_blood_reports_opening(game: View) -> bool | None:
    """R0: True if this plugin gives `RoundFought(0)` for an untracked table's opening score."""


@hookspec
def first_blood_holds_battle(game: View) -> bool | None:
    """True while this plugin has something to finish before the next roll for Supremacy."""


@hookspec
def first_blood_supremacy(game: View, number: int) -> Side | None:
    """F15: who has Supremacy in this round without a roll. The first answer wins."""


@hookspec
def first_blood_vp_bonus(
    game: View, side: Side, cause: Literal["marker", "kill"], subject: str
) -> int | None:
    """F16: what this marker held, or this card destroyed, scores beyond the scenario's. Summed."""


@hookspec
def first_blood_ending(game: View, result: Result | None) -> Result | Literal[False] | None:
    """F16: how the game ends after this scoring, or False to play on. The first answer wins.

    `result` is what the rules say, if they end it now. It is not asked when a side has conceded
    or has no Warriors left.
    """
