"""Reading a sign-up sheet. E-mail addresses tell people apart here, and go no further."""

import re
from dataclasses import dataclass, field, replace

from warband_core.decoding import one_line
from warband_core.errors import Malformed
from warband_core.tournament.tournament import folded
from warband_service.sheets.delimited import plain_text, read_delimited
from warband_service.sheets.grid import MOST_ROWS, Grid, Row, too_many_rows
from warband_service.sheets.headings import (
    NAMING,
    columns_by_meaning,
    find_header,
    header_merit,
    key_of,
)
from warband_service.sheets.workbook import is_workbook, read_workbook

LONGEST = 100

_ADDRESS = re.compile(r"[^\s@][@＠][\w-]+\.\w")
_PLAYER_ID = re.compile(r"p[1-9][0-9]{0,8}", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
_NOTHING = re.compile(r"n/a|n\.a\.?|no|none|no (club|team)|tb[acd]|[-–—?./]+", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?( players)?[: ]*\d*( players)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PlayerRow:
    row: int
    """The number that the user sees in their spreadsheet."""
    name: str
    club: str | None = None
    faction: str | None = None
    player: str | None = None
    """An id such as `p7`, in a sheet that was exported from a tournament."""


@dataclass(frozen=True, slots=True)
class RowError:
    row: int
    detail: str


@dataclass(frozen=True, slots=True)
class PlayerSheet:
    rows: list[PlayerRow] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    warnings: list[RowError] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """The heading used for `name` (or `first name`, `last name`), `club`, `faction` and so on."""

    def warn(self, row: int, detail: str) -> None:
        self.warnings.append(RowError(row, _without_addresses(detail)))


def read_players(data: bytes) -> PlayerSheet:
    """The players in a CSV or XLSX file. Raises `Malformed` or `TooLarge` if it is unreadable."""
    sheet = PlayerSheet()
    grid = _grid(data, sheet)
    header = find_header(grid.rows)
    body = [row for row in grid.rows if not header or row.number > header.number]
    if not body:
        raise Malformed("malformed", "The sheet lists no players; give each a row, with a name.")
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    columns = _columns(header, body, sheet) if header else _bare_list(body, sheet)
    for row in grid.rows[: -len(body) - 1]:
        sheet.warn(row.number, "This row is above the headings, so it was left out.")
    people = []
    for row in body:
        if reason := _no_player(row, header):
            sheet.warn(row.number, f"This row {reason}, so it was left out.")
            continue
        try:
            if grid.tab is None:
                _check_split(row, header, sheet)
            people.append((_player(row, columns), row.cell(columns.get("email")).casefold()))
        except Malformed as error:
            sheet.errors.append(RowError(row.number, error.detail))
    _enter(people, sheet)
    _doubt_encoding(data, sheet)
    sheet.errors.sort(key=lambda error: error.row)
    sheet.warnings.sort(key=lambda warning: warning.row)
    return sheet


def _grid(data: bytes, sheet: PlayerSheet) -> Grid:
    if not is_workbook(data):
        text = plain_text(data)
        if re.match(r'\s*(\{\s*"|\[\s*["{])', text):
            raise Malformed("malformed", "This is JSON; send the players as CSV or .xlsx.")
        return read_delimited(text, header_merit)
    grids = read_workbook(data)
    grid = max(grids, key=lambda each: header_merit(each.rows))
    if len(grids) > 1:
        fix = "to import another, save it in a file of its own"
        sheet.warn(grid.rows[0].number, f"Only the tab '{grid.tab}' was read; {fix}.")
    return grid


def _bare_list(body: list[Row], sheet: PlayerSheet) -> dict[str, int]:
    used = {column for row in body for column, cell in enumerate(row.cells) if cell}
    if len(used) > 1:
        raise Malformed(
            "malformed",
            "The sheet has several columns, and no heading says which holds the names; "
            "put a row of headings on top, such as Name, Club, Faction.",
        )
    fix = "if this one is a title or a heading, change it to Name"
    sheet.warn(body[0].number, f"There are no headings, so every row was read as a name; {fix}.")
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
            sheet.warn(header.number, f"{doubt}; if that is wrong, rename the former.")
    _settle_names(columns, header, body)
    for meaning, column in columns.items():
        sheet.columns[meaning] = _without_addresses(header.cell(column)[:200])
    return columns


def _settle_names(columns: dict[str, int], header: Row, body: list[Row]) -> None:
    """Beside `Surname`, `Name` may be the first name or the whole name."""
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


def _no_player(row: Row, header: Row | None) -> str | None:
    if header and [cell for cell in row.cells if cell] == [cell for cell in header.cells if cell]:
        return "repeats the headings"
    first, *others = (cell for cell in row.cells if cell)
    if _TOTAL.fullmatch(first) and not any(map(str.isalpha, "".join(others))):
        return "is a total"
    if first.startswith("# ") and not others:
        return "is a comment"
    return "is only a line" if not others and re.fullmatch(r"[-=_]{3,}", first) else None


def _check_split(row: Row, header: Row | None, sheet: PlayerSheet) -> None:
    if header and any(row.cells[len(header.cells) :]):
        fix = "put quotation marks around a name with a comma, or add the missing heading"
        raise Malformed("malformed", f"This row has more cells than there are headings; {fix}.")
    if (not header or len(header.cells) == 1) and re.search("[,;]", "".join(row.cells)):
        fix = "if it holds more than a name, give each column a heading"
        sheet.warn(row.number, f"This whole row was read as one name; {fix}.")


def _player(row: Row, columns: dict[str, int]) -> PlayerRow:
    def cell(meaning: str) -> str:
        text = row.cell(columns.get(meaning))
        if _ADDRESS.search(text):
            fix = "remove it, since players are shown in public"
            raise Malformed("malformed", f"The {meaning} holds an e-mail address; {fix}.")
        if _FAILED_FORMULA.fullmatch(text):
            raise Malformed("malformed", f"The {meaning} is the error {text}; type it in as text.")
        if "\ufffd" in text:
            fix = "retype it, and save the sheet as .xlsx or CSV UTF-8"
            raise Malformed("malformed", f"The {meaning} has a letter that was lost; {fix}.")
        return text

    def line(meaning: str, text: str) -> str | None:
        try:
            return one_line(text, f"The {meaning}", LONGEST) if text else None
        except Malformed as error:
            fix = " Shorten it." if error.code == "too-long" else ""
            raise Malformed(error.code, error.detail + fix) from None

    name = line("name", " ".join(filter(None, map(cell, NAMING))))
    if name is None:
        raise Malformed("malformed", "This row has no name; add one, or delete the row.")
    player = cell("player").lower()
    if player and not _PLAYER_ID.fullmatch(player):
        fix = "leave it empty for a new player, or remove the column"
        raise Malformed("malformed", f"The player is no id such as p7; {fix}.")
    # Everybody who answered "none" would otherwise be kept apart as clubmates.
    club, faction = (
        None if _NOTHING.fullmatch(cell(meaning)) else line(meaning, cell(meaning))
        for meaning in ("club", "faction")
    )
    return PlayerRow(row.number, name, club, faction, player or None)


def _enter(people: list[tuple[PlayerRow, str]], sheet: PlayerSheet) -> None:
    """Fill `sheet.rows`, with anyone who signed up twice in it once."""
    row_of_id: dict[str, int] = {}
    row_of_name: dict[str, int] = {}
    row_of_email: dict[str, int] = {}
    place_of: dict[tuple[str, str], int] = {}
    for person, email in people:
        row, name = person.row, folded(person.name)
        if person.player and (first := row_of_id.setdefault(person.player, row)) != row:
            fix = "delete one row, or leave the id empty for a new player"
            sheet.errors.append(RowError(row, f"Row {first} is {person.player} too; {fix}."))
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
            sheet.warn(row, f"{same}, so they are one player, with the later club and faction.")
            continue
        if "@" in email:
            place_of[name, email] = len(sheet.rows)
        fix = "They count as two people; if they are one, delete a row."
        namesake = row_of_name.setdefault(name, row)
        sharer = row_of_email.setdefault(email, row) if "@" in email else row
        if namesake != row:
            sheet.warn(row, f"Row {namesake} has the same name. {fix}")
        elif sharer != row:
            sheet.warn(row, f"Row {sharer} has the same e-mail address. {fix}")
        sheet.rows.append(person)


def _doubt_encoding(data: bytes, sheet: PlayerSheet) -> None:
    """Nothing in a file says which of the old code pages it is in."""
    if is_workbook(data) or b"\0" in data or data.decode(errors="ignore").encode() == data:
        return
    for person in sheet.rows:
        if not f"{person.name}{person.club}{person.faction}".isascii():
            doubt = "The file is not UTF-8, so it was read as Western European"
            sheet.warn(person.row, f"{doubt}; if accents look wrong, save it as CSV UTF-8.")
            return


def holds_address(text: str) -> bool:
    return _ADDRESS.search(text) is not None


def _without_addresses(text: str) -> str:
    return " ".join("…" if _ADDRESS.search(word) else word for word in text.split())
