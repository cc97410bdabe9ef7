"""Sheets and lists that give a whole team in each row, written anew with a row for each player."""

import re
from collections import Counter
from collections.abc import Iterator

from warband_service.sheets.sign_ups import words
from warband_service.sheets.sign_ups.headings import find_header, label_of, meaning_of
from warband_service.sheets.sign_ups.pasted import without_markers
from warband_service.sheets.sign_ups.sheet import NAMING, has_names
from warband_service.sheets.sign_ups.sifting import NO_NAME
from warband_service.sheets.sign_ups.teams import heading_words, team_roles, unnamed
from warband_service.sheets.worksheet import TOP_ROWS, Row, filled_rows

Seat = dict[str, int]
"""One player's columns, by role."""

_BETWEEN_NAMES = re.compile(r"[,;]| [&+/] | (?:and|und|et) ")
_AFTER_TEAM = re.compile(r":\s| [-–—] ")


def unfolded(rows: list[Row], size: int) -> list[Row] | None:
    """None if the rows are a player each already."""
    for header in rows[:TOP_ROWS]:
        if len(seats := _seats(header)) > 1:
            body = [row for row in rows if row.number > header.number]
            return filled_rows(enumerate(_from_columns(header, body, seats), 1))
    if find_header(rows) or not (lines := _from_lines(without_markers(rows, 0)[0], size)):
        return None
    title = next(n for n, (_, team) in enumerate(lines) if team)
    return filled_rows(enumerate([*lines[:title], ("Name", "Team"), *lines[title:]], 1))


def _seats(header: Row) -> list[Seat]:
    """From headings such as `Player 1, Army 1, Player 2, Army 2`, or `Name, Partner`."""
    teams = team_roles(header).values()
    seats: dict[int, Seat] = {}
    for column, cell in enumerate(header.cells):
        if column not in teams and (found := _seat_and_role(cell)):
            seats.setdefault(found[0], {}).setdefault(found[1], column)
    # Beside `Player 1`, a name with no number is that of whoever filled in the form.
    first, captain, own = seats.pop(1, {}), seats.pop(-1, {}), seats.pop(0, {})
    first = first if has_names(first) else captain if has_names(captain) else own | first
    others = [seat for _, seat in sorted(seats.items()) if has_names(seat)]
    return [first, *others] if has_names(first) else []


def _seat_and_role(heading: str) -> tuple[int, str] | None:
    """The seat is 0 for a heading that names none, and -1 for the captain's."""
    text = heading_words(heading)
    number = re.search(r"\b([1-9])(?:st|nd|rd|th)?\b", text)
    seat = int(number[1]) if number else 2 if words.PARTNER.search(text) else 0
    seat = seat or -bool(words.CAPTAIN.search(text))
    text = text.replace(number[0], "") if number else text
    for person in (words.PARTNER, words.MEMBER, words.CAPTAIN, words.BOARD_HEADING):
        text = person.sub("player", text) if seat else text
    meaning = meaning_of(words.TEAM_HEADING.sub("", text) if seat else text)
    return (seat, meaning.role) if meaning and not meaning.loose else None


def _from_columns(header: Row, body: list[Row], seats: list[Seat]) -> Iterator[list[str]]:
    """Other columns, such as a status, are repeated for each player. E-mail addresses are not."""
    team = team_roles(header).get("team")
    roles = {n: found for n, cell in enumerate(header.cells) if (found := _seat_and_role(cell))}
    shared = {role: n for n, (seat, role) in roles.items() if not seat and n != team}
    details = [r for r in ("club", "faction") if r in shared or any(r in seat for seat in seats)]
    others = [
        n
        for n, cell in enumerate(header.cells)
        if not (n in roles or n == team or meaning_of(cell))
    ]
    yield ["Name", "Team", *map(str.capitalize, details), *map(header.cell, others)]
    for row in body:
        if row.filled == 1 and words.NOT_PLAYING.fullmatch(label_of(row)):
            yield [label_of(row)]
            continue
        for seat in seats if row.cells != header.cells else ():
            halves = (row.cell(seat.get(role)) for role in NAMING[1:])
            if name := row.cell(seat.get("name")) or " ".join(halves).strip():
                own = [row.cell(seat.get(role, shared.get(role))) for role in details]
                yield [name, row.cell(team) or unnamed(row.number), *own, *map(row.cell, others)]


def _from_lines(rows: list[Row], size: int) -> list[tuple[str, str]]:
    """`Reds: Ann, Bo`, `Ann & Bo`, or `Reds:` with a player on each line below it."""
    if _repeats_a_team(rows):
        return []
    lines: list[tuple[str, str]] = []
    heading, last = "", 0
    for row in rows:
        text = ", ".join(filter(None, row.cells))[:2000]
        if row.number > last + 1 and lines and lines[-1][1] == heading:
            heading = ""  # An empty line ends a team.
        last = row.number
        team, names = _team_and_names(text, size)
        if words.NOT_PLAYING.fullmatch(label_of(row)) or text.startswith(("# ", "//", "```")):
            heading = ""
            lines.append((text, ""))
        elif text.endswith(":"):
            heading = "" if words.PLAYING.fullmatch(label_of(row)) else text[:-1]
        elif team or names[1:]:
            lines += [(name, team or heading or unnamed(row.number)) for name in names]
        else:
            lines.append((text, heading))
    return lines if sum(bool(team) for _, team in lines) * 2 >= len(lines) else []


def _team_and_names(text: str, size: int) -> tuple[str, list[str]]:
    *before, after = _AFTER_TEAM.split(text, 1)
    names = [name for part in _BETWEEN_NAMES.split(after) if (name := part.strip())]
    if all(NO_NAME.search(name) for name in names):  # `Starts: 10.30`
        return "", [text]
    if before:
        # `Ann - Nords` is a player and her faction.
        return (before[0], names) if names[1:] or f"{before[0]}:" in text else ("", [text])
    return (names[0], names[1:]) if len(names) == size + 1 else ("", names)


def _repeats_a_team(rows: list[Row]) -> bool:
    """As in `Ann,Reds` above `Bo,Reds`: a table that only lacks its headings."""
    cells = Counter(cell for row in rows if row.filled > 1 for cell in set(row.cells) if cell)
    return sum(times for times in cells.values() if times > 1) * 3 > len(rows) * 2
