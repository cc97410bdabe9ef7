"""What a player may ask for."""

from typing import Annotated

from msgspec import Meta, field

from warband_core import Action, Name, Side
from warband_rules.first_blood.content import Profile
from warband_rules.first_blood.shapes import Angle, Coordinate, Point, Shape

_Many = Meta(max_length=1000)
"""Far above the rules' own limits, which are given with the rule that sets them."""


class Muster(Action, tag="first-blood.muster"):
    """Either `profiles`, by id or spelt out, or the id of a ready-made `list`."""

    profiles: Annotated[tuple[Name | Profile, ...], _Many] = ()
    ready_made: Name | None = field(default=None, name="list")


class ProposeTerrain(Action, tag="first-blood.propose-terrain"):
    pieces: Annotated[tuple[Shape, ...], _Many]


class AcceptTerrain(Action, tag="first-blood.accept-terrain"):
    pass


class ChooseZone(Action, tag="first-blood.choose-zone"):
    zone: Name


class ChooseTactic(Action, tag="first-blood.choose-tactic"):
    tactic: Name


class PlaceCard(Action, tag="first-blood.place-card", omit_defaults=False):
    profile: Annotated[int, Meta(ge=-1000, le=1000)]
    """A position in the player's own list, from 0."""
    x: Coordinate
    y: Coordinate
    angle: Angle = 0


class Reveal(Action, tag="first-blood.reveal", omit_defaults=False):
    card: Name
    warriors: Annotated[tuple[Point, ...], _Many]
    surrounded: bool = False


class ChooseSupremacy(Action, tag="first-blood.choose-supremacy"):
    """After a tie; or, with entered dice, from both players in place of rolling."""

    side: Side
