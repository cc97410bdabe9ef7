"""Reading a sign-up sheet. E-mail addresses tell people apart here, and go no further."""

import re
from collections.abc import Mapping
from dataclasses import replace

from warband_core.decoding import holds_email_address, one_line
from warband_core.errors import Malformed
from warband_core.tournament.spelling import name_key
from warband_service.sheets.sign_ups.columns import PLAYER_ID
from warband_service.sheets.sign_ups.layout import Layout, lay_out
from warband_service.sheets.sign_ups.sheet import (
    LONGEST,
    NAMING,
    Choices,
    PlayerRow,
    PlayerSheet,
    RowProblem,
    has_names,
    shown,
)
from warband_service.sheets.sign_ups.sifting import Doubt, sift
from warband_service.sheets.sign_ups.teams import board_of, team_of, warn_of_teams
from warband_service.sheets.sign_ups.words import NOTHING, plain
from warband_service.sheets.workbook import is_workbook
from warband_service.sheets.worksheet import Row

_FAILED_FORMULA = re.compile(
    r"#(N/[AD]|NV|(NAME|NOM|NOME|¿NOMBRE)\?|¡?(REF|BEZUG|RIF|VALUE|WERT|VALEUR|VALORE?|DIV/0|NUM|NULL"
    r"|ERROR|SPILL)!)"
)
_GUESS_ALL = Choices()


def read_players(data: bytes, choices: Choices = _GUESS_ALL) -> PlayerSheet:
    """The players in a text file or workbook. Raises `Malformed` or `TooLarge` if unreadable."""
    sheet = PlayerSheet()
    layout = lay_out(data, choices, sheet)
    above = [
        (row, Doubt("above-headings", "This row is above the headings")) for row in layout.above
    ]
    people = []
    for row, doubt in (*above, *sift(layout.header, layout.body, sheet.roles, layout.listed)):
        taken = choices.ticks.get(row.number, not (doubt and doubt.leaves_out))
        if doubt and taken != doubt.leaves_out:
            sheet.warn(
                row.number, doubt.code, doubt.detail + ("." if taken else ", so it was left out.")
            )
        person = _read_row(row, layout, sheet) if taken else None
        if person:
            people.append((person, row.cell(sheet.roles.get("email")).casefold()))
        else:
            sheet.left_out.append(_as_shown(row, sheet.roles))
    _add_people(people, choices.ticks, sheet)
    _warn_of_encoding(data, sheet)
    if choices.team_size:
        warn_of_teams(sheet)
    sheet.errors.sort(key=lambda error: error.row)
    sheet.warnings.sort(key=lambda warning: warning.row)
    return sheet


def _read_row(row: Row, layout: Layout, sheet: PlayerSheet) -> PlayerRow | None:
    roles = sheet.roles
    if not has_names(roles):
        return None
    try:
        if not sheet.tabs and row.number not in layout.listed:
            _check_split(row, layout.header, sheet)
        person = _player(row, roles)
    except Malformed as error:
        sheet.errors.append(RowProblem(row.number, error.code, error.detail))
        return None
    if "name" not in roles:
        for role in NAMING:
            if role in roles and not row.cell(roles[role]) and " " not in person.name:
                sheet.warn(row.number, "half-name", f"This row has no {role}.")
    if re.search("[ÃÂÅ][\x80-\xbf‚„…–—‘’“”ŒœŠšŸ‰]|\\w\\?\\w", person.name):
        fix = "retype it, and save the sheet as .xlsx or CSV UTF-8"
        sheet.warn(row.number, "garbled", f"A letter of this name looks garbled; {fix}.")
    return replace(person, board=board_of(row, roles.get("board"), sheet))


def _as_shown(row: Row, roles: Mapping[str, int]) -> PlayerRow:
    name = " ".join(row.cell(roles.get(role)) for role in NAMING).strip()
    club, faction = (shown(row.cell(roles.get(role))) or None for role in ("club", "faction"))
    return PlayerRow(
        row.number, shown(name or ("" if club or faction else " ".join(row.cells))), club, faction
    )


def _check_split(row: Row, header: Row | None, sheet: PlayerSheet) -> None:
    if header and any(row.cells[len(header.cells) :]):
        fix = "put quotation marks around a name with a comma, or add the missing heading"
        raise Malformed("extra-cells", f"This row has more cells than there are headings; {fix}.")
    if (
        row.filled == 1
        and (not header or len(header.cells) == 1)
        and re.search("[,;]", "".join(row.cells))
    ):
        fix = "if it holds more than a name, give each column a heading"
        sheet.warn(row.number, "unsplit-row", f"This whole row was read as one name; {fix}.")


def _player(row: Row, roles: Mapping[str, int]) -> PlayerRow:
    def cell(role: str) -> str:
        text = row.cell(roles.get(role))
        if holds_email_address(text):
            fix = "remove it, since players are shown in public"
            raise Malformed("email-address", f"The {role} holds an e-mail address; {fix}.")
        if _FAILED_FORMULA.fullmatch(text):
            fix = "type it in as text"
            raise Malformed("failed-formula", f"The {role} is the error {text}; {fix}.")
        if "\ufffd" in text:
            fix = "retype it, and save the sheet as .xlsx or CSV UTF-8"
            raise Malformed("lost-letter", f"The {role} has a letter that was lost; {fix}.")
        return text

    def line(role: str, text: str) -> str | None:
        try:
            return one_line(text, f"The {role}", LONGEST) if text else None
        except Malformed as error:
            fix = " Shorten it." if error.code == "too-long" else ""
            raise Malformed(error.code, error.detail + fix) from None

    name = line("name", " ".join(filter(None, map(cell, NAMING))))
    if name is None:
        raise Malformed("no-name", "This row has no name; add one, or leave the row out.")
    player = cell("player").lower()
    if player and not PLAYER_ID.fullmatch(player):
        fix = "leave it empty for a new player, or remove the column"
        raise Malformed("bad-id", f"The player is no id such as p7; {fix}.")
    # Everybody who answered "none" would otherwise be kept apart as clubmates.
    club, faction, team = (
        None if _is_nothing(cell(role)) else line(role, cell(role))
        for role in ("club", "faction", "team")
    )
    return PlayerRow(row.number, name, club, faction, player or None, team_of(team))


def _is_nothing(answer: str) -> bool:
    return not answer.strip("-–—?./") or bool(NOTHING.fullmatch(plain(answer)))


def _add_people(
    people: list[tuple[PlayerRow, str]], ticks: Mapping[int, bool], sheet: PlayerSheet
) -> None:
    """Fill `sheet.rows`, with anyone who signed up twice in it once, unless the row was ticked."""
    row_of_id: dict[str, int] = {}
    row_of_name: dict[str, int] = {}
    row_of_email: dict[str, int] = {}
    place_of: dict[tuple[str, str], int] = {}
    for person, email in people:
        row, name = person.row, name_key(person.name)
        if person.player and (first := row_of_id.setdefault(person.player, row)) != row:
            fix = "delete one row, or leave the id empty for a new player"
            detail = f"Row {first} is {person.player} too; {fix}."
            sheet.errors.append(RowProblem(row, "repeated-id", detail))
            sheet.left_out.append(person)
            continue
        place = None if row in ticks else place_of.get((name, email))
        if place is not None and not (person.player and sheet.rows[place].player):
            earlier = sheet.rows[place]
            sheet.rows[place] = replace(
                earlier,
                club=person.club or earlier.club,
                faction=person.faction or earlier.faction,
                player=person.player or earlier.player,
                team=person.team or earlier.team,
                board=person.board or earlier.board,
            )
            same = f"Row {earlier.row} has the same name and e-mail address"
            detail = f"{same}, so they are one player, with the later club and faction."
            sheet.warn(row, "merged", detail)
            sheet.left_out.append(person)
            continue
        if "@" in email:
            place_of[name, email] = len(sheet.rows)
        fix = "They count as two people; if they are one, leave a row out."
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
        if not f"{person.name}{person.club}{person.faction}{person.team}".isascii():
            doubt = "The file is not UTF-8, so it was read as Western European"
            fix = "if accents look wrong, save it as CSV UTF-8"
            sheet.warn(person.row, "not-utf-8", f"{doubt}; {fix}.")
            return
