"""Measuring the shapes of a Plan, in its own units."""

from itertools import pairwise
from math import dist, floor, log10, sqrt
from typing import NamedTuple

from warband_core.rules.interface.scene import Circle, Plan, Polygon

Shape = Polygon | Circle

NO_SIZE = "This plan has no size that can be drawn."


class Box(NamedTuple):
    """An upright rectangle, for bounds and overlaps."""

    west: float
    south: float
    east: float
    north: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    def overlap(self, other: "Box") -> float:
        wide = min(self.east, other.east) - max(self.west, other.west)
        tall = min(self.north, other.north) - max(self.south, other.south)
        return max(wide, 0) * max(tall, 0)


def has_size(plan: Plan) -> bool:
    return all(1e-6 <= length <= 1e9 for length in (plan.width, plan.height))


def drawable(plan: Plan) -> tuple[list[Shape], str]:
    """The shapes that can be drawn, and a note about the rest."""
    # NaN fails every comparison, and the limit keeps scaled numbers from overflowing.
    limit = 1000 * max(plan.width, plan.height)

    def sound(shape: Shape) -> bool:
        if isinstance(shape, Circle):
            return abs(shape.x) <= limit and abs(shape.y) <= limit and 0 <= shape.radius <= limit
        return bool(shape.points) and all(abs(n) <= limit for point in shape.points for n in point)

    shapes = [shape for shape in plan.shapes if sound(shape)]
    missing = len(plan.shapes) - len(shapes)
    return shapes, f"Shapes with impossible measurements, not drawn: {missing}." if missing else ""


def bounds(shape: Shape) -> Box:
    if isinstance(shape, Circle):
        x, y, radius = shape.x, shape.y, shape.radius
        return Box(x - radius, y - radius, x + radius, y + radius)
    xs, ys = zip(*shape.points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def breadth(shape: Shape) -> float:
    """How far it is across a convex shape's middle at the narrowest, however it is turned."""
    if isinstance(shape, Circle):
        return 2 * shape.radius
    x, y = bounds(shape).middle
    reaches = (
        abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / side
        for (x1, y1), (x2, y2) in pairwise((*shape.points, shape.points[0]))
        if (side := dist((x1, y1), (x2, y2)))
    )
    return 2 * min(reaches, default=0)


def chords(shape: Shape, y: float) -> list[tuple[float, float]]:
    """The stretches, west to east, in which the line at `y` runs inside the shape."""
    if isinstance(shape, Circle):
        square = shape.radius**2 - (y - shape.y) ** 2
        return [(shape.x - sqrt(square), shape.x + sqrt(square))] if square > 0 else []
    crossings = sorted(
        x1 + (y - y1) / (y2 - y1) * (x2 - x1)
        for (x1, y1), (x2, y2) in pairwise((*shape.points, shape.points[0]))
        if (y1 > y) != (y2 > y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def round_step(least: float) -> float:
    """The smallest length of at least `least` that reads well on a ruler."""
    power = 10.0 ** floor(log10(least))
    return next(n * power for n in (1, 1.5, 2, 2.5, 5, 10) if n * power >= least * (1 - 1e-9))


def extent(plan: Plan) -> str:
    return f"{plan.width:g} × {plan.height:g} {plan.unit}"
