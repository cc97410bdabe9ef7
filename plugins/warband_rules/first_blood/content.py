"""First Blood's table in a pack: profiles, lists, Tactics, twists, layouts and scenarios."""

import functools
import re
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from warband_core import Name, Text, Value
from warband_rules.first_blood.shapes import (
    MOST_CORNERS,
    MOST_PIECES,
    Angle,
    Circle,
    Coordinate,
    Polygon,
    Rectangle,
    Shape,
)

MOST_CARDS = 24
MOST_ROUNDS = 100
USUAL_BASE_MM = 27.0

Length = Coordinate | Annotated[str, Meta(max_length=24)]
"""Inches, or a share of the table's side T, such as `"5T/12"`."""
Place = tuple[Length, Length]
Corners = Annotated[tuple[Place, ...], Meta(min_length=3, max_length=MOST_CORNERS)]
Round = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Vp = Annotated[int, Meta(ge=0, le=1000)]
Flag = bool | UnsetType
"""Unset, it stays out of entry 0, which older releases can then still read."""

_SHARE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,4})?)?\*?t(?:/([1-9][0-9]{0,3}))?")


class BadLength(ValueError):
    pass


@functools.lru_cache(maxsize=1024, typed=True)
def length_on(table: int, length: Length) -> float:
    if not isinstance(length, str):
        return length
    if share := _SHARE.fullmatch("".join(length.lower().split())):
        return float(share[1] or 1) * table / int(share[2] or 1)
    raise BadLength(length)


def _position(table: int, length: Length) -> float:
    return round(length_on(table, length), 2)


class Profile(Value):
    """What a Command Card stands for."""

    name: Name
    points: Annotated[int, Meta(ge=0, le=1_000_000)]
    warriors: Annotated[int, Meta(ge=1, le=100)]
    base_mm: Annotated[float, Meta(ge=20, le=150)] = USUAL_BASE_MM


class ArmyList(Value):
    name: Name
    profiles: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_CARDS)]


class Tactic(Value):
    """With only its `text`, it is a reminder for players at a real table."""

    name: Name
    text: Text = ""
    reveal_range: Annotated[float, Meta(ge=0, le=48)] | None = None
    supremacy_rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS)] = ()
    needs_positions: Flag = UNSET
    """On an untracked table its card then says so, as does one with a `reveal_range`."""


class Twist(Value):
    name: Name
    text: Text = ""


class ScaledRectangle(Value, tag_field="shape", tag="rectangle"):
    x: Length
    y: Length
    width: Length
    depth: Length
    angle: Angle = 0
    zonal: bool = False

    def on(self, table: int) -> Shape:
        x, y, width, depth = (_position(table, n) for n in (self.x, self.y, self.width, self.depth))
        return Rectangle(x, y, width, depth, self.angle, self.zonal)


class ScaledCircle(Value, tag_field="shape", tag="circle"):
    x: Length
    y: Length
    radius: Length
    zonal: bool = False

    def on(self, table: int) -> Shape:
        x, y, radius = (_position(table, length) for length in (self.x, self.y, self.radius))
        return Circle(x, y, radius, self.zonal)


class ScaledPolygon(Value, tag_field="shape", tag="polygon"):
    points: Corners
    zonal: bool = False

    def on(self, table: int) -> Shape:
        points = tuple((_position(table, x), _position(table, y)) for x, y in self.points)
        return Polygon(points, self.zonal)


class Layout(Value):
    name: Name
    pieces: Annotated[
        tuple[ScaledRectangle | ScaledCircle | ScaledPolygon, ...], Meta(max_length=MOST_PIECES)
    ]

    def on(self, table: int) -> tuple[Shape, ...]:
        return tuple(piece.on(table) for piece in self.pieces)


class Zone(Value, omit_defaults=True):
    """A rectangle, from and to along `x` and `y`; or any polygon, by its `points`."""

    x: Place = (0.0, "T")
    y: Place = (0.0, "T")
    points: Corners | None = None

    def on(self, table: int) -> Polygon:
        (west, east), (south, north) = self.x, self.y
        corners = self.points or ((west, south), (east, south), (east, north), (west, north))
        return Polygon(tuple((length_on(table, x), length_on(table, y)) for x, y in corners))


class Scenario(Value):
    name: Name
    zone_a: Zone
    zone_b: Zone
    tactics: Annotated[tuple[Name, ...], Meta(max_length=24)]
    twists: Annotated[tuple[Name, ...], Meta(max_length=24)] = ()
    markers: Annotated[tuple[Place, ...], Meta(max_length=24)] = ()
    marker_vp: Vp = 1
    kill_vp: Vp = 1
    rounds: Round = 6
    layout: Name | None = None
    """The terrain that is suggested to the players."""
    needs_positions: Flag = UNSET
    """No game of it can then begin with untracked positions."""


class Content(Value):
    profiles: dict[str, Profile] = {}
    lists: dict[str, ArmyList] = {}
    tactics: dict[str, Tactic] = {}
    twists: dict[str, Twist] = {}
    layouts: dict[str, Layout] = {}
    scenarios: dict[str, Scenario] = {}
