"""What the last moves did to a Grid, found by comparing it with an earlier one."""

from collections.abc import Iterator
from typing import NamedTuple

from warband_core.rules.interface.scene import Grid, Piece

Place = tuple[int, int] | None
"""A row and a column, or beside the board."""


class Changes(NamedTuple):
    gains: dict[str, dict[str, int]]
    """By piece, how much each counter that changed has risen."""
    cells: set[tuple[int, int]]
    """Those that a piece has left or entered."""


def changes(grid: Grid, earlier: Grid | None) -> Changes:
    found = Changes({}, set())
    before = {piece.id: (piece, place) for piece, place in _pieces(earlier)} if earlier else {}
    for piece, place in _pieces(grid) if earlier else ():
        was, came_from = before.get(piece.id, (piece, None))
        if came_from != place:
            found.cells.update(filter(None, (came_from, place)))
        had = {counter.name: counter.value for counter in was.counters}
        gains = {c.name: c.value - had.get(c.name, c.value) for c in piece.counters}
        found.gains[piece.id] = {name: gain for name, gain in gains.items() if gain}
    return found


def _pieces(grid: Grid) -> Iterator[tuple[Piece, Place]]:
    yield from ((piece, (cell.row, cell.column)) for cell in grid.cells for piece in cell.pieces)
    yield from ((piece, None) for _, pieces in grid.beside for piece in pieces)
