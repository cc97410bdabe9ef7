"""Small uploads that are much work to read."""

from tests.service.sheets.workbooks import with_sheet_xml, xlsx
from tests.support.forgery import zipped

MIB = 2**20


def archive_with(name, data):
    """`name` is one of an archive's files. The others are empty."""
    empty = dict.fromkeys(("log.jsonl", "openings.jsonl", "checkpoint", "key"), b"")
    return zipped(empty | {name: data})


def archive_of_blank_lines():
    return archive_with("log.jsonl", b"\n" * 63 * MIB)


def archive_of_one_long_line():
    return archive_with("log.jsonl", b'{"seq":0,"x":[' + b"0," * 30 * MIB + b"0]}\n")


def sheet_of_blank_lines():
    return b"Name\nAnn\n" + b"\n" * 31 * MIB


def vast_workbook():
    """Two cells, with 98 million empty ones between them."""
    far = b'<row r="6000"><c r="XFD6000"><v>1</v></c></row></sheetData>'
    return with_sheet_xml(xlsx([["Name"]]), lambda xml: xml.replace(b"</sheetData>", far))


def list_with_formatted_rows(count=50_000):
    cells = b'<c s="0"/>' * 26
    rows = b"".join(b'<row r="%d">%s</row>' % (number, cells) for number in range(3, count + 3))
    workbook = xlsx([["Loadout"], ["reaver"]])
    return with_sheet_xml(
        workbook, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>")
    )
