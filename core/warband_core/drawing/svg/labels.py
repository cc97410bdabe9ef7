"""Finding room for the labels of a Plan, in its own units."""

from collections.abc import Iterator, Sequence

from warband_core.drawing.geometry import Box, Shape, bounds, chords


def find_room(shape: Shape, wide: float, tall: float, table: Box, taken: Sequence[Box]) -> Box:
    """Where a label hides least of what is `taken`; of equal places, the most natural."""
    box = bounds(shape)
    x, y = box.middle
    beside = [
        (x, box.south - tall * 1.15),
        (x, box.north + tall * 1.15),
        (box.east + wide / 2 + tall, y),
        (box.west - wide / 2 - tall, y),
    ]
    inside = [] if shape.role == "marker" else list(_inside(shape, wide, tall, table))
    if shape.role != "area":
        inside.sort(key=lambda place: abs(place[0] - x) + abs(place[1] - y))
    places = (_on_table(*place, wide, tall, table) for place in inside or beside)
    return min(places, key=lambda place: sum(map(place.overlap, taken)))


def _inside(shape: Shape, wide: float, tall: float, table: Box) -> Iterator[tuple[float, float]]:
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


def _on_table(x: float, y: float, wide: float, tall: float, table: Box) -> Box:
    west = max(min(x - wide / 2, table.east - wide), table.west)
    south = max(min(y - tall / 2, table.north - tall), table.south)
    return Box(west, south, west + wide, south + tall)
