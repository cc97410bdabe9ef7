"""Finding the table in a file: its tab, its headings and its columns, as chosen or as guessed."""

import re
from typing import NamedTuple

from warband_core.errors import Malformed
from warband_service.sheets.delimited import plain_text, read_delimited
from warband_service.sheets.sign_ups.columns import guess_roles
from warband_service.sheets.sign_ups.headings import find_header, header_score, meaning_of
from warband_service.sheets.sign_ups.pasted import split_at_dashes, without_markers
from warband_service.sheets.sign_ups.sheet import NAMING, Choices, Column, PlayerSheet, shown
from warband_service.sheets.sign_ups.sifting import NO_NAME
from warband_service.sheets.sign_ups.teams import filled_down, team_roles
from warband_service.sheets.sign_ups.unfolding import unfolded
from warband_service.sheets.sign_ups.words import NOT_PLAYING, PLAYING, plain
from warband_service.sheets.workbook import is_workbook, read_workbook
from warband_service.sheets.worksheet import MOST_ROWS, TOP_ROWS, Row, Worksheet, too_many_rows


class Layout(NamedTuple):
    above: list[Row]
    header: Row | None
    body: list[Row]
    listed: set[int]
    """The rows whose number or bullet was taken off."""


def lay_out(data: bytes, choices: Choices, sheet: PlayerSheet) -> Layout:
    """Find the table, and note in `sheet` what was chosen and what else could be."""
    rows = _worksheet(data, choices.tab, sheet).rows
    if choices.team_size and (each_a_row := unfolded(rows, choices.team_size)):
        rows = each_a_row
        detail = "Whole teams were listed together, so each player got a row, numbered anew."
        sheet.warn(1, "unfolded", detail)
    header = _header(rows, choices.header)
    listed: set[int] = set()
    pasted = not any(any(row.cells[1:]) for row in rows)
    if pasted:
        rows, listed = without_markers(rows, 0)
        # Under a lone `Name`, a dash is part of the name.
        if listed or not header:
            rows = split_at_dashes(rows, listed)
            header = _header([row for row in rows if row.number not in listed], choices.header)
    sheet.header = header.number if header else 0
    sheet.top = {row.number: _start(row) for row in rows[:TOP_ROWS] if row.number not in listed}
    body = [row for row in rows if row.number > sheet.header]
    if not any(row.filled for row in body):
        raise Malformed("malformed", "The sheet lists no players; give each a row, with a name.")
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    sheet.all_columns = _columns(header, body)
    if choices.columns is None:
        of_teams = team_roles(header) if choices.team_size else {}
        sheet.roles = guess_roles(header, body, sheet, of_teams)
        sheet.names_in_doubt &= not pasted
        if not header:
            _check_bare_list(body, listed, sheet)
    else:
        sheet.roles = _chosen(choices, sheet)
    if "team" in sheet.roles:
        body = filled_down(body, sheet.roles, choices.team_size, sheet)
    first = next((sheet.roles[role] for role in NAMING if role in sheet.roles), None)
    if not pasted and first is not None and "player" not in sheet.roles:
        body, listed = without_markers(body, first)
    return Layout([row for row in rows if row.number < sheet.header], header, body, listed)


def _worksheet(data: bytes, tab: str | None, sheet: PlayerSheet) -> Worksheet:
    if is_workbook(data):
        worksheets = read_workbook(data)
    else:
        text = plain_text(data)
        if re.match(r'\s*(\{\s*"|\[\s*["{])', text):
            raise Malformed("malformed", "This is JSON; send the players as CSV or .xlsx.")
        worksheets = [read_delimited(text, header_score)]
    sheet.tabs = [each.tab for each in worksheets if each.tab]
    if tab is not None and tab not in sheet.tabs:
        fix = f"choose from {', '.join(sheet.tabs)}" if sheet.tabs else "leave `tab` out"
        raise Malformed("no-such-tab", f"The file has no filled tab '{tab[:80]}'; {fix}.")
    worksheet = max(worksheets, key=lambda each: (each.tab == tab, _promise(each)))
    sheet.tab = worksheet.tab
    if tab is None and len(worksheets) > 1:
        detail = f"Only the tab '{worksheet.tab}' was read; if that is wrong, choose another."
        sheet.warn(worksheet.rows[0].number, "other-tabs", detail)
    return worksheet


def _promise(worksheet: Worksheet) -> tuple[int, ...]:
    title, score = plain(worksheet.tab or ""), header_score(worksheet.rows)
    filled = len(worksheet.rows) > 1
    return filled, not NOT_PLAYING.search(title), bool(PLAYING.search(title)), score


def _header(rows: list[Row], chosen: int | None) -> Row | None:
    if chosen is None:
        return find_header(rows)
    header = next((row for row in rows if row.number == chosen), None)
    if chosen and not header:
        fix = "choose a row that has headings, or 0 for none"
        raise Malformed("no-such-row", f"Row {chosen} holds no headings; {fix}.")
    return header


def _start(row: Row) -> str:
    return shown(", ".join(cell[:400] for cell in row.cells if cell), 60)


def _columns(header: Row | None, body: list[Row]) -> list[Column]:
    samples: dict[int, str] = {}
    # The first of each column, though a lone cell may be a title.
    for row in sorted(body, key=lambda row: row.filled < 2):
        samples = {n: cell for n, cell in enumerate(row.cells) if cell} | samples
    headings = {n: cell for n, cell in enumerate(header.cells if header else ()) if cell}
    return [
        Column(n + 1, shown(headings.get(n, ""), 200), shown(samples.get(n, ""), 40))
        for n in sorted(samples.keys() | headings.keys())
    ]


def _chosen(choices: Choices, sheet: PlayerSheet) -> dict[str, int]:
    roles, there = dict(choices.columns or {}), {each.number for each in sheet.all_columns}
    for role, column in roles.items():
        if column + 1 not in there:
            detail = f"Column {column + 1} is empty; choose another for the {role}."
            raise Malformed("no-such-column", detail)
    return roles


def _check_bare_list(body: list[Row], listed: set[int], sheet: PlayerSheet) -> None:
    lines = [row for row in body if row.number in listed or not listed]
    names = [name[:300] for row in lines if (name := row.cell(sheet.roles.get("name")))]
    if sum(bool(NO_NAME.search(name)) for name in names) * 2 > len(names):
        fix = "send one name a line, or a table with headings such as Name, Club, Faction"
        detail = f"This is no sign-up sheet: most of its lines are not names. Instead, {fix}."
        raise Malformed("malformed", detail)
    # `Club` is nobody's name: these are headings, and the names are missing.
    if names and (meaning := meaning_of(names[0])) and not meaning.loose:
        sheet.names_in_doubt |= meaning.role not in NAMING
    if not listed:
        fix = f"if '{_start(body[0])}' is a title or a heading, leave it out"
        if len(body) == 1 and body[0].filled > 1:
            fix = "this is one row, and so one player: give each player a line of their own"
        detail = f"There are no headings, so the names were read from the top; {fix}."
        sheet.warn(body[0].number, "no-headings", detail)
