"""Reading an army list as plain data. What it means is for the ruleset's `read_list` to say."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Any, NamedTuple

from warband_core.decoding import convert, text_of
from warband_core.errors import Malformed, TooLarge
from warband_core.rules.lists.headings import NAMING, meaning_of
from warband_core.toml_reading import read_toml
from warband_service.sheets.delimited import SEP_LINE, plain_text, read_delimited
from warband_service.sheets.rosters import roster_in
from warband_service.sheets.workbook import is_workbook, read_workbook
from warband_service.sheets.worksheet import TOP_ROWS, Row

MOST_TEXT_BYTES = 2**20
_JSON = re.compile(r'\{|\[\s*([{\]]|"[^"\n]*"\s*(,|\]\s*\Z))|//|/\*')
_TOML = re.compile(r"""\[.*\]\s*(#.*)?$|([\w. -]+|"[^"\n]*" *|'[^'\n]*' *)\t*=""", re.MULTILINE)
_TYPED = re.compile(r"[^=\n]*=\s*\d[^\"'{]*\Z|\[\d")
"""Text that only looks like TOML, as `2x Levy = 150` does."""
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""What a chat puts round a list."""
_NO_TEXT = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")
_NO_HEADING = re.compile(r"[\d.,]+|.*:")


class ListFile(NamedTuple):
    """What `read_list` is given."""

    data: dict[str, Any]
    lines: Sequence[str] = ()


def read_army_list(file: bytes) -> ListFile:
    """A document or roster as a tree, a spreadsheet as `{"rows": [...]}`, and any text's lines."""
    if roster := roster_in(file):
        return ListFile(roster)
    if is_workbook(file):
        rows = _only_tab(file)
        return _table_or_lines(rows, _lines_of(rows))
    _check_size(file)
    text = _FENCE.sub("", plain_text(file))
    declared = SEP_LINE.match(text)
    lines = text[declared.end() if declared else 0 :].split("\n")
    start = re.sub(r"\A(?:\s|#.*)*+", "", text)
    if _JSON.match(start):
        return ListFile(_document(text, "JSON"))
    if _TOML.match(start) and not declared:
        try:
            data = _document(text, "TOML")
            # `Levy = 75` is a typed list as much as it is TOML.
            return ListFile(data, lines if all(type(n) is int for n in data.values()) else ())
        except Malformed:
            if not _TYPED.match(start):
                raise
    try:
        rows = read_delimited(text).rows
    except Malformed:
        if _has_headings(re.split(r"[,;\t]", start.partition("\n")[0][:1000])):
            raise
        return ListFile({}, lines)
    return _table_or_lines(rows, lines)


def read_list_text(file: bytes) -> str:
    """A list that nobody referees: any text as it is, or a workbook's cells."""
    if is_workbook(file) and not roster_in(file):
        return "\n".join(_lines_of(_only_tab(file))).lstrip("\n")
    _check_size(file)
    if file.startswith(b"%PDF") or _NO_TEXT.search(text := text_of(file)):
        fix = "paste the list instead, or have the army builder export it as text"
        raise Malformed("malformed", f"This file is not text; {fix}.")
    return text


def _check_size(file: bytes) -> None:
    if len(file) > MOST_TEXT_BYTES:
        limit = f"The list is over the limit of {MOST_TEXT_BYTES // 2**20} MiB"
        raise TooLarge("too-large", f"{limit}; send a file with only the list in it.")


def _only_tab(file: bytes) -> list[Row]:
    worksheets = read_workbook(file)
    # A tab with a line or two of notes is no list; between two tables there is no telling.
    tables = [each for each in worksheets if sum(row.filled > 1 for row in each.rows) > 1]
    worksheet, *others = tables or [each for each in worksheets if each.rows[1:]] or worksheets
    if others:
        fix = "delete or hide all but the one with the list"
        raise Malformed("malformed", f"The workbook has {len(others) + 1} tabs in use; {fix}.")
    return worksheet.rows


def _lines_of(rows: list[Row]) -> list[str]:
    lines = [""] * rows[-1].number
    for row in rows:
        lines[row.number - 1] = "\t".join(row.cells).replace("\n", "; ").rstrip()
    return lines


def _table_or_lines(rows: list[Row], lines: list[str]) -> ListFile:
    """What fails as a table may be a typed list, unless its headings say that it is a table."""
    try:
        return ListFile(_sheet(rows), lines)
    except Malformed:
        if not rows or _has_headings(_header(rows).cells):
            raise
        return ListFile({}, lines)


def _has_headings(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(meaning_of(cell) in NAMING for cell in cells)


def _document(text: str, kind: str) -> dict[str, Any]:
    try:
        read = json.loads(text, object_pairs_hook=_once) if kind == "JSON" else read_toml(text)
    except (ValueError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Malformed("malformed", f"The list is not valid {kind}: {why}.") from None
    if not isinstance(read, dict):
        fix = 'put it in an object, under the key that the rules ask for: {"key": [...]}'
        raise Malformed("malformed", f"The list is a bare JSON array; {fix}.")
    return convert(read, dict[str, Any], "The list")


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"{key[:80]!r} is given twice; remove one")
    return dict(pairs)


def _sheet(rows: list[Row]) -> dict[str, Any]:
    if len(rows) < 2:
        fix = "send a row of headings with the list below it, or JSON or TOML"
        raise Malformed("malformed", f"The list has no rows; {fix}.")
    header = _header(rows)
    headings = [" ".join(cell.lower().split()) for cell in header.cells]
    for heading, count in Counter(filter(None, headings)).items():
        if count > 1:
            twice = f"Row {header.number} has the heading '{heading[:80]}' twice"
            raise Malformed("malformed", f"{twice}; rename one. The first row must be headings.")
    read, below = [], rows[rows.index(header) + 1 :]
    if "#" in headings:
        # That key is for the row's number, which must not take the place of a count.
        column = headings.index("#")
        numbers = [cell for row in below if (cell := row.cell(column)).isdecimal()]
        if numbers != [str(n) for n in range(1, len(numbers) + 1)]:
            headings[column] = "column no"
    for row in below:
        for column, cell in enumerate(row.cells):
            if cell and not header.cell(column):
                stray = f"Row {row.number} has something in column {column + 1}"
                fix = f"give that column a heading in row {header.number}, or empty it"
                raise Malformed("malformed", f"{stray}; {fix}.")
        if [" ".join(row.cell(n).lower().split()) for n in range(len(headings))] != headings:
            cells = {heading: row.cell(n) for n, heading in enumerate(headings) if heading}
            read.append({**cells, "#": row.number})
    return {"rows": read}


def _header(rows: list[Row]) -> Row:
    """The first row that is as wide as the table and is all words. What is above is a title."""
    top = rows[:TOP_ROWS]
    widest = max(row.filled for row in top)
    if widest == 1:
        # In a single column, only the gap below it marks a title.
        gaps = [n for n in range(1, len(top)) if top[n].number > top[n - 1].number + 1]
        titled = len(gaps) == 1 and gaps[0] <= min(2, len(top) - 2)
        return top[gaps[0]] if titled else top[0]
    width = max(2, median_low(row.filled for row in top))
    wide = (row for row in top[:-1] if row.filled >= width)
    return next((row for row in wide if not any(map(_NO_HEADING.fullmatch, row.cells))), top[0])
