"""What a player may ask for."""

from typing import Annotated

from msgspec import Meta

from warband_core import Action, Name
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.cards import MOST_CARDS, PrintedCard, Tokens
from warband_rules.warband.state import Aim


class Muster(Action, tag="warband.muster"):
    """Field your next Unit, from a ready-made loadout or from cards of your choice."""

    loadout: Name | None = None
    cards: Annotated[tuple[Name | PrintedCard, ...], Meta(max_length=MOST_CARDS)] = ()


class Place(Action, tag="warband.place"):
    """Set a mustered Unit on the board."""

    unit: Name
    zone: Zone
    lane: Lane


class Move(Action, tag="warband.move"):
    """Step to an adjacent zone, or change lane."""

    unit: Name
    zone: Zone | None = None
    lane: Lane | None = None


class Play(Action, tag="warband.play"):
    """Play a card. With an `aim`, a card that is no strike is played as a plain strike."""

    unit: Name
    card: Name
    target: Name | None = None
    """Left out, it is the Unit itself."""
    aim: Aim | None = None
    fury: Tokens = 0
    plain: bool = False
    """Needed only to play a one-use strike card as a plain strike."""


class Pass(Action, tag="warband.pass"):
    """Give up a Unit's remaining actions in this round."""

    unit: Name
