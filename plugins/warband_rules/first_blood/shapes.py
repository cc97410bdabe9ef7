"""The shapes on the table, in inches (G1, G2). Terrain is written as these."""

import math
from typing import Annotated

from msgspec import Meta

from warband_core import Refusal, Value

Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]
Size = Annotated[float, Meta(ge=0.01, le=1000)]
Angle = Annotated[int, Meta(ge=-360, le=360)]
Point = tuple[Coordinate, Coordinate]

MOST_CORNERS = 64
MOST_PIECES = 24


class Rectangle(Value, tag_field="shape", tag="rectangle"):
    """At 0°, its width lies along x."""

    x: Coordinate
    y: Coordinate
    width: Size
    depth: Size
    angle: Angle = 0
    zonal: bool = False

    def corners(self) -> tuple[Point, ...]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        across, along = self.width / 2, self.depth / 2
        offsets = ((-across, -along), (across, -along), (across, along), (-across, along))
        return tuple((self.x + u * cos - v * sin, self.y + u * sin + v * cos) for u, v in offsets)


class Circle(Value, tag_field="shape", tag="circle"):
    x: Coordinate
    y: Coordinate
    radius: Size
    zonal: bool = False


class Polygon(Value, tag_field="shape", tag="polygon"):
    points: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MOST_CORNERS)]
    zonal: bool = False

    def corners(self) -> tuple[Point, ...]:
        return self.points


Shape = Rectangle | Circle | Polygon


def radius_of(base_mm: float) -> float:
    return base_mm / 25.4 / 2


def inches(length: float) -> str:
    """To 0.01", or to 0.001" where that would pass for the whole number that it is not."""
    text = f"{length:.2f}"
    if text.endswith(".00") and not f"{length:.3f}".endswith(".000"):
        text = f"{length:.3f}"
    return f'{text.rstrip("0").rstrip(".")}"'


def spot(x: float, y: float) -> str:
    return f"({x:g}, {y:g})"


def precision_refusal(*points: Point) -> Refusal | None:
    for x, y in points:
        # The slack forgives a program's arithmetic, as in 0.1 + 0.2.
        if max(abs(x - round(x, 2)), abs(y - round(y, 2))) > 1e-6:
            rounded = spot(round(x, 2), round(y, 2))
            return Refusal("G1", f'Positions are given to 0.01"; write ({x}, {y}) as {rounded}')
    return None
