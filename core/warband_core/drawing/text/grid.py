"""A Grid as a box-drawn table."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from warband_core.drawing.cells import PiecesByCell, amount, notes_of, pieces_by_cell, spans, strays
from warband_core.drawing.lettering import clip, length, pad, wrap
from warband_core.rules.interface.messages import Side
from warband_core.rules.interface.scene import Grid, Piece

_NARROWEST = 9
_WIDEST = 32
_ROW_NAME = 12
_WALL = len(" │ ")

_Box = tuple[int, list[str]]
"""A cell's width and its lines."""


def grid_lines(grid: Grid, width: int) -> list[str]:
    """One table, or several when the columns do not fit side by side."""
    rows = pieces_by_cell(grid)
    margin = max((length(clip(name, _ROW_NAME)) for name in grid.rows), default=0)
    room = width - margin - _WALL - 1
    at_once = room // (_NARROWEST + _WALL)
    lines = []
    for start in range(0, len(grid.columns), at_once):
        shown = range(start, min(start + at_once, len(grid.columns)))
        lines += _table(grid, rows, shown, margin, _widths(grid, rows, shown, room))
    if any(piece.active for row in rows for pieces in row for piece in pieces):
        lines.append("» acts now")
    return lines + wrap(strays(grid, rows), width, 1)


def _widths(grid: Grid, rows: PiecesByCell, shown: range, room: int) -> dict[int, int]:
    """Give each column what it needs, then take from the widest until all fit."""
    widths = {}
    for column in shown:
        lines = [clip(grid.columns[column], _WIDEST)]
        lines += [line for row in rows for line in _cell(row[column], _WIDEST)]
        widths[column] = max(_NARROWEST, *map(length, lines))
    while sum(widths.values()) + _WALL * len(widths) > room:
        widths[max(widths, key=widths.__getitem__)] -= 1
    return widths


def _table(
    grid: Grid, rows: PiecesByCell, shown: range, margin: int, widths: dict[int, int]
) -> list[str]:
    corner: _Box = (margin, [""])
    headings = []
    for heading, covered in spans(grid, shown):
        room = sum(widths[column] + _WALL for column in covered) - _WALL
        headings.append((room, wrap(_sided(heading.side, heading.title), room, 2)))
    bands = [[corner, *headings]] if headings else []
    bands.append([corner, *((widths[c], wrap(grid.columns[c], widths[c], 2)) for c in shown)])
    for name, row in zip(grid.rows, rows, strict=True):
        cells = [(widths[c], _cell(row[c], widths[c])) for c in shown]
        bands.append([(margin, wrap(name, margin, 3) or [""]), *cells])

    lines = []
    for above, band in zip([[], *bands], [*bands, []], strict=True):
        lines.append(_rule(above, band))
        for texts in zip_longest(*(texts for _, texts in band), fillvalue=""):
            padded = (pad(text, room) for text, (room, _) in zip(texts, band, strict=True))
            lines.append(f"│ {' │ '.join(padded)} │")
    return lines


def _rule(above: Sequence[_Box], below: Sequence[_Box]) -> str:
    """The line between two bands, joined to the walls of both."""
    up, down = (set(accumulate(room + _WALL for room, _ in band)) for band in (above, below))
    first, last = "┌┐" if not above else "└┘" if not below else "├┤"
    joints = ("─┬┴┼"[2 * (x in up) + (x in down)] for x in range(1, max(up | down)))
    return first + "".join(joints) + last


def _cell(pieces: Sequence[Piece], room: int) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        title = ("» " if piece.active else "") + _sided(piece.side, piece.title)
        lines += wrap(title, room, 3)
        details: list[str] = []
        for counter in piece.counters:
            value = amount(counter)
            # The name gives way before the number does.
            text = f"{clip(counter.name, room - len(value) - 2)} {value}"
            if details and length(joined := f"{details[-1]}, {text}") < room:
                details[-1] = joined
            else:
                details.append(clip(text, room - 1))
        details += [line for note in notes_of(piece) for line in wrap(note, room - 1, 3)]
        lines += [f" {line}" for line in details]
    return lines


def _sided(side: Side | None, title: str) -> str:
    return f"[{side.upper()}] {title}" if side else title
