"""What a player may ask for."""

import functools
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from warband_core import Action, Name, OwnName, as_id
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.cards import MOST_CARDS, PrintedCard, Tokens
from warband_rules.warband.state import Aim

_unit_id = functools.lru_cache(maxsize=1024)(as_id)


class Muster(Action, tag="warband.muster"):
    """Field your next Unit, from a ready-made loadout or from cards of your choice."""

    loadout: Name | None = None
    cards: Annotated[tuple[Name | PrintedCard, ...], Meta(max_length=MOST_CARDS)] = ()
    name: Annotated[OwnName | None, Meta(title="Name your hero")] = None


class _Order(Action):
    """Ids may come in any letter case. Every plugin sees them as the game has them."""

    unit: Name

    def __post_init__(self) -> None:
        force_setattr(self, "unit", _unit_id(self.unit))


class Place(_Order, tag="warband.place"):
    """Set a mustered Unit on the board."""

    zone: Zone
    lane: Lane


class Move(_Order, tag="warband.move"):
    """Step to an adjacent zone, or change lane."""

    zone: Zone | None = None
    lane: Lane | None = None


class Play(_Order, tag="warband.play"):
    """Play a card. With an `aim`, a card that is no strike is played as a plain strike."""

    card: Name
    target: Name | None = None
    """Left out, it is the Unit itself."""
    aim: Aim | None = None
    fury: Tokens = 0
    plain: bool = False
    """Needed only to play a one-use strike card as a plain strike."""

    def __post_init__(self) -> None:
        force_setattr(self, "unit", _unit_id(self.unit))
        force_setattr(self, "target", self.target and _unit_id(self.target))


class Pass(_Order, tag="warband.pass"):
    """Give up a Unit's remaining actions in this round."""
