"""A Plan as SVG: to scale, north up, with rulers and a key."""

from typing import NamedTuple

from warband_core.drawing.geometry import (
    NO_SIZE,
    Shape,
    bounds,
    drawable,
    extent,
    has_size,
    round_step,
)
from warband_core.drawing.key import key_lines
from warband_core.drawing.lettering import clip
from warband_core.drawing.markup import (
    CARD,
    FAINT,
    INK,
    LINE,
    SIDE_COLOURS,
    Drawn,
    Markup,
    element,
    font,
    group,
    line,
    polygon,
    rect,
    text,
    title,
)
from warband_core.drawing.svg.labels import place_labels
from warband_core.rules.interface.scene import Circle, Plan, Polygon

_RULER = 36
_LABEL = 13
_GRASS, _MOSS, _STONE, _GOLD = "#a9c68e", "#4c7038", "#7b766c", "#f2c230"


class _Projection(NamedTuple):
    """Maps a plan's units, north up, to pixels, south down."""

    scale: float
    north: float

    def at(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale, (self.north - y) * self.scale


def draw_plan(plan: Plan, width: float) -> Drawn:
    if not has_size(plan):
        return Drawn(text(NO_SIZE, 0, 8, 12, fill=FAINT), 16)
    shapes, note = drawable(plan)
    projection = _Projection((width - _RULER - 12) / max(plan.width, plan.height), plan.height)
    wide, tall = projection.at(plan.width, 0)
    lines, numbers = _rulers(plan, projection)
    # An inner svg element cuts off whatever overhangs the table, and needs no id to do it.
    table = element(
        "svg",
        rect(0, 0, wide, tall, fill=CARD),
        element("g", *lines, stroke=LINE),
        *(_shape(shape, projection) for shape in shapes),
        *_labels(plan, shapes, projection),
        width=wide,
        height=tall,
    )
    frame = rect(0, 0, wide, tall, fill="none", stroke=INK, stroke_width=1.5)
    key = _key(plan, shapes, width - _RULER)
    parts = [table, frame, element("g", *numbers, fill=FAINT), group(0, tall + 30, key.markup)]
    y = tall + 30 + key.height
    if note:
        parts.append(text(note, 0, y + 10, 12, fill=FAINT))
        y += 20
    return Drawn(group(_RULER, 4, *parts), y + 4)


def _rulers(plan: Plan, projection: _Projection) -> tuple[list[Markup], list[Markup]]:
    """Grid lines, and a number on every sixth or fifth."""
    longest = max(plan.width, plan.height)
    step = round_step(longest / 50)
    every = 6 if longest / step % 6 == 0 else 5
    wide, tall = projection.at(plan.width, 0)
    lines, numbers = [], []
    for n in range(int(longest / step + 1e-9) + 1):
        x, y = projection.at(n * step, n * step)
        weight = 0.35 if n % every else 1
        if x <= wide + 0.5:
            lines.append(line(x, 0, x, tall, stroke_width=weight))
            if n % every == 0:
                numbers.append(text(f"{n * step:g}", x, tall + 13, 12, text_anchor="middle"))
        if y >= -0.5:
            lines.append(line(0, y, wide, y, stroke_width=weight))
            if n % every == 0:
                numbers.append(text(f"{n * step:g}", -7, y, 12, text_anchor="end"))
    return lines, numbers


def _look(shape: Shape) -> dict[str, str | float]:
    """A shape's style. Side b's rims are dashed, or dark around a light middle."""
    strong, pale = SIDE_COLOURS[shape.side]
    dashes = {"a": "none", "b": "8 4", None: "2 3"}[shape.side]
    match shape.role:
        case "area":
            look: dict[str, str | float] = {"fill": strong, "fill_opacity": 0.11}
            return {**look, "stroke": strong, "stroke_width": 2, "stroke_dasharray": dashes}
        case "ground":
            look = {"fill": _GRASS, "fill_opacity": 0.6, "stroke": strong if shape.side else _MOSS}
            return {**look, "stroke_width": 1.5, "stroke_dasharray": dashes}
        case "solid":
            look = {"fill": _STONE, "stroke": strong if shape.side else INK}
            if shape.side:
                return {**look, "stroke_width": 3, "stroke_dasharray": dashes}
            return {**look, "stroke_width": 1.5}
        case "marker":
            look = {"fill": _GOLD, "fill_opacity": 0.25, "stroke": strong}
            return {**look, "stroke_dasharray": dashes}
        case "token" | "figure":
            fill = {"a": strong, "b": pale, None: LINE}[shape.side]
            if shape.side == "b":
                return {"fill": fill, "stroke": strong, "stroke_width": 2}
            return {"fill": fill, "stroke": INK, "stroke_width": 1}


def _shape(shape: Shape, projection: _Projection) -> Markup:
    x, y = projection.at(*bounds(shape).middle)

    def outline(shrink: float = 1, /, **look: str | float) -> Markup:
        if isinstance(shape, Circle):
            return element("circle", cx=x, cy=y, r=shape.radius * projection.scale * shrink, **look)
        points = (projection.at(*point) for point in shape.points)
        return polygon([(x + (i - x) * shrink, y + (j - y) * shrink) for i, j in points], **look)

    parts = [title(shape.label)] if shape.label else []
    parts.append(outline(**_look(shape)))
    if shape.role == "marker":
        # A point may have no size at all, so it also gets a pin of a fixed one.
        pin = [(x, y - 8), (x + 8, y), (x, y + 8), (x - 8, y)]
        fill = {"a": SIDE_COLOURS["a"].strong, "b": SIDE_COLOURS["b"].pale, None: _GOLD}[shape.side]
        parts.append(polygon(pin, fill=fill, stroke=INK, stroke_width=1.5))
    if shape.role == "token":
        ink = CARD if shape.side == "a" else INK
        parts.append(outline(0.86, fill="none", stroke=ink, stroke_opacity=0.35))
    return element("g", *parts, stroke_linejoin="round")


def _labels(plan: Plan, shapes: list[Shape], projection: _Projection) -> list[Markup]:
    """They float over everything, each with a halo unless it is written on its piece."""
    parts = []
    for label in place_labels(plan, shapes, _LABEL / projection.scale):
        side, (x, y) = label.shape.side, projection.at(*label.box.middle)
        ink = SIDE_COLOURS[side].strong if side else INK
        if label.pointer:
            start, end = (projection.at(*point) for point in label.pointer)
            parts.append(line(*start, *end, stroke=ink, stroke_width=1))
        if label.inscribed:
            ink = CARD if side == "a" else INK
        parts.append(
            text(label.words, x, y, _LABEL, fill=ink, stroke_width=3 * (not label.inscribed))
        )
    halo = {"stroke": CARD, "stroke_linejoin": "round", "paint_order": "stroke"}
    return [element("g", *parts, **halo, font_weight="bold", text_anchor="middle")]


def _key(plan: Plan, shapes: list[Shape], width: float) -> Drawn:
    """The table's size, then samples of each kind of shape that is on it."""
    words = clip(f"{extent(plan)}, north is up", 300, font(12))
    parts = [text(words, 0, 10, 12)]
    x, y = sum(map(font(12), words)) + 20, 0
    for role, meaning, sides in key_lines(plan, shapes):
        words = clip(meaning, 400, font(12))
        room = sum(map(font(12), words)) + 26 * len(sides) + 16
        if x + room > width:
            x, y = 0, y + 24
        for n, side in enumerate(sides):
            sample: Shape = Polygon(role, ((0, 3), (20, 3), (20, 17), (0, 17)), side)
            if role in ("figure", "marker"):
                sample = Circle(role, 12, 10, 7 if role == "figure" else 0, side)
            parts.append(group(x + 26 * n, y, _shape(sample, _Projection(1, 20))))
        parts.append(text(words, x + 26 * len(sides), y + 10, 12, fill=FAINT))
        x += room
    return Drawn(element("g", *parts), y + 20)
