"""The hooks that Warband publishes to house rules and joiners.

An implementation takes only the arguments that it needs, and may answer None to stay out.
Bonuses are summed and may be negative, so each one can tighten a rule as well as relax it.
Where the first answer wins, house rules answer in the order listed, and before joiners.
"""

from collections.abc import Mapping
from typing import Literal

from warband_core import Refusal, Result, Side, View, hookspec
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import Effect
from warband_rules.warband.state import Aim, Bonus, Unit


@hookspec
def warband_slot_bonus(game: View, card_type: str, cards: tuple[Card, ...]) -> int | None:
    """W7: how many more cards of this type (an id, such as `hand`) a loadout may hold. Summed.

    It is also asked when a pack is reviewed, in a game with no seats and default options.
    """


@hookspec
def warband_hands_mix(game: View, cards: tuple[Card, ...]) -> bool | None:
    """W8: whether this loadout may hold both HAND and TWO-HANDED cards. One True is enough.

    It is also asked when a pack is reviewed, in a game with no seats and default options.
    """


@hookspec
def warband_points_bonus(game: View, seat: str) -> int | None:
    """W7: how much more than `unit_points` this seat's next loadout may cost. Summed."""


@hookspec
def warband_loadout_refusal(game: View, seat: str, cards: tuple[Card, ...]) -> Refusal | None:
    """Why a loadout that W7 and W8 allow may not be mustered. The first refusal is given."""


@hookspec
def warband_starting_bonus(game: View, unit: Unit) -> Bonus | None:
    """W9: what a new Unit adds to the sums of its cards. Summed, and it raises the maximums.

    A Unit starts with at least 1 POWER. In Warband's own deployment it has no zone or lane yet.
    """


@hookspec
def warband_action_bonus(game: View, unit: Unit) -> int | None:
    """W19, W20: how many more actions than its lane gives a Unit has in this round. Summed.

    It is asked as the round begins. A Unit that is left with none sits the round out.
    """


@hookspec
def warband_strike_bonus(
    game: View, attacker: Unit, target: Unit, card: Card, aim: Aim, fury: int
) -> int | None:
    """W11: what a strike adds to its strength. Summed; strength is never below 0.

    `fury` is how much is being spent, each of which already adds 1.
    """


@hookspec
def warband_strike_bonus_name(game: View, attacker: Unit, fury: int) -> str | None:
    """What a strike's sum calls your bonus, while it applies. Without one it is "other rules"."""


@hookspec
def warband_reach_bonus(game: View, unit: Unit, card: Card) -> int | None:
    """W6: how much further than printed a card reaches. Summed; reach is never below 0.

    A card that is played as a plain strike comes as one: effect `strike`, reach 0.
    """


@hookspec
def warband_fury_cap_bonus(game: View, unit: Unit) -> int | None:
    """W16: how much more than three FURY a Unit may hold. Summed; the cap is never below 0."""


@hookspec
def warband_effects(game: View) -> Mapping[str, Effect] | None:
    """Card effects by id. For each id the first answer wins, also over a bundled effect.

    It is also asked when a pack is reviewed, in a game with no seats and default options.
    """


@hookspec
def warband_holders(game: View) -> Mapping[str, Side] | None:
    """Who holds which marker as a round ends. For each marker the first answer wins.

    It is not asked when the round is cut short because a side has no Unit left.
    """


@hookspec
def warband_ending(game: View, result: Result | None) -> Result | Literal[False] | None:
    """W21, W22: how the game ends after this round, or False to play on. The first answer wins.

    `result` is what the rules say, if they end it now. False cannot keep a game going in which a
    side has no Unit left. It is asked only in Warband's own deployment, and not of a concession.
    """
