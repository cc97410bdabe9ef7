import pytest

from tests.service.sheets.workbooks import xlsx
from warband_core.errors import Malformed
from warband_service.sheets.army_lists import read_army_list

TABLE = [["Profile", "Count"], ["Café", 2.0], ["Ogre"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", [' {"units": [{"a": "é"}]}', '# Mine\r\nunits = [{a = "é"}]', '[[units]]\na = "é"']
)
def test_a_document_is_read_as_it_is(text, encoding):
    assert read_army_list(text.encode(encoding)).data == {"units": [{"a": "é"}]}


SHEETS = {
    "commas": ("Profile,Count\nCafé,2\nOgre\n".encode(), 2),
    "sep-line": ("sep=;\nPROFILE;Count\nCafe\u0301;2\nOgre;\n".encode(), 2),
    "title": ("My list\nPlayer:;Ann\n\nProfile;Count\nCafé;2\nOgre;\n".encode("cp1252"), 5),
    "xlsx": (xlsx(TABLE), 2),
    "xlsx-with-notes": (xlsx([["Read me"]], List=TABLE), 2),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_spreadsheet_is_rows_by_heading_with_their_numbers(form):
    data, first = SHEETS[form]
    assert read_army_list(data).data["rows"] == [
        {"profile": "Café", "count": "2", "#": first},
        {"profile": "Ogre", "count": "", "#": first + 1},
    ]


def test_a_single_column_may_have_a_title():
    assert read_army_list(b"Mine\n\nProfile\nOgre\n").data == {
        "rows": [{"profile": "Ogre", "#": 4}]
    }


UNREADABLE = {
    "json": (b'{"a": 1,\n}', "JSON.*line 2"),
    "toml": (b"a = b", "TOML.*line 1"),
    "key-twice": (b'{"a": 1, "a": 2}', "JSON.*'a'"),
    "array": (b'["levy", "ogre"]', "JSON array"),
    "deep": (b'{"a":' * 50_000, "nested too deeply"),
    "heading-twice": (b"Card,card\na,b", "Row 1 .*'card'"),
    "no-heading": (b"Card,Count\na,1\nb,1,2", "Row 3 .*column 3.*row 1"),
    "no-rows": (b"Card,Count\n", "no rows"),
    "two-tables": (xlsx(TABLE, Other=TABLE), "2 tabs"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_list_says_why(kind):
    data, cause = UNREADABLE[kind]
    with pytest.raises(Malformed, match=cause):
        read_army_list(data)
