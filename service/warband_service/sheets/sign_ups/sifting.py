"""Telling the players from a sheet's other rows: totals, notes, free places, and who cancelled."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warband_core.decoding import holds_email_address
from warband_service.sheets.sign_ups import words
from warband_service.sheets.sign_ups.headings import label_of
from warband_service.sheets.sign_ups.sheet import NAMING, TEAM_ROLES, shown
from warband_service.sheets.sign_ups.words import NOT_PLAYING, plain
from warband_service.sheets.worksheet import Row

NO_NAME = re.compile(r"^\d+\s|\d\s+\d|\d[-/.:]\d\d|://|www\.|(?:\S+\s+){6}\S")
"""What names do not have: numbers in front or in a run, dates, links, seven words."""
_TALK = re.compile(r"\s.*[!?]$|:$|\w: |://|www\.|\d[-/.:]\d\d|(?:\S+\s+){6}\S|^(?:#|//) ")
_ASIDE = re.compile(r"[(\[]|\s[-–—]\s")
_MORE = re.compile(r" [&+/] |[<*\n]")
"""Two people, markup, or a second line."""
_AMOUNT = re.compile(r"[\d ]*(?:eur|gbp|usd|chf)?[\d ]*")


class Doubt(NamedTuple):
    code: str
    detail: str
    leaves_out: bool = True


def sift(
    header: Row | None, body: list[Row], roles: Mapping[str, int], listed: set[int]
) -> Iterator[tuple[Row, Doubt | None]]:
    """Each row, with any reason to think it no player. `listed` had a number or bullet."""
    sieve = _Sieve(header or Row(0, ()), roles)
    section: Row | None = None
    summing = False
    for row in body:
        name = sieve.name(row)
        label = sieve.label(row, name)
        if row.cell(roles.get("player")) and row.filled > 1 and row.cells != sieve.header.cells:
            yield row, None  # From an export of ours, whatever they are called.
        elif doubt := sieve.furniture(row, name):
            summing |= doubt.code == "total"
            yield row, doubt
        elif (summing or words.PLAYING.fullmatch(label)) and _is_tally(row):
            summing = True
            yield row, Doubt("total", "This row is a total")
        elif NOT_PLAYING.fullmatch(label) or words.PLAYING.fullmatch(label):
            # `5. Cancelled` is one place, and not the start of a section.
            if row.number not in listed:
                section = row if NOT_PLAYING.fullmatch(label) else None
            yield row, Doubt("label", "This row is a label")
        elif doubt := sieve.no_person(row, name):
            yield row, doubt
        elif listed and row.number not in listed and row.filled == 1 and not header:
            yield row, Doubt("note", "This line has no number or bullet, as the others have")
        elif row is body[0] and not header and _is_title(row, body):
            yield row, Doubt("title", "This row looks like a title")
        elif section:
            under = f"This row is under '{shown(' '.join(section.cells))}' in row {section.number}"
            yield row, Doubt("not-playing", under)
        else:
            yield row, sieve.status(row, name) or _odd_name(name)


def _is_tally(row: Row) -> bool:
    """Words and then a number, as in `Places left, 14`."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) == 2 and bool(_AMOUNT.fullmatch(plain(cells[1])))


def _is_title(row: Row, body: list[Row]) -> bool:
    alike = sum(bool(words.TITLE.search(plain(" ".join(each.cells)))) for each in body[:5])
    return alike == 1 and len(body) > 1 and bool(words.TITLE.search(plain(" ".join(row.cells))))


def _odd_name(name: str) -> Doubt | None:
    if name and (NO_NAME.search(name) or _ASIDE.search(name) or _MORE.search(name)):
        fix = "if it holds more than one player's name, correct the sheet or leave it out"
        return Doubt("odd-name", f"This was read as a name; {fix}", leaves_out=False)
    return None


class _Sieve:
    def __init__(self, header: Row, roles: Mapping[str, int]) -> None:
        self.header = header
        self.headings = [plain(cell) for cell in header.cells]
        self.roles = roles
        self.own = [column for role, column in roles.items() if role not in TEAM_ROLES]

    def name(self, row: Row) -> str:
        return " ".join(filter(None, (row.cell(self.roles.get(role)) for role in NAMING)))[:300]

    def label(self, row: Row, name: str) -> str:
        if not name:  # A status on its own, to the right of the names, labels nothing.
            return label_of(row) if row.cell(0) else ""
        read = {0, *self.roles.values()}
        cells = (cell if column in read else "" for column, cell in enumerate(row.cells))
        return label_of(Row(row.number, tuple(cells)))

    def furniture(self, row: Row, name: str) -> Doubt | None:
        """The table's own rows: headings, totals and lines."""
        cells = [plain(cell) for cell in row.cells if cell]
        if cells and cells == [heading for heading in self.headings if heading]:
            return Doubt("repeated-headings", "This row repeats the headings")
        lettered = any(map(str.isalpha, name))
        first_words = next((cell for cell in cells if not _AMOUNT.fullmatch(cell)), "")
        if words.TOTAL.fullmatch(plain(name) if lettered else first_words):
            return Doubt("total", "This row is a total")
        if row.filled == 1 and re.fullmatch(r"[-=_*–—`~]{3,}", "".join(row.cells)):
            return Doubt("divider", "This row is only a line")
        return None

    def no_person(self, row: Row, name: str) -> Doubt | None:
        if NOT_PLAYING.fullmatch(plain(name)):
            return Doubt("not-playing", "This row has a status in place of a name")
        if row.filled == 1 and _TALK.search("".join(row.cells)[:300]):
            return Doubt("note", "This row looks like a note")
        given = "".join(row.cell(column) for column in self.own)
        if (
            not given.strip("-–—?._ ")
            or re.fullmatch(r"\d+[.)]", name)
            or words.FREE_PLACE.fullmatch(plain(name))
        ):
            return Doubt("empty-slot", "This row has no name")
        return None

    def status(self, row: Row, name: str) -> Doubt | None:
        """What any column says of whether they come. What leaves them out goes before a doubt."""
        read = {*self.own, self.roles.get("team")}  # A board may say `Reserve`.
        spare = (n for n, cell in enumerate(row.cells) if cell and n not in read)
        doubts = [doubt for n in spare if (doubt := self.status_in(n, row.cell(n)))]
        aside = _ASIDE.split(name, 1)[1:]
        if aside and NOT_PLAYING.fullmatch(plain(aside[0])):
            return Doubt("not-playing", f"This row says '{plain(aside[0])}'")
        return max(doubts, key=lambda doubt: doubt.leaves_out, default=None)

    def status_in(self, column: int, cell: str) -> Doubt | None:
        heading = self.headings[column] if column < len(self.headings) else ""
        plays = holds_email_address(cell[:300]) or _plays(heading, plain(cell) or cell.strip("-–—"))
        if plays:
            return None
        under = f" under '{shown(self.header.cell(column))}'" if heading else ""
        says = f"This row says '{shown(cell)}'{under}"
        if plays is None:
            return Doubt("unsure-status", f"{says}; leave it out if they will not play", False)
        return Doubt("not-playing", says)


@functools.lru_cache(4096)
def _plays(heading: str, said: str) -> bool | None:
    """Whether one answer lets somebody play, as any does that is about something else."""
    if not said:
        return True
    if NOT_PLAYING.fullmatch(words.OF_THE_ORDER.sub("", heading).strip()):
        # Other words may be the name of somebody else, in a list beside this one.
        marked = words.YES.match(said) or NOT_PLAYING.match(said) or not said[0].isalpha()
        return True if words.NO.fullmatch(said) else False if marked else None
    is_status = words.STATUS_HEADING.search(heading)
    rest, against = NOT_PLAYING.subn("", said)
    if against:
        plainly = is_status or words.TICKET_HEADING.search(heading) or not rest.strip()
        unpaid = words.WAITING.fullmatch(said) and words.HEDGED.search(heading)
        return False if plainly and not (unpaid or words.HEDGED.search(rest)) else None
    if words.YES.match(said) or (words.PLAYING.search(said) and not words.HEDGED.match(said)):
        return True
    about, asks = words.COMING_HEADING.subn("", heading)
    # `Attending the dinner?` is another question.
    if asks and not words.IN_HEADINGS["filler"].sub("", about).strip():
        return False if words.NO.match(said) else None
    return None if is_status or (asks and words.NO.match(said)) else True
