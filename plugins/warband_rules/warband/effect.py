"""What a card's effect is. The bundled five and those of other plugins are all of this type."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from warband_core import Event, Icon, Refusal, Value, View
from warband_rules.warband.cards import Card
from warband_rules.warband.state import Aim, Unit


class CardPlay(Value):
    """One card played at one target, as things stand just before."""

    unit: Unit
    card: Card
    target: Unit
    aim: Aim | None = None
    fury: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """Warband checks the turn, the card, the target's side and the reach; this does the rest."""

    targets: Literal["enemy", "friend", "any"]
    """Whom it may be played at. A Unit is its own friend."""
    events: Callable[[View, CardPlay], Sequence[Event]]
    """What a legal play causes."""
    refusal: Callable[[View, CardPlay], Refusal | None] | None = None
    """Why this target will not do."""
    outcome: Callable[[View, CardPlay], str] | None = None
    """A few words for the label of a legal play's offer, such as `6 damage`."""
    aimed: bool = False
    """Whether it needs an `aim` and may be given FURY, as a strike."""
    text: Callable[[Card, str], str] | None = None
    """The sentence on a card that has it, given where it reaches, such as `in your zone`."""
    icon: Icon = "star"
    working: Callable[[View, CardPlay], str] | None = None
    """The sum that gives a legal play's outcome."""


WHOM = {"enemy": "an enemy Unit", "friend": "a Unit of your side", "any": "a Unit"}


def suits(effect: Effect, unit: Unit, target: Unit) -> bool:
    return effect.targets in ("any", "friend" if target.side == unit.side else "enemy")
