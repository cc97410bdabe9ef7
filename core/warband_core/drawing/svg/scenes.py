"""Scenes as one standalone SVG document.

It has presentation attributes only, so it needs nothing from a Content-Security-Policy.
"""

from collections.abc import Sequence

from warband_core.drawing.lettering import clip, plain, wrap
from warband_core.drawing.markup import (
    CARD,
    FAINT,
    INK,
    LINE,
    PAPER,
    Drawn,
    element,
    font,
    group,
    rect,
    text,
    title,
)
from warband_core.drawing.svg.grid import draw_grid, grid_width
from warband_core.drawing.svg.plan import draw_plan
from warband_core.rules.interface.scene import Facts, Grid, Plan, Scene

_WIDTH = 912
_MARGIN = 24
_GAP = 8
_FACTS_ACROSS = 4


def draw_svg(scenes: Sequence[Scene]) -> str:
    """The scenes one below the other. Each piece is a group with its id in `data-piece`."""
    scenes = scenes or [Facts("Nothing to show yet", ())]
    width = max([_WIDTH, *(grid_width(scene) for scene in scenes if isinstance(scene, Grid))])
    parts = []
    y: float = _MARGIN
    for scene in scenes:
        for words in wrap(scene.title, width, 2, font(19, bold=True)):
            parts.append(text(words, _MARGIN, y + 10, 19, font_weight="bold"))
            y += 30
        drawn = _draw(scene, width)
        parts.append(group(_MARGIN, y, drawn.markup))
        y += drawn.height + _MARGIN
    name = clip("; ".join(filter(None, (plain(scene.title) for scene in scenes))), 200) or "Board"
    width, height = round(width + 2 * _MARGIN), round(y)
    return element(
        "svg",
        title(name),
        rect(0, 0, width, height, rx=12, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=name,
        font_family="Helvetica, Arial, 'Liberation Sans', sans-serif",
        fill=INK,
    )


def _draw(scene: Scene, width: float) -> Drawn:
    match scene:
        case Grid():
            return draw_grid(scene, width)
        case Plan():
            return draw_plan(scene, width)
        case Facts():
            return _draw_facts(scene, width)


def _draw_facts(facts: Facts, width: float) -> Drawn:
    """Tiles in even rows, each a small name over its value."""
    across = min(len(facts.items), _FACTS_ACROSS) or 1
    pitch = (width + _GAP) / across
    room = pitch - _GAP - 24
    parts = []
    y = 0
    for start in range(0, len(facts.items), across):
        row = facts.items[start : start + across]
        values = [wrap(value, room, 6, font(15, bold=True)) for _, value in row]
        height = 35 + 19 * max(1, *map(len, values))
        for n, ((name, value), lines) in enumerate(zip(row, values, strict=True)):
            tile = [
                title(f"{name}: {value}"),
                rect(0, 0, pitch - _GAP, height, rx=8, fill=CARD, stroke=LINE),
                text(clip(name, room, font(12)), 12, 16, 12, fill=FAINT),
                *(text(w, 12, 36 + 19 * i, 15, font_weight="bold") for i, w in enumerate(lines)),
            ]
            parts.append(group(n * pitch, y, *tile))
        y += height + _GAP
    return Drawn(element("g", *parts), y - _GAP)
