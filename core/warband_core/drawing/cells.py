"""What stands where in a Grid, however carelessly a plugin listed it."""

from warband_core.rules.interface.scene import Counter, Grid, Heading, Piece

PiecesByCell = list[list[list[Piece]]]
"""Pieces by row, then by column."""


def pieces_by_cell(grid: Grid) -> PiecesByCell:
    rows: PiecesByCell = [[[] for _ in grid.columns] for _ in grid.rows]
    for cell in grid.cells:
        if 0 <= cell.row < len(grid.rows) and 0 <= cell.column < len(grid.columns):
            rows[cell.row][cell.column] += cell.pieces
    return rows


def strays(grid: Grid, rows: PiecesByCell) -> str:
    """A note about the pieces that stand in no cell, so that none vanishes silently."""
    listed = sum(len(cell.pieces) for cell in grid.cells)
    missing = listed - sum(len(pieces) for row in rows for pieces in row)
    return f"Pieces outside the grid, not drawn: {missing}." if missing else ""


def spans(grid: Grid, shown: range) -> list[tuple[Heading, range]]:
    """Headings and their columns, covering `shown` exactly; none if the grid has none."""
    found = []
    start = 0
    for heading in (*grid.headings, Heading("", len(grid.columns))) if grid.headings else ():
        stop = start + max(heading.span, 0)
        if covered := range(max(start, shown.start), min(stop, shown.stop)):
            found.append((heading, covered))
        start = stop
    return found


def notes_of(piece: Piece) -> tuple[str, ...]:
    """Of a piece that is out of play, only that."""
    return (piece.spent,) if piece.spent else piece.notes


def amount(counter: Counter) -> str:
    return f"{counter.value}" if counter.most is None else f"{counter.value}/{counter.most}"
