import io
import zipfile

import openpyxl


def xlsx(rows=(), **more_tabs):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for title, more in more_tabs.items():
        tab = book.create_sheet(title)
        for row in more:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return file.getvalue()


def with_sheet_xml(workbook, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    name = "xl/worksheets/sheet1.xml"
    assert change(parts[name]) != parts[name]
    return zipped({**parts, name: change(parts[name])})
