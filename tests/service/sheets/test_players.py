import pytest

from tests.service.sheets.workbooks import with_sheet_xml, xlsx, zipped
from tests.support.messages import mentions
from warband_core.errors import Malformed, TooLarge
from warband_service.sheets.sign_ups.players import read_players
from warband_service.sheets.sign_ups.sheet import PlayerRow

PLAYERS = [("Zoë Müller", "North Gate", "Nords"), ("O'Neil, Sam", None, "Spires")]
TABLE = [("Name", "Club", "Faction"), *PLAYERS]
CLEAN = 'Name,Club,Faction\nZoë Müller,North Gate,Nords\n"O\'Neil, Sam",,Spires\n'
SEMICOLONS = "Name;Club;Faction\nZoë Müller;North Gate;Nords\nO'Neil, Sam;;Spires\n"
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep-line": "sep=;\n" + SEMICOLONS,
    "bom-crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r"),
    "cp1252": SEMICOLONS.encode("cp1252"),
    "utf-16": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "utf-16-unmarked": CLEAN.encode("utf-16-be"),
    "decomposed": CLEAN.replace("ë", "e\u0308"),
    "title": "Spring Cup, 2025, Leeds, UK\nPlayers\n\n" + SEMICOLONS,
    "empty-rows": CLEAN.replace("\n", "\n,,\n\n"),
    "upper-case": CLEAN.replace("Name,Club,Faction", "NAME,CLUB,FACTION"),
    "padded": 'Name , Club , Faction\nZoë\xa0Müller , North Gate , Nords\n "O\'Neil, Sam" ,,Spires',
    "total": CLEAN + "Total,2,\n",
    "headings-again": CLEAN + "Name,Club,Faction\n",
    "xlsx": xlsx(TABLE),
    "xlsx-offset": xlsx([["Spring Cup"], [], *([None, *row] for row in TABLE)]),
    "xlsx-second-tab": xlsx([["Read me"]], Entries=TABLE),
    "xlsx-wrong-size": with_sheet_xml(xlsx(TABLE), lambda xml: xml.replace(b"A1:C3", b"A1:A1")),
}


def read(file):
    return read_players(file.encode() if isinstance(file, str) else file)


def names(file):
    sheet = read(file)
    assert sheet.errors == []
    return [row.name for row in sheet.rows]


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_gives_the_same_players_however_it_was_saved(form):
    sheet = read(SAVED[form])
    assert [(row.name, row.club, row.faction) for row in sheet.rows] == PLAYERS
    assert sheet.errors == []


def test_a_sign_up_form_is_read_by_its_headings():
    sheet = read(
        "Timestamp,Email Address,Your name *,Team,Which army are you bringing?\n"
        "1/2/2025 10:00,ann@example.org,Ann Lee,Dice Club,Nords\n"
    )
    assert sheet.rows == [PlayerRow(2, "Ann Lee", "Dice Club", "Nords")]
    assert sheet.columns == {
        "name": "Your name *",
        "club": "Team",
        "faction": "Which army are you bringing?",
        "email": "Email Address",
    }
    assert sheet.warnings == []


@pytest.mark.parametrize(
    "file",
    [
        "Full name\nAnn Lee",
        "Player,Club\nAnn Lee,",
        "Players\nName\nAnn Lee",
        "Surname,First Name\nLee,Ann",
        "first_name;last_name\nAnn;Lee",
        "Name,Surname\nAnn,Lee",
        "Name,Surname\nAnn Lee,Lee",
        "Vorname;Name\nAnn;Lee",
        "Name,Your name\n,Ann Lee",
        "Ann Lee,,\n",
    ],
)
def test_a_name_is_found_in_one_column_or_two(file):
    assert names(file) == ["Ann Lee"]


def test_a_bare_list_is_all_names_and_says_so():
    file = "Ann\nKing, Jr.\n\nBo\n"
    assert names(file) == ["Ann", "King, Jr.", "Bo"]
    assert [warning.row for warning in read(file).warnings] == [1, 2]


def test_a_single_column_keeps_its_commas():
    assert names("Name\nLee, Ann\nWu, Bo\n") == ["Lee, Ann", "Wu, Bo"]


@pytest.mark.parametrize(
    "file",
    [
        'sep=,\nCup\n\nName,Notes\nAnn,"two\nlines"\n\n,late\n',
        xlsx([["Cup"], [], ["Name", "Notes"], ["Ann", "two\nlines"], [], [None, "late"]]),
    ],
    ids=["csv", "xlsx"],
)
def test_rows_are_numbered_as_a_spreadsheet_shows_them(file):
    sheet = read(file)
    assert [[row.row for row in rows] for rows in (sheet.rows, sheet.left_out[1:])] == [[4], [6]]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (",Dice Club", "no-name"),
        ("x" * 101 + ",", "too-long"),
        ("A\x07nn,", "malformed"),
        ("A\0nn,", "malformed"),
        ("Lee, Ann,Dice Club", "extra-cells"),
        ("#REF!,", "failed-formula"),
        ("#BEZUG!,", "failed-formula"),
        ("Zo\ufffd,", "lost-letter"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, code):
    [error] = read(f"Name,Club\nBo,\n{row}\n").errors
    assert (error.row, error.code) == (3, code)
    assert mentions(error.detail, 101, 100) == (code == "too-long")


def test_no_address_leaves_the_reader():
    sheet = read(
        "Write to me@secret.org\nName (or mail me@secret.org),Club,Army,Email,Player ID\n"
        "ann@secret.org,,,,\nBo,Bo <bo@secret.org>,,,\nCy,,cy@secret.org,,\n"
        ",,,di@secret.org,\nEd,,,,ed@secret.org\nFay @fay,,,fay@secret.org,p1\n"
    )
    assert [error.row for error in sheet.errors] == [3, 4, 5, 6, 7]
    assert sheet.rows == [PlayerRow(8, "Fay @fay", player="p1")]
    assert "secret" not in repr(sheet)


def test_namesakes_are_two_people_unless_they_share_an_address():
    sheet = read(
        "Name,Email,Club,Army\nAnn,a@x.org,Old,Nords\nAnn,b@x.org,,\nann,A@x.org,New,\n"
        "Kid,a@x.org,,\nBo,,,\nBo,,,\n"
    )
    assert [row.row for row in sheet.rows] == [2, 3, 5, 6, 7]
    assert sheet.rows[0] == PlayerRow(2, "Ann", "New", "Nords")
    assert [(warning.row, warning.code) for warning in sheet.warnings] == [
        (3, "same-name"),
        (4, "merged"),
        (5, "same-email"),
        (7, "same-name"),
    ]


def test_accents_and_apostrophes_do_not_hide_a_second_sign_up():
    sheet = read("Name,Email\nJOSÉ O\u2019Neil,j@x.org\nJose O'Neil,j@x.org\nZoë,\nzoe,\n")
    assert [row.row for row in sheet.rows] == [2, 4, 5]
    assert [warning.row for warning in sheet.warnings] == [3, 5]


def test_answering_none_makes_nobody_clubmates():
    sheet = read("Name,Club,Army\nAnn,N/A,TBD\nBo,none,?\nCy,-,\nDi,No Quarter,Nords\n")
    given = [(row.club, row.faction) for row in sheet.rows]
    assert given == [(None, None)] * 3 + [("No Quarter", "Nords")]


def test_ids_are_checked():
    sheet = read("player,name\nP7,Ann\n,Bo\np7,Cy\nseven,Di\n")
    assert sheet.rows == [PlayerRow(2, "Ann", player="p7"), PlayerRow(3, "Bo")]
    assert [error.row for error in sheet.errors] == [4, 5]


@pytest.mark.parametrize(
    ("file", "code", "values"),
    [
        ("Name,Team,Club\nAnn,Red,Dice", "two-columns", ["Club", 3, "Team", 2]),
        ("Cup\nName\nAnn", "above-headings", []),
        ("Name\nAnn\nTotal", "total", []),
        ("Name\nZoë".encode("cp1252"), "not-utf-8", []),
        (xlsx(TABLE, Waiting=TABLE), "other-tabs", ["Sheet"]),
    ],
    ids=["column", "title", "total", "encoding", "tab"],
)
def test_every_guess_is_told(file, code, values):
    [warning] = read(file).warnings
    assert warning.code == code
    assert mentions(warning.detail, *values)


UNREADABLE = {
    "empty": (b"", "is empty"),
    "headings-only": ("Name,Club\n", "lists no players"),
    "open-quote": ('Name,Notes\nAnn,"late\nBo,\n', r"Row 2\b.*quot"),
    "json": ('{"name": "Ann"}', "JSON"),
    "html": ("<!DOCTYPE html>\n<p>Sign in", "as .xlsx or CSV"),
    "pdf": (b"%PDF-1.7\n", "as .xlsx or CSV"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    "ods": (zipped({"content.xml": ""}), "damaged"),
    "numbers": (zipped({"Index/Document.iwa": ""}), r"\.numbers.*xlsx"),
    "cut-off": (xlsx(TABLE)[:900], "damaged"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_file_says_what_to_do(kind):
    file, fix = UNREADABLE[kind]
    with pytest.raises(Malformed, match=fix):
        read(file)


def test_rows_and_unpacked_size_are_bounded():
    most = "Name\n" + "".join(f"Ann {number}\n" for number in range(10_000))
    assert len(names(most)) == 10_000
    with pytest.raises(TooLarge, match="10,000"):
        read(most + "Bo\n")
    with pytest.raises(TooLarge, match="16 MB"):
        read(with_sheet_xml(xlsx(TABLE), lambda xml: xml + b" " * 2**24))


def test_a_cell_far_from_the_rest_is_refused_before_the_space_between_is_filled():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with pytest.raises(TooLarge):
        read(with_sheet_xml(xlsx(TABLE), lambda xml: xml.replace(b"</sheetData>", far)))
