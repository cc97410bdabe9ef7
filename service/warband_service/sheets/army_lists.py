"""Reading an army list as plain data. What it means is for the ruleset's `read_list` to say."""

import json
import re
from collections import Counter
from statistics import median_low
from typing import Any

from warband_core.decoding import convert
from warband_core.errors import Malformed, TooLarge
from warband_core.toml_reading import read_toml
from warband_service.sheets.delimited import SEP_LINE, plain_text, read_delimited
from warband_service.sheets.workbook import is_workbook, read_workbook
from warband_service.sheets.worksheet import TOP_ROWS, Row

MOST_TEXT_BYTES = 2**20
_JSON = re.compile(r'\{|\[\s*([{\]]|"[^"\n]*"\s*(,|\]\s*\Z))|//|/\*')
_TOML = re.compile(r"""\[.*\]\s*(#.*)?$|([\w. -]+|"[^"\n]*" *|'[^'\n]*' *)\t*=""", re.MULTILINE)
_NO_HEADING = re.compile(r"[\d.,]+|.*:")


def read_army_list(data: bytes) -> dict[str, Any]:
    """A JSON or TOML document as it is, or a spreadsheet as `{"rows": [...]}`."""
    if is_workbook(data):
        worksheets = read_workbook(data)
        # A tab with a line or two of notes is no list; between two tables there is no telling.
        tables = [each for each in worksheets if sum(row.filled > 1 for row in each.rows) > 1]
        worksheet, *others = tables or [each for each in worksheets if each.rows[1:]] or worksheets
        if others:
            fix = "delete or hide all but the one with the list"
            raise Malformed("malformed", f"The workbook has {len(others) + 1} tabs in use; {fix}.")
        return _sheet(worksheet.rows)
    if len(data) > MOST_TEXT_BYTES:
        limit = f"The list is over the limit of {MOST_TEXT_BYTES // 2**20} MiB"
        raise TooLarge("too-large", f"{limit}; send a file with only the list in it.")
    text = plain_text(data)
    start = re.sub(r"\A(?:\s|#.*)*+", "", text)
    if _JSON.match(start):
        return _document(text, "JSON")
    if _TOML.match(start) and not SEP_LINE.match(text):
        return _document(text, "TOML")
    return _sheet(read_delimited(text).rows)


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
    read = []
    for row in rows[rows.index(header) + 1 :]:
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
