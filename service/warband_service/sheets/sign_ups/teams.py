"""A sheet's Team and Board columns, for a tournament of teams."""

import re
from collections import Counter
from collections.abc import Mapping

from warband_service.sheets.sign_ups import words
from warband_service.sheets.sign_ups.sheet import NAMING, PlayerRow, PlayerSheet, shown
from warband_service.sheets.sign_ups.words import plain
from warband_service.sheets.worksheet import Row

_UNNAMED = re.compile(r"\(row (\d{1,7})\)")


def unnamed(row: int) -> str:
    """What stands in the Team column for players who were listed together with no name."""
    return f"(row {row})"


def heading_words(heading: str) -> str:
    """`TeamName2 (optional)` is `team name 2`."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z][a-z]|\d)", " ", words.BESIDE_HEADING.sub(" ", heading[:200])
    )
    return words.GLUED.sub(r"\1 ", plain(spaced))


def team_roles(header: Row | None) -> dict[str, int]:
    """The columns whose headings ask for the team or the board, and for nothing else."""
    roles: dict[str, int] = {}
    # A team's name goes before its number, and `Team` before `Club or team`.
    for also in ((), ("club",), ("id",)):
        for column, cell in enumerate(header.cells if header else ()):
            text = heading_words(cell.replace("#", " id "))
            for word in ("filler", "name", *also):
                text = words.IN_HEADINGS[word].sub("", text)
            others, found = words.TEAM_HEADING.subn("", text)
            if words.BOARD_HEADING.fullmatch(others.strip()):
                roles.setdefault("board", column)
            elif found and not others.strip():
                roles.setdefault("team", column)
    return roles


def filled_down(
    body: list[Row], roles: Mapping[str, int], size: int, sheet: PlayerSheet
) -> list[Row]:
    """Where each team is named once, as in merged cells, the rows below a name are in it too."""
    column = roles["team"]
    named = Counter(row.cell(column) for row in body if row.cell(column))
    if max(named.values(), default=0) != 1:
        return body
    rows, team, places, first = [], "", 0, None
    for row in body:
        is_player = any(row.cell(roles.get(role)) for role in NAMING)
        if row.cell(column):
            team, places = row.cell(column), size
        elif is_player and places:
            cells = (*row.cells, *[""] * column)
            after = row.cells[column + 1 :]
            row, first = Row(row.number, (*cells[:column], team, *after)), first or row.number
        places -= is_player and places > 0
        rows.append(row)
    if first:
        detail = "Each team is named only once, so the players below a name were put in that team."
        sheet.warn(first, "filled-down", detail)
    return rows


def team_of(cell: str | None) -> str | int | None:
    if not cell or words.NO_TEAM.fullmatch(plain(cell)):
        return None
    if marked := _UNNAMED.fullmatch(cell):
        return int(marked[1])
    number = re.fullmatch(r"#? ?(\d{1,4})(?:[.,]0+)?", cell)
    return f"Team {int(number[1])}" if number else cell


def board_of(row: Row, column: int | None, sheet: PlayerSheet) -> int | None:
    """From `2`, `2.0`, `Board 2`, `2nd` or `B`."""
    cell = row.cell(column)[:100]
    if number := re.fullmatch(r"[^\d/]*(\d{1,3})(?:[.,]0+)?\D*", cell):
        return int(number[1])
    if re.fullmatch("[A-Ha-h]", cell):
        return "abcdefgh".index(cell.lower()) + 1
    if cell:
        detail = f"The board '{shown(cell)}' is no number, so this player takes a free one."
        sheet.warn(row.number, "bad-board", detail)
    return None


def warn_of_teams(sheet: PlayerSheet) -> None:
    if "team" not in sheet.roles:
        fix = "choose its column, or make the teams afterwards"
        sheet.warn(sheet.header, "no-teams", f"Nothing says which team each is in; {fix}.")
    holders: dict[tuple[str, int], PlayerRow] = {}
    for person in sheet.rows:
        if person.team and person.board is not None:
            first = holders.setdefault((plain(str(person.team)), person.board), person)
            if first is not person:
                detail = f"Row {first.row} has board {person.board} too, and plays above."
                sheet.warn(person.row, "same-board", detail)
