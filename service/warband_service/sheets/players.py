"""Reading a sign-up sheet. E-mail addresses tell people apart here, and go no further."""

import re
from dataclasses import dataclass, field, replace

from warband_core.decoding import holds_email_address, one_line
from warband_core.errors import Malformed
from warband_core.tournament.tournament import folded
from warband_service.sheets.delimited import plain_text, read_delimited
from warband_service.sheets.headings import (
    NAMING,
    columns_by_meaning,
    find_header,
    header_score,
    key_of,
)
from warband_service.sheets.workbook import is_workbook, read_workbook
from warband_service.sheets.worksheet import MOST_ROWS, Row, Worksheet, too_many_rows

LONGEST = 100

_PLAYER_ID = re.compile(r"p[1-9][0-9]{0,8}", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
_NOTHING = re.compile(r"n/a|n\.a\.?|no|none|no (club|team)|tb[acd]|[-–—?./]+", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?( players)?[: ]*\d*( players)?", re.IGNORECASE)
_SKIPPED = {
    "repeated-headings": "repeats the headings",
    "total": "is a total",
    "comment": "is a comment",
    "divider": "is only a line",
}


@dataclass(frozen=True, slots=True)
class PlayerRow:
    """A player as the sheet gives them."""

    row: int
    """The number that the user sees in their spreadsheet."""
    name: str
    club: str | None = None
    faction: str | None = None
    player: str | None = None
    """An id such as `p7`, in a sheet that was exported from a tournament."""


@dataclass(frozen=True, slots=True)
class RowProblem:
    """An error or a warning about one row."""

    row: int
    code: str
    detail: str


@dataclass(frozen=True, slots=True)
class PlayerSheet:
    """What was read from a sign-up sheet, with what is wrong or was guessed."""

    rows: list[PlayerRow] = field(default_factory=list)
    errors: list[RowProblem] = field(default_factory=list)
    warnings: list[RowProblem] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """The heading used for `name` (or `first name`, `last name`), `club`, `faction` and so on."""

    def warn(self, row: int, code: str, detail: str) -> None:
        self.warnings.append(RowProblem(row, code, _without_addresses(detail)))


def read_players(data: bytes) -> PlayerSheet:
    """The players in a CSV or XLSX file. Raises `Malformed` or `TooLarge` if it is unreadable."""
    sheet = PlayerSheet()
    worksheet = _worksheet(data, sheet)
    header = find_header(worksheet.rows)
    body = [row for row in worksheet.rows if not header or row.number > header.number]
    if not body:
        raise Malformed("malformed", "The sheet lists no players; give each a row, with a name.")
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    columns = _columns(header, body, sheet) if header else _bare_list(body, sheet)
    for row in worksheet.rows[: -len(body) - 1]:
        sheet.warn(
            row.number, "above-headings", "This row is above the headings, so it was left out."
        )
    people = []
    for row in body:
        if code := _why_skipped(row, header):
            sheet.warn(row.number, code, f"This row {_SKIPPED[code]}, so it was left out.")
            continue
        try:
            if worksheet.tab is None:
                _check_split(row, header, sheet)
            people.append((_player(row, columns), row.cell(columns.get("email")).casefold()))
        except Malformed as error:
            sheet.errors.append(RowProblem(row.number, error.code, error.detail))
    _add_people(people, sheet)
    _warn_of_encoding(data, sheet)
    sheet.errors.sort(key=lambda error: error.row)
    sheet.warnings.sort(key=lambda warning: warning.row)
    return sheet


def _worksheet(data: bytes, sheet: PlayerSheet) -> Worksheet:
    if not is_workbook(data):
        text = plain_text(data)
        if re.match(r'\s*(\{\s*"|\[\s*["{])', text):
            raise Malformed("malformed", "This is JSON; send the players as CSV or .xlsx.")
        return read_delimited(text, header_score)
    worksheets = read_workbook(data)
    worksheet = max(worksheets, key=lambda each: header_score(each.rows))
    if len(worksheets) > 1:
        fix = "to import another, save it in a file of its own"
        detail = f"Only the tab '{worksheet.tab}' was read; {fix}."
        sheet.warn(worksheet.rows[0].number, "other-tabs", detail)
    return worksheet


def _bare_list(body: list[Row], sheet: PlayerSheet) -> dict[str, int]:
    used = {column for row in body for column, cell in enumerate(row.cells) if cell}
    if len(used) > 1:
        raise Malformed(
            "malformed",
            "The sheet has several columns, and no heading says which holds the names; "
            "put a row of headings on top, such as Name, Club, Faction.",
        )
    fix = "if this one is a title or a heading, change it to Name"
    detail = f"There are no headings, so every row was read as a name; {fix}."
    sheet.warn(body[0].number, "no-headings", detail)
    return {"name": used.pop()}


def _columns(header: Row, body: list[Row], sheet: PlayerSheet) -> dict[str, int]:
    found = columns_by_meaning(header)
    # `Player` heads the ids in an export, and the names in many a sign-up sheet.
    if sum(len(found.get(meaning, ())) for meaning in NAMING) > 1:
        for column in found.get("name", [])[:]:
            ids = any(_PLAYER_ID.fullmatch(row.cell(column)) for row in body)
            if ids and key_of(header.cell(column)) == "player":
                found["name"].remove(column)
                found["player"] = [column]
    columns = {}
    for meaning, candidates in found.items():
        filled = [column for column in candidates if any(row.cell(column) for row in body)]
        if filled or candidates:
            columns[meaning] = (filled or candidates)[0]
        if filled[1:]:
            used, other = (f"'{header.cell(n)[:LONGEST]}' (column {n + 1})" for n in filled[:2])
            doubt = f"The {meaning} was read from {used}, not {other}"
            sheet.warn(
                header.number, "two-columns", f"{doubt}; if that is wrong, rename the former."
            )
    _settle_names(columns, header, body)
    for meaning, column in columns.items():
        sheet.columns[meaning] = _without_addresses(header.cell(column)[:200])
    return columns


def _settle_names(columns: dict[str, int], header: Row, body: list[Row]) -> None:
    """Decide whether `Name`, beside `Surname`, is the first name or the whole name."""
    parts = [part for part in NAMING[1:] if part in columns]
    if "name" not in columns or not parts:
        return
    pairs = [(row.cell(columns["name"]), row.cell(columns[parts[0]])) for row in body]
    pairs = [(name.casefold(), part.casefold()) for name, part in pairs if name and part]
    repeats = sum(set(part.split()) <= set(name.replace(",", " ").split()) for name, part in pairs)
    if not any(row.cell(columns["name"]) for row in body):
        del columns["name"]
    elif repeats * 2 >= len(pairs) or key_of(header.cell(columns["name"])) == "fullname":
        for part in parts:
            del columns[part]
    else:
        name = columns.pop("name")
        columns.setdefault("first name", name)
        columns.setdefault("last name", name)


def _why_skipped(row: Row, header: Row | None) -> str | None:
    if header and [cell for cell in row.cells if cell] == [cell for cell in header.cells if cell]:
        return "repeated-headings"
    first, *others = (cell for cell in row.cells if cell)
    if _TOTAL.fullmatch(first) and not any(map(str.isalpha, "".join(others))):
        return "total"
    if first.startswith("# ") and not others:
        return "comment"
    return "divider" if not others and re.fullmatch(r"[-=_]{3,}", first) else None


def _check_split(row: Row, header: Row | None, sheet: PlayerSheet) -> None:
    if header and any(row.cells[len(header.cells) :]):
        fix = "put quotation marks around a name with a comma, or add the missing heading"
        raise Malformed("extra-cells", f"This row has more cells than there are headings; {fix}.")
    if (not header or len(header.cells) == 1) and re.search("[,;]", "".join(row.cells)):
        fix = "if it holds more than a name, give each column a heading"
        sheet.warn(row.number, "unsplit-row", f"This whole row was read as one name; {fix}.")


def _player(row: Row, columns: dict[str, int]) -> PlayerRow:
    def cell(meaning: str) -> str:
        text = row.cell(columns.get(meaning))
        if holds_email_address(text):
            fix = "remove it, since players are shown in public"
            raise Malformed("email-address", f"The {meaning} holds an e-mail address; {fix}.")
        if _FAILED_FORMULA.fullmatch(text):
            fix = "type it in as text"
            raise Malformed("failed-formula", f"The {meaning} is the error {text}; {fix}.")
        if "\ufffd" in text:
            fix = "retype it, and save the sheet as .xlsx or CSV UTF-8"
            raise Malformed("lost-letter", f"The {meaning} has a letter that was lost; {fix}.")
        return text

    def line(meaning: str, text: str) -> str | None:
        try:
            return one_line(text, f"The {meaning}", LONGEST) if text else None
        except Malformed as error:
            fix = " Shorten it." if error.code == "too-long" else ""
            raise Malformed(error.code, error.detail + fix) from None

    name = line("name", " ".join(filter(None, map(cell, NAMING))))
    if name is None:
        raise Malformed("no-name", "This row has no name; add one, or delete the row.")
    player = cell("player").lower()
    if player and not _PLAYER_ID.fullmatch(player):
        fix = "leave it empty for a new player, or remove the column"
        raise Malformed("bad-id", f"The player is no id such as p7; {fix}.")
    # Everybody who answered "none" would otherwise be kept apart as clubmates.
    club, faction = (
        None if _NOTHING.fullmatch(cell(meaning)) else line(meaning, cell(meaning))
        for meaning in ("club", "faction")
    )
    return PlayerRow(row.number, name, club, faction, player or None)


def _add_people(people: list[tuple[PlayerRow, str]], sheet: PlayerSheet) -> None:
    """Fill `sheet.rows`, with anyone who signed up twice in it once."""
    row_of_id: dict[str, int] = {}
    row_of_name: dict[str, int] = {}
    row_of_email: dict[str, int] = {}
    place_of: dict[tuple[str, str], int] = {}
    for person, email in people:
        row, name = person.row, folded(person.name)
        if person.player and (first := row_of_id.setdefault(person.player, row)) != row:
            fix = "delete one row, or leave the id empty for a new player"
            detail = f"Row {first} is {person.player} too; {fix}."
            sheet.errors.append(RowProblem(row, "repeated-id", detail))
            continue
        place = place_of.get((name, email))
        if place is not None and not (person.player and sheet.rows[place].player):
            earlier = sheet.rows[place]
            sheet.rows[place] = replace(
                earlier,
                club=person.club or earlier.club,
                faction=person.faction or earlier.faction,
                player=person.player or earlier.player,
            )
            same = f"Row {earlier.row} has the same name and e-mail address"
            detail = f"{same}, so they are one player, with the later club and faction."
            sheet.warn(row, "merged", detail)
            continue
        if "@" in email:
            place_of[name, email] = len(sheet.rows)
        fix = "They count as two people; if they are one, delete a row."
        namesake = row_of_name.setdefault(name, row)
        sharer = row_of_email.setdefault(email, row) if "@" in email else row
        if namesake != row:
            sheet.warn(row, "same-name", f"Row {namesake} has the same name. {fix}")
        elif sharer != row:
            sheet.warn(row, "same-email", f"Row {sharer} has the same e-mail address. {fix}")
        sheet.rows.append(person)


def _warn_of_encoding(data: bytes, sheet: PlayerSheet) -> None:
    """Warn if accents were read as cp1252: nothing in a file says which code page it is in."""
    if is_workbook(data) or b"\0" in data or data.decode(errors="ignore").encode() == data:
        return
    for person in sheet.rows:
        if not f"{person.name}{person.club}{person.faction}".isascii():
            doubt = "The file is not UTF-8, so it was read as Western European"
            fix = "if accents look wrong, save it as CSV UTF-8"
            sheet.warn(person.row, "not-utf-8", f"{doubt}; {fix}.")
            return


def _without_addresses(text: str) -> str:
    return " ".join("…" if holds_email_address(word) else word for word in text.split())
