"""What a player may ask for."""

from typing import Annotated

from msgspec import Meta

from warband_core import Action
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.cards import MOST_CARDS, PrintedCard, Reference, Tokens
from warband_rules.warband.state import Aim


class Muster(Action, tag="warband.muster"):
    """Field your next Unit, from a ready-made loadout or from cards of your choice."""

    loadout: Reference | None = None
    cards: Annotated[tuple[Reference | PrintedCard, ...], Meta(max_length=MOST_CARDS)] = ()


class Place(Action, tag="warband.place"):
    """Set a mustered Unit on the board."""

    unit: Reference
    zone: Zone
    lane: Lane


class Move(Action, tag="warband.move"):
    """Step to an adjacent zone, or change lane."""

    unit: Reference
    zone: Zone | None = None
    lane: Lane | None = None


class Play(Action, tag="warband.play"):
    """Play a card. With an `aim`, a card that is no strike is played as a plain strike."""

    unit: Reference
    card: Reference
    target: Reference | None = None
    """Left out, it is the Unit itself."""
    aim: Aim | None = None
    fury: Tokens = 0
    plain: bool = False
    """Needed only to play a one-use strike card as a plain strike."""


class Pass(Action, tag="warband.pass"):
    """Give up a Unit's remaining actions in this round."""

    unit: Reference
