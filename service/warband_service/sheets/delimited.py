"""Reading text whose cells are separated by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from warband_core.decoding import text_of
from warband_core.errors import Malformed, TooLarge
from warband_service.sheets.worksheet import MOST_COLUMNS, TOP_ROWS, Row, Worksheet, filled_rows

MOST_LINES = 2**20
"""As many as a spreadsheet has rows: one that is formatted to its end saves them all."""
LONGEST_LINE = 2**20
SEPARATORS = "\t;,|"
SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
SAVE_AS = "open it in your spreadsheet program and save or export it as .xlsx or CSV"

_OTHER_KINDS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|meta)", re.IGNORECASE)


def plain_text(data: bytes) -> str:
    """The text of a file that is no workbook, or an error that says what it is instead."""
    _check_lines(data)
    text = text_of(_with_bom(data)).rstrip("\x1a")
    binary = len(re.findall(r"[\x00-\x08\x0e-\x1f]", text[:1000])) > 8
    if binary or data.startswith(_OTHER_KINDS) or _MARKUP.match(text):
        raise Malformed("malformed", f"This file is neither text nor a workbook; {SAVE_AS}.")
    if not text.strip():
        raise Malformed("malformed", "The file is empty; send its contents as the request's body.")
    if re.match(r"--\S+\nContent-Disposition:", text, re.IGNORECASE):
        raise Malformed("malformed", "This is a form upload; send the file itself as the body.")
    return text


def read_delimited(text: str, score: Callable[[list[Row]], int] = lambda _: 0) -> Worksheet:
    """Split by the separator under which the top rows have the best `score`, or else most split."""
    if declared := SEP_LINE.match(text):
        # Excel hides this line, so it is no row.
        text, separator = text[declared.end() :], declared[1]
    else:
        tops = {separator: _top(text, separator) for separator in SEPARATORS}
        separator = max(tops, key=lambda each: (score(tops[each]), _splits(tops[each])))
    return Worksheet(filled_rows(_records(text, separator)))


def _check_lines(data: bytes) -> None:
    """Before anything is parsed: millions of empty lines would each be looked at, many times."""
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        limit = f"The file has more than {MOST_LINES:,} lines, counting empty ones"
        raise TooLarge("too-large", f"{limit}; copy only the filled rows to a new file.")
    if max(map(len, data.splitlines()), default=0) > LONGEST_LINE:
        limit = f"The file has a line of more than {LONGEST_LINE // 2**20} MiB"
        raise TooLarge("too-large", f"{limit}; {SAVE_AS}.")


def _with_bom(data: bytes) -> bytes:
    """Add the mark to UTF-16 that lacks it, which shows by a zero in every other byte."""
    top = data[:200]
    for zeros, mark in ((top[1::2], b"\xff\xfe"), (top[::2], b"\xfe\xff")):
        if zeros.count(0) * 2 > len(zeros) and top[:2] not in (b"\xff\xfe", b"\xfe\xff"):
            return mark + data
    return data


def _top(text: str, separator: str) -> list[Row]:
    records = enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    filled = ((n + 1, cells[:MOST_COLUMNS]) for n, cells in records if "".join(cells).strip())
    with suppress(csv.Error):
        return filled_rows(islice(filled, TOP_ROWS))
    return []


def _splits(rows: list[Row]) -> int:
    """How many rows have several cells; none, if that is the exception."""
    split = sum(len(row.cells) > 1 for row in rows)
    return split if split * 2 >= len(rows) else 0


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. Strict, since a stray quote would swallow the rows below it."""
    # The csv module allows spaces before a quoted cell, but not after it.
    between = re.escape(separator)
    padded = rf'((?:^|{between}) *+"(?:[^"]|"")*+") *+(?={between}|$)'
    lines = io.StringIO(re.sub(padded, r"\1", text, flags=re.MULTILINE) if '" ' in text else text)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(records, 1):
            if any(cells):
                yield number, cells[:MOST_COLUMNS]
    except csv.Error as error:
        fault = "a quotation mark that does not enclose a whole cell; remove it"
        if "limit" in str(error):
            fault = "a cell that is far too long, or a quotation mark that is never closed; mend it"
        raise Malformed(
            "malformed", f"Row {number + 1} has {fault}, or send the sheet as .xlsx."
        ) from None
