"""Measuring between shapes, exactly (G2, G3).

A circle is its centre and radius, never a polygon. Functions take arrays, so that a check of one
position and a search of thousands go by the very same arithmetic. No shapely object is kept
between calls: games are refereed in several threads, and GEOS's are not safe to share.
"""

import copy
import functools
import math
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from warband_rules.first_blood.shapes import Circle, Point, Polygon, Rectangle, Shape

EPSILON = 0.001

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Geometries = NDArray[np.object_]
Key = TypeVar("Key")


def further_than(distance: Any, limit: Any) -> Any:
    # With a hair's slack, so that a gap of exactly limit + ε is "within" on every machine.
    return distance - limit > EPSILON + 5e-10


def outline(shape: Rectangle | Polygon) -> shapely.Polygon:
    return shapely.Polygon(shape.corners())


@functools.lru_cache(maxsize=4096)
def bounds(shape: Shape) -> tuple[float, float, float, float]:
    if isinstance(shape, Circle):
        x, y, radius = shape.x, shape.y, shape.radius
        return x - radius, y - radius, x + radius, y + radius
    xs, ys = zip(*shape.corners(), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def beyond_table(shape: Shape, table: int) -> float:
    """How far a shape sticks out over the table's edge."""
    west, south, east, north = bounds(shape)
    return max(0.0, -west, -south, east - table, north - table)


def distances(shape: Shape, xs: Floats, ys: Floats) -> Floats:
    """From points to a shape: 0 inside it, and less than that inside a circle."""
    if isinstance(shape, Circle):
        return np.asarray(np.hypot(xs - shape.x, ys - shape.y) - shape.radius)
    if isinstance(shape, Polygon):
        return np.asarray(shapely.distance(outline(shape), _points(xs, ys)))
    cos, sin = math.cos(math.radians(shape.angle)), math.sin(math.radians(shape.angle))
    dx, dy = xs - shape.x, ys - shape.y
    across = np.maximum(np.abs(dx * cos + dy * sin) - shape.width / 2, 0)
    along = np.maximum(np.abs(dy * cos - dx * sin) - shape.depth / 2, 0)
    return np.asarray(np.hypot(across, along))


def distance(shape: Shape, point: Point) -> float:
    return float(distances(shape, np.array([point[0]]), np.array([point[1]]))[0])


def is_within(shape: Shape, point: Point) -> bool:
    """Whether a point is in a shape or on its edge."""
    return not further_than(distance(shape, point), 0)


def depth_in(shape: Shape, point: Point) -> float:
    """How far a point is inside a shape's edge; negative outside it."""
    if isinstance(shape, Circle):
        return -distance(shape, point)
    return -distance(shape, point) or float(outline(shape).exterior.distance(shapely.Point(point)))


def way_clear(card: Rectangle, shape: Shape) -> float:
    """The shortest move that takes a card off a shape which it overlaps."""
    if isinstance(shape, Circle):
        return shape.radius + depth_in(card, (shape.x, shape.y))
    # Sliding the card along each edge sweeps out the centres at which the two meet.
    starts, offsets = np.array(shape.corners()), np.array(replace(card, x=0, y=0).corners())
    edges = np.stack([starts, np.roll(starts, 1, axis=0)], axis=1)
    swept = shapely.convex_hull(
        shapely.multipoints((edges[:, :, None] + offsets).reshape(-1, 8, 2))
    )
    meeting = shapely.union_all([outline(shape), *swept], grid_size=1e-6)
    return float(meeting.boundary.distance(shapely.Point(card.x, card.y)))


def area_outside(card: Rectangle, area: Polygon) -> float:
    return float(outline(card).difference(outline(area)).area)


def first_overlap(base: Circle, others: Mapping[Key, Shape]) -> tuple[Key, float] | None:
    """The first of the named shapes that a base overlaps, and by how much."""
    x, y, radius = base.x, base.y, base.radius
    for name, other in others.items():
        west, south, east, north = bounds(other)
        near = west - radius < x < east + radius and south - radius < y < north + radius
        if near and further_than(radius, distance(other, (x, y))):
            return name, radius + depth_in(other, (x, y))
    return None


def bases_overlap(shape: Shape, xs: Floats, ys: Floats, radius: float) -> Mask:
    return np.asarray(further_than(radius, distances(shape, xs, ys)))


def depths_in(area: Polygon, xs: Floats, ys: Floats) -> Floats:
    """From points to an area's edge: below 0 outside it."""
    to_edge: Floats = np.array(np.inf)
    for (x, y), (next_x, next_y) in pairwise((*area.points, area.points[0])):
        dx, dy = next_x - x, next_y - y
        along = np.clip(((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy or 1), 0, 1)
        to_edge = np.minimum(to_edge, np.hypot(xs - x - along * dx, ys - y - along * dy))
    return np.where(shapely.intersects_xy(outline(area), xs, ys), to_edge, -to_edge)


def near_to(
    points: Sequence[Point], margin: float, shapes: Mapping[Key, Shape]
) -> dict[Key, Shape]:
    """The named shapes that could be within `margin` of any of the points."""
    xs, ys = zip(*points, strict=True) if points else ((math.inf,), (math.inf,))
    west, south, east, north = (
        min(xs) - margin,
        min(ys) - margin,
        max(xs) + margin,
        max(ys) + margin,
    )
    return {
        name: shape
        for name, shape in shapes.items()
        if (box := bounds(shape))[0] < east and box[1] < north and box[2] > west and box[3] > south
    }


def is_simple(polygon: Polygon) -> bool:
    return bool(outline(polygon).is_valid and outline(polygon).area > 0)


def areas_overlap(first: Polygon, second: Polygon) -> bool:
    return bool(outline(first).buffer(-EPSILON).intersects(outline(second)))


class Cards:
    """One card's shape, tried at one or many centres."""

    def __init__(self, card: Rectangle, centres: Floats) -> None:
        self.centres = centres
        self._card = replace(card, x=0.0, y=0.0)
        self._outlines = self._at_centres(self._card)

    @classmethod
    def one(cls, card: Rectangle) -> "Cards":
        return cls(card, np.array([[card.x, card.y]]))

    def only(self, kept: Mask) -> "Cards":
        fewer = copy.copy(self)
        fewer.centres, fewer._outlines = self.centres[kept], self._outlines[kept]
        return fewer

    def inside(self, area: Polygon) -> Mask:
        return np.asarray(shapely.covers(_prepared(outline(area).buffer(EPSILON)), self._outlines))

    def overlaps(self, shapes: Sequence[Shape]) -> Mask:
        """A row for each card, and a column for each shape."""
        found = np.zeros((len(self.centres), len(shapes)), dtype=bool)
        card = self._card
        cornered: dict[int, Rectangle | Polygon] = {}
        for column, shape in enumerate(shapes):
            if isinstance(shape, Circle):
                # Seen from the card's centre, the circle lies at the opposite offset.
                xs, ys = shape.x - self.centres[:, 0], shape.y - self.centres[:, 1]
                found[:, column] = bases_overlap(card, xs, ys, shape.radius)
            else:
                cornered[column] = shape
        if not cornered:
            return found
        columns, others = [*cornered], _outlines([*cornered.values()])
        mine, theirs = shapely.STRtree(others).query(self._outlines, "intersects")
        if len(mine):
            # Touching is allowed: one of the two must reach more than ε into the other.
            core = replace(card, width=card.width - 2 * EPSILON, depth=card.depth - 2 * EPSILON)
            deep = shapely.intersects(self._at_centres(core)[mine], others[theirs])
            cores = shapely.buffer(others, -EPSILON, join_style="mitre")
            deep[~deep] = shapely.intersects(self._outlines[mine[~deep]], cores[theirs[~deep]])
            found[mine[deep], np.array(columns)[theirs[deep]]] = True
        return found

    def gaps(self, others: Sequence[Rectangle]) -> Floats:
        """A row for each card, and a column for each of the others."""
        return np.asarray(shapely.distance(self._outlines[:, None], _outlines(others)[None, :]))

    def _at_centres(self, card: Rectangle) -> Geometries:
        return np.asarray(shapely.polygons(self.centres[:, None, :] + np.array(card.corners())))


# A seat is offered the same few places for each of its cards, and then takes one of them.
@functools.lru_cache(maxsize=4096)
def card_inside(card: Rectangle, area: Polygon) -> bool:
    return bool(Cards.one(card).inside(area)[0])


@functools.lru_cache(maxsize=4096)
def card_gaps(card: Rectangle, others: tuple[Rectangle, ...]) -> tuple[float, ...]:
    return tuple(Cards.one(card).gaps(others)[0].tolist())


def _outlines(shapes: Sequence[Rectangle | Polygon]) -> Geometries:
    """All in one call, which takes no longer than one would."""
    corners = [shape.corners() for shape in shapes]
    if not corners:
        return np.empty(0, dtype=object)
    owners = [owner for owner, own in enumerate(corners) for _ in own]
    rings = shapely.linearrings(np.array([*chain.from_iterable(corners)]), indices=owners)
    return np.asarray(shapely.polygons(rings))


def _points(xs: Floats, ys: Floats) -> Geometries:
    return np.asarray(shapely.points(np.stack(np.broadcast_arrays(xs, ys), axis=-1)))


def _prepared(polygon: shapely.Polygon) -> shapely.Polygon:
    shapely.prepare(polygon)
    return polygon
