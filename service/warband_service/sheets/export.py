"""Writing CSV in which nobody's text can become a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

# Where lists are separated by semicolons, Excel starts a cell after each, whatever the quotes say.
_CELL_START = r"(?:^|(?<=[;\n]))"
# Text that already looks guarded is guarded again, so that `unguarded` is an exact inverse.
_FORMULA = r"""(?=['" ]*[-=+@\t\r＝＋－＠])"""
_NEEDS_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file in UTF-8 with a BOM, by which Excel knows it. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def unguarded(cell: str) -> str:
    """The text that `write_csv` was given for a cell."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return str(value)
    return _NEEDS_GUARD.sub("'", str(value))
