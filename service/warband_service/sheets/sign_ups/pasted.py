"""Lists as people type them into a chat: `1. Ann Aske - Nords`, with talk above and below."""

import re
from itertools import pairwise

from warband_service.sheets.worksheet import Row

_NUMBER = re.compile(r"#?(\d{1,4})(?:\ufe0f?\u20e3|\s*[.):/–-]+(?!\d)|\s|$)\s*")
_BULLET = re.compile(r"(?:[-–—*+>]\s|[-–—*]$|[•·◦▪●‣✅✔☑]\ufe0f?)\s*")
_DASH = re.compile(r"\s+[-–—]\s+")


def without_markers(rows: list[Row], column: int) -> tuple[list[Row], set[int]]:
    """The rows without the numbers or bullets that most of a column has, and those that had one."""
    for marker in (_NUMBER, _BULLET):
        found = {row.number: each for row in rows if (each := marker.match(row.cell(column)))}
        rest = sum(bool(row.cell(column)) for row in rows) - len(found)
        named = any(each.end() < len(each.string) for each in found.values())
        # In a short list the talk may well be longer than the list.
        enough = len(found) >= rest or len(found) >= 3
        if named and enough and (marker is _BULLET or _count_up(list(found.values()))):
            return [_cut(row, column, found.get(row.number)) for row in rows], set(found)
    return rows, set()


def split_at_dashes(rows: list[Row], listed: set[int]) -> list[Row]:
    """A single column as several, if a third of its lines have a dash between spaces."""
    lines = [row for row in rows if row.filled and (row.number in listed or not listed)]
    if sum(bool(_DASH.search(row.cell(0)[:300])) for row in lines) * 3 < len(lines):
        return rows
    return [Row(row.number, tuple(_DASH.split(" ".join(row.cell(0).split()), 9))) for row in rows]


def _count_up(numbers: list[re.Match[str]]) -> bool:
    """`50 Cent` is a name: bare numbers must count, where `7.` or `7)` is plain enough."""
    if all(each[0].strip() != each[1] for each in numbers):
        return True
    steps = [int(b[1]) - int(a[1]) for a, b in pairwise(numbers)]
    return steps.count(1) * 2 > len(steps)


def _cut(row: Row, column: int, marker: re.Match[str] | None) -> Row:
    if marker is None:
        return row
    cells = row.cells
    return Row(row.number, (*cells[:column], cells[column][marker.end() :], *cells[column + 1 :]))
