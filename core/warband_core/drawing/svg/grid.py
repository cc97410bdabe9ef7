"""A Grid as SVG: cells that grow to hold their pieces."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from warband_core.drawing.cells import PiecesByCell, amount, notes_of, pieces_by_cell, spans, strays
from warband_core.drawing.lettering import clip, wrap
from warband_core.drawing.markup import (
    CARD,
    FAINT,
    INK,
    LINE,
    SHADE,
    SIDE_COLOURS,
    Drawn,
    Markup,
    badge,
    element,
    font,
    group,
    polygon,
    rect,
    text,
    title,
)
from warband_core.rules.interface.scene import Counter, Grid, Heading, Piece

_ROW_NAME = 28
_STACK = 144
"""The least width of one stack of pieces."""
_GAP = 5
_CROWD = 4
"""More pieces than this in a cell are drawn small."""


def grid_width(grid: Grid) -> float:
    """The least width at which the grid is legible."""
    return _ROW_NAME + _STACK * sum(_stacks(grid, pieces_by_cell(grid)))


def _stacks(grid: Grid, rows: PiecesByCell) -> list[int]:
    """How many stacks stand side by side in each column."""
    fullest = (max((len(row[c]) for row in rows), default=0) for c in range(len(grid.columns)))
    return [min(ceil(count / 22), 3) or 1 for count in fullest]


def draw_grid(grid: Grid, width: float) -> Drawn:
    rows = pieces_by_cell(grid)
    stacks = _stacks(grid, rows)
    pitch = (width - _ROW_NAME) / (sum(stacks) or 1)
    edges = list(accumulate((count * pitch for count in stacks), initial=_ROW_NAME + _GAP))
    rooms = [count * pitch - _GAP for count in stacks]
    parts = []
    for heading, covered in spans(grid, range(len(grid.columns))):
        room = edges[covered.stop] - edges[covered.start] - _GAP
        parts.append(group(edges[covered.start], 0, *_heading(heading, room)))
    y: float = 32 if parts else 0
    for name, x, room in zip(grid.columns, edges, rooms, strict=False):
        parts.append(group(x + room / 2, y + 12, _name(name, room)))
    y += 26
    for name, row in zip(grid.rows, rows, strict=True):
        cells = [_cell(*cell) for cell in zip(row, rooms, stacks, strict=True)]
        height = max([110, *(cell.height for cell in cells)])
        upright = element("g", _name(name, height), transform="rotate(-90)")
        parts.append(group(_ROW_NAME / 2, y + height / 2, upright))
        for cell, x, room in zip(cells, edges, rooms, strict=False):
            parts.append(group(x, y, rect(0, 0, room, height, rx=8, fill=SHADE), cell.markup))
        y += height + _GAP
    if note := strays(grid, rows):
        parts.append(text(note, 0, y + 12, 12, fill=FAINT))
        y += 24
    return Drawn(element("g", *parts), y - _GAP)


def _name(name: str, room: float) -> Markup:
    name = clip(name, room, font(12, bold=True))
    return text(name, 0, 0, 12, fill=FAINT, font_weight="bold", text_anchor="middle")


def _heading(heading: Heading, room: float) -> list[Markup]:
    if not (heading.title or heading.side):
        return []
    strong, pale = SIDE_COLOURS[heading.side]
    words = clip(heading.title, room - 60, font(14, bold=True))
    return [
        rect(0, 0, room, 30, rx=8, fill=pale),
        *([badge(heading.side, 16, 15)] if heading.side else []),
        text(words, room / 2, 15, 14, fill=strong, font_weight="bold", text_anchor="middle"),
    ]


def _cell(pieces: Sequence[Piece], room: float, stacks: int) -> Drawn:
    pitch = (room - _GAP) / stacks
    width = min(pitch - _GAP, 240)
    heights: list[float] = [_GAP] * stacks
    parts = []
    for piece in pieces:
        stack = heights.index(min(heights))
        drawn = _piece(piece, width, small=len(pieces) > _CROWD and not piece.active)
        x = stack * pitch + (pitch + _GAP - width) / 2
        parts.append(group(x, heights[stack], drawn.markup))
        heights[stack] += drawn.height + _GAP
    return Drawn(element("g", *parts), max(heights))


def _piece(piece: Piece, width: float, *, small: bool) -> Drawn:
    """A card. What a small one leaves out is still in its tooltip."""
    strong, pale = SIDE_COLOURS[piece.side]
    left = 25 if piece.side else 8
    size = 11 if small else 12
    room = width - left - (16 if piece.active else 4)
    lines = wrap(piece.title, room, 1 if small else 3, font(size, bold=True))
    band = (6 if small else 10) + 14 * max(len(lines), 1)
    middle = 10 if small else 12
    parts = [text(w, left, middle + 14 * n, size, font_weight="bold") for n, w in enumerate(lines)]
    if piece.side:
        parts.append(badge(piece.side, 13, middle))
    if piece.active:
        parts.append(polygon([(width - 14, 12), (width - 5, 6), (width - 5, 18)], fill=INK))
    y = band + 3
    if small:
        brief = ", ".join(f"{c.name[:3]} {c.value}" for c in piece.counters)
        for words in wrap(brief, width - 8, 2, font(9.5)):
            parts.append(text(words, 7, y + 6, 9.5))
            y += 12
    else:
        for counter in piece.counters:
            parts.append(group(8, y, *_counter(counter, width - 16, strong)))
            y += 21 if counter.most else 17
        for note in notes_of(piece):
            for words in wrap(note, width - 14, 3, font(11)):
                parts.append(text(words, 8, y + 8, 11, fill=FAINT))
                y += 14
    height = y + 4 if y > band + 3 else band
    rim, weight = (INK, 2.5) if piece.active else (strong, 1)
    card = element(
        "g",
        title(_summary(piece)),
        rect(0, 0, width, height, rx=5, fill=CARD),
        rect(0, 0, width, band, rx=5, fill=pale),
        rect(0, 0, width, height, rx=5, fill="none", stroke=rim, stroke_width=weight),
        *parts,
        data_piece=piece.id,
    )
    return Drawn(card, height)


def _counter(counter: Counter, room: float, colour: str) -> list[Markup]:
    bold = font(12, bold=True)
    value = clip(amount(counter), room * 0.7, bold)
    name = clip(counter.name, room - sum(map(bold, value)) - 4, font(11))
    parts = [
        text(name, 0, 9, 11, fill=FAINT),
        text(value, room, 9, 12, font_weight="bold", text_anchor="end"),
    ]
    if counter.most:
        share = min(max(counter.value, 0), abs(counter.most)) / abs(counter.most)
        parts.append(rect(0, 16.5, room, 3, rx=1.5, fill=LINE))
        parts.append(rect(0, 16.5, room * share, 3, rx=1.5, fill=colour))
    return parts


def _summary(piece: Piece) -> str:
    counters = (f"{counter.name} {amount(counter)}" for counter in piece.counters)
    return ", ".join([piece.title, *["acts now"] * piece.active, *counters, *notes_of(piece)])
