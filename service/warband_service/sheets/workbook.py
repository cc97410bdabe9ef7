"""Reading .xlsx, .xls and .ods workbooks.

calamine allocates a tab's whole used range, so this belongs in a worker, whose memory is capped.
"""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from warband_core.errors import Malformed, TooLarge, WarbandError
from warband_service.sheets.delimited import SAVE_AS
from warband_service.sheets.worksheet import MOST_COLUMNS, Worksheet, filled_rows

MOST_UNPACKED = 16 * 2**20
MOST_TABS = 20
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((*_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes) -> list[Worksheet]:
    """Each visible tab that holds something. A formula gives the value last saved with it."""
    try:
        if data.startswith(_ZIP):
            _check_package(data)
        worksheets = _tabs(data)
    except (WarbandError, MemoryError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise Malformed("malformed", "The workbook has a password; save it without.") from None
    except BaseException as error:  # A panic in Rust is no Exception.
        if "limit exceeded" in str(error):
            fix = "delete the cells that lie far from the rest, or save it as CSV"
            raise TooLarge("too-large", f"The workbook spans too many cells; {fix}.") from None
        raise Malformed("malformed", f"This is no workbook, or is damaged; {SAVE_AS}.") from None
    if not worksheets:
        raise Malformed("malformed", "The workbook is empty; fill in a visible tab and save it.")
    return worksheets


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
        if any(part.filename.endswith((".iwa", "Index.zip")) for part in parts):
            raise Malformed("malformed", f"This is a .numbers file; {SAVE_AS}.")
        if {part.compress_type for part in parts} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise zipfile.BadZipFile("Other methods unpack without regard to the declared size.")
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            limit = f"The workbook unpacks to more than {MOST_UNPACKED // 2**20} MB"
            raise TooLarge("too-large", f"{limit}; save only the tab that is needed, as CSV.")
        # In pieces, so that a part which understates its size fails before it fills memory.
        if package.testzip():
            raise zipfile.BadZipFile("A part is not what the directory says.")


def _tabs(data: bytes) -> list[Worksheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [
        tab.name
        for tab in book.sheets_metadata
        if (tab.typ, tab.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]
    if len(tabs) > MOST_TABS:
        limit = f"The workbook has more than {MOST_TABS} tabs"
        raise TooLarge("too-large", f"{limit}; save only the one that is needed, as CSV.")
    worksheets = [Worksheet(filled_rows(_records(book.get_sheet_by_name(t))), t) for t in tabs]
    return [worksheet for worksheet in worksheets if worksheet.rows]


def _records(tab: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    # Its rows begin at the top, but its columns at the first that is in use.
    margin = [""] * (tab.start[1] if tab.start else 0)
    for number, values in enumerate(tab.iter_rows(), 1):
        if values.count("") < len(values):
            cells = (margin + [_text(value) for value in values[:MOST_COLUMNS]])[:MOST_COLUMNS]
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).replace("\r", "")
