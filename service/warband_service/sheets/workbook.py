"""Reading .xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from warband_core.errors import Malformed, TooLarge, WarbandError
from warband_service.sheets.delimited import SAVE_AS
from warband_service.sheets.worksheet import MOST_COLUMNS, Worksheet, filled_rows

MOST_UNPACKED = 16 * 2**20
MOST_TABS = 20
_LAST_ROW = 2**20


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes) -> list[Worksheet]:
    """Each visible tab that holds something. A formula gives the value last saved with it."""
    try:
        _check_package(data)
        worksheets = _tabs(data)
    except WarbandError:
        raise
    except Exception:
        # openpyxl lets through whatever its ZIP, XML and number parsers raise.
        raise Malformed("malformed", f"This workbook is damaged; {SAVE_AS}.") from None
    if not worksheets:
        raise Malformed("malformed", "The workbook is empty; fill in a visible tab and save it.")
    return worksheets


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts, names = package.infolist(), package.namelist()
    kind = None
    if "content.xml" in names:
        kind = "an OpenDocument (.ods) file"
    elif any(name.endswith((".iwa", "Index.zip")) for name in names):
        kind = "a .numbers file"
    elif not any(name.endswith("workbook.xml") for name in names):
        kind = "no .xlsx workbook"
    if kind:
        raise Malformed("malformed", f"This is {kind}; {SAVE_AS}.")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile("Other methods unpack without regard to the declared size.")
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        limit = f"The workbook unpacks to more than {MOST_UNPACKED // 2**20} MB"
        raise TooLarge("too-large", f"{limit}; save only the tab that is needed, as CSV.")
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        # In pieces, so that a part which understates its size fails before it fills memory.
        if package.testzip():
            raise zipfile.BadZipFile("A part is not what the directory says.")


def _tabs(data: bytes) -> list[Worksheet]:
    # Slow to import, and seldom needed. It parses with defusedxml, since that is installed.
    import openpyxl

    # It warns of styles and extensions that it would lose on saving.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    try:
        tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        if len(tabs) > MOST_TABS:
            limit = f"The workbook has more than {MOST_TABS} tabs"
            raise TooLarge("too-large", f"{limit}; save only the one that is needed, as CSV.")
        worksheets = [Worksheet(filled_rows(_records(tab)), tab.title) for tab in tabs]
    finally:
        book.close()
    return [worksheet for worksheet in worksheets if worksheet.rows]


def _records(tab: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs declare a wrong size, which would cut rows off.
    tab.reset_dimensions()
    rows = tab.iter_rows(max_row=_LAST_ROW, max_col=MOST_COLUMNS, values_only=True)
    empty = None
    for number, values in enumerate(rows, 1):
        if values is empty or values.count(None) == len(values):
            empty = values
            continue
        cells = list(values)
        while cells[-1] is None:
            cells.pop()
        yield number, [_text(value) for value in cells]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "")
