"""Finding room for the labels of a Plan, in its own units. No label ever covers another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warband_core.drawing.geometry import Box, Shape, bounds, breadth, chords
from warband_core.drawing.lettering import clip
from warband_core.drawing.markup import font
from warband_core.rules.interface.scene import Plan

Point = tuple[float, float]

_PIECES = ("token", "figure")
_LONGEST = 11
"""In heights of its letters."""
_DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_RINGS = 7


class Label(NamedTuple):
    """The name of a shape, or of a huddle of figures that share it."""

    words: str
    box: Box
    shape: Shape
    inscribed: bool = False
    """Whether it is written on its piece, and so in an ink that shows there."""
    pointer: tuple[Point, Point] | None = None
    """A line from the label to what it names, unless that is plain."""


class _Named(NamedTuple):
    box: Box
    shapes: list[Shape]


def place_labels(plan: Plan, shapes: Sequence[Shape], size: float) -> list[Label]:
    """Labels in bold letters of this size. One for which the table has no room is left out."""
    table, measure, tall = Box(0, 0, plan.width, plan.height), font(size, bold=True), 1.25 * size
    everything = _huddles([shape for shape in shapes if _touches(bounds(shape), table)], 2 * size)
    pieces = [each.box for each in everything if each.shapes[0].role in (*_PIECES, "marker")]
    labels: list[Label] = []
    for named in sorted(everything, key=lambda each: _urgency(each.shapes[0])):
        shape = named.shapes[0]
        if not (words := clip(shape.label, _LONGEST * size, measure)):
            continue
        wide = sum(map(measure, words))
        inscribed = (
            shape.role in _PIECES and len(named.shapes) == 1 and max(wide, size) <= breadth(shape)
        )
        own = _on_table(named.box.middle, wide, tall, table)
        taken = [label.box for label in labels]
        if inscribed and not any(map(own.overlap, taken)):
            labels.append(Label(words, own, shape, inscribed=True))
            continue
        places = (_on_table(at, wide, tall, table) for at in _places(named, wide, tall, table))
        if box := _clearest(places, taken, pieces):
            labels.append(Label(words, box, shape, pointer=_pointer(box, named, tall)))
    return labels


def _urgency(shape: Shape) -> int:
    """Small things choose first: an area has room to spare."""
    return ("token", "marker", "figure", "solid", "ground", "area").index(shape.role)


def _huddles(shapes: Sequence[Shape], gap: float) -> list[_Named]:
    """Each shape by itself, but figures of one name and side that stand close as one."""
    found: list[_Named] = []
    figures: dict[tuple[str, str | None], list[_Named]] = {}
    for shape in shapes:
        named = _Named(bounds(shape), [shape])
        if shape.role != "figure":
            found.append(named)
            continue
        alike = figures.setdefault((shape.label, shape.side), [])
        for other in [each for each in alike if _gap(each.box, named.box) <= gap]:
            alike.remove(other)
            named = _Named(_around(other.box, named.box), other.shapes + named.shapes)
        alike.append(named)
    return found + [named for alike in figures.values() for named in alike]


def _clearest(places: Iterator[Box], labels: Sequence[Box], pieces: Sequence[Box]) -> Box | None:
    """The first place that hides nothing; or else the one, clear of labels, that hides least."""
    hiding: list[tuple[float, int, Box]] = []
    for place in places:
        if not any(map(place.overlap, labels)):
            if not (hidden := sum(map(place.overlap, pieces))):
                return place
            hiding.append((hidden, len(hiding), place))
    return min(hiding)[2] if hiding else None


def _places(named: _Named, wide: float, tall: float, table: Box) -> Iterator[Point]:
    """Middles for a label, the most natural first: within a region, then ever further around."""
    shape, box, (x, y) = named.shapes[0], named.box, named.box.middle
    if shape.role == "area":
        yield from _inside(shape, wide, tall, table)
    elif shape.role in ("ground", "solid"):
        inside = _inside(shape, wide, tall, table)
        yield from sorted(inside, key=lambda place: abs(place[0] - x) + abs(place[1] - y))
    for ring in range(_RINGS):
        # A marker's pin may be larger than the marker.
        gap = tall * (ring * 0.6 + (0.5 if shape.role == "marker" else 0.3))
        for east, north in _DIRECTIONS:
            across, up = box.east - x + gap + wide / 2, box.north - y + gap + tall / 2
            yield x + east * across, y + north * up


def _inside(shape: Shape, wide: float, tall: float, table: Box) -> Iterator[Point]:
    """Middles of places wholly in the shape, starting from the table's nearer edge."""
    box = bounds(shape)
    south, north = max(box.south, table.south), min(box.north, table.north)
    if north - south < tall:
        return
    inset = min(tall, (north - south) / 2)
    heights = [south + inset + (north - south - 2 * inset) * n / 8 for n in range(9)]
    for y in reversed(heights) if box.middle[1] >= table.middle[1] else heights:
        for under in chords(shape, y - tall * 0.4):
            for over in chords(shape, y + tall * 0.4):
                west, east = max(under[0], over[0]), min(under[1], over[1])
                if (spare := east - west - wide) >= 0:
                    gap = min(tall / 2, spare / 2)
                    for shift in (gap, spare - gap, spare / 2):
                        yield west + shift + wide / 2, y


def _pointer(label: Box, named: _Named, tall: float) -> tuple[Point, Point] | None:
    nearest = min(map(bounds, named.shapes), key=lambda box: _gap(box, label))
    # Pieces crowd together, so even a label close by could be taken for a neighbour's.
    if named.shapes[0].role not in _PIECES and _gap(nearest, label) <= 0.6 * tall:
        return None
    return _nearest_in(label, nearest.middle), _nearest_in(nearest, label.middle)


def _nearest_in(box: Box, point: Point) -> Point:
    return min(max(point[0], box.west), box.east), min(max(point[1], box.south), box.north)


def _gap(one: Box, other: Box) -> float:
    across = max(one.west - other.east, other.west - one.east)
    return max(across, one.south - other.north, other.south - one.north)


def _around(one: Box, other: Box) -> Box:
    west, south = min(one.west, other.west), min(one.south, other.south)
    return Box(west, south, max(one.east, other.east), max(one.north, other.north))


def _touches(box: Box, table: Box) -> bool:
    return box.east >= 0 <= box.north and box.west <= table.east and box.south <= table.north


def _on_table(middle: Point, wide: float, tall: float, table: Box) -> Box:
    west = max(min(middle[0] - wide / 2, table.east - wide), table.west)
    south = max(min(middle[1] - tall / 2, table.north - tall), table.south)
    return Box(west, south, west + wide, south + tall)
