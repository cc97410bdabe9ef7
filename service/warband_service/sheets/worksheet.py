"""A sheet's cells, whichever kind of file they came in."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from warband_core.errors import TooLarge
from warband_service.sheets.export import unguarded

MOST_ROWS = 10_000
MOST_COLUMNS = 256
TOP_ROWS = 30
"""How far down the headings may be."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
"""What comes with text that is pasted from a web page or a chat."""


class Row(NamedTuple):
    """A row that holds something."""

    number: int
    """As a spreadsheet shows it, counting empty rows."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True, slots=True)
class Worksheet:
    """The cells of a CSV file, or of one tab of a workbook."""

    rows: list[Row]
    """Only those that hold something."""
    tab: str | None = None
    """Its name in a workbook; None for a text file."""


def filled_rows(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    rows: list[Row] = []
    for number, cells in numbered:
        row = Row(number, tuple(map(_tidy, cells)))
        if row.filled:
            rows.append(row)
        if len(rows) > MOST_ROWS + TOP_ROWS:
            raise too_many_rows()
    return rows


def too_many_rows() -> TooLarge:
    return TooLarge("too-large", f"The sheet has more than {MOST_ROWS:,} rows; remove some.")


def _tidy(cell: str) -> str:
    visible = cell.translate(_INVISIBLE).strip()
    return unguarded(unicodedata.normalize("NFC", visible))
