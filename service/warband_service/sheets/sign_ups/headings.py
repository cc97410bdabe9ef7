"""What the headings of sign-up sheets mean, and which row holds them."""

import functools
import re
from typing import NamedTuple

from warband_service.sheets.sign_ups.sheet import NAMING
from warband_service.sheets.sign_ups.words import (
    BESIDE_HEADING,
    GLUED,
    IN_HEADINGS,
    NOT_PLAYING,
    plain,
)
from warband_service.sheets.worksheet import TOP_ROWS, Row

# The first line that fits gives the role, and within a role the earlier line is the likelier.
_ROLE_OF_WORDS = [
    ("email", {"email"}),
    ("player", {"player", "id"}),
    (None, {"id"}),
    ("club", {"club"}),
    ("club", {"team"}),
    ("faction", {"faction"}),
    ("faction", {"army"}),
    ("name", {"full", "name"}),
    ("name", {"first", "last"}),
    ("name", {"first", "name"}),
    ("name", {"name", "last"}),
    ("first name", {"first"}),
    ("last name", {"last"}),
    ("name", {"name"}),
    ("name", {"asks-name"}),
    ("name", {"player"}),
    ("name", {"tag"}),
]


class Meaning(NamedTuple):
    role: str
    words: frozenset[str]
    """Which of `IN_HEADINGS` it has."""
    loose: bool
    """Whether it has other words too, which may change what it means."""
    line: int

    @property
    def of_the_player(self) -> bool:
        """`Attendee name` is, where `Name` may be the buyer's."""
        return "player" in self.words and len(self.words) > 1

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Lowest for the likeliest."""
        return self.loose, not self.of_the_player, self.line


@functools.lru_cache(4096)
def meaning_of(heading: str) -> Meaning | None:
    """`What is your name?`, `NAME *`, `Spielername` and `Name2` all head names."""
    text = BESIDE_HEADING.sub(" ", heading)
    if re.search(r"[\t;|]", text):  # A whole row, split at the wrong separator.
        return None
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|\d+", " ", re.sub("#|°", " id ", text))
    text, words = GLUED.sub(r"\1 ", plain(text)), set()
    for word, pattern in IN_HEADINGS.items():
        text, found = pattern.subn("", text)
        if found and word != "filler":
            words.add(word)
    if "list" in words and words - {"list", "player", "name"}:
        return None
    if "other" in words and not words & {"email", "name", "first", "last"}:
        return None
    numbered = words == {"player"} and re.search(
        r"\d", BESIDE_HEADING.sub("", heading)
    )  # `Player 1`
    loose = bool(text.strip() or numbered) or "other" in words
    for line, (role, needed) in enumerate(_ROLE_OF_WORDS):
        if needed <= words:
            return Meaning(role, frozenset(words), loose, line) if role else None
    return None


def meanings(header: Row) -> dict[int, Meaning]:
    """By column. A lone cell must be a heading and nothing more, or it is a name or a title."""
    found = {n: each for n, cell in enumerate(header.cells) if (each := meaning_of(cell[:200]))}
    if header.filled > 1:
        return found
    more = re.search(r"\d|,(?! if| optional)", BESIDE_HEADING.sub("", "".join(header.cells)[:200]))
    return {n: each for n, each in found.items() if not (each.loose or more)}


def label_of(row: Row) -> str:
    """The words of a row that holds no more than a label such as `Waiting list (3):`."""
    cells = [cell for cell in row.cells if any(map(str.isalpha, cell[:300]))]
    if len(cells) != 1 or row.cell(0)[:1].isdigit():
        return ""
    text = re.sub(r"(?<=\S)\s*[(:].*|\b\d+\b", "", cells[0][:300])
    # `Player 1` is a name, and `Spectator: Ann` a row of its own.
    rest = cells[0].partition(":")[2].strip() or cells[0][-1].isdigit()
    return "" if rest else plain(text)


def find_header(rows: list[Row]) -> Row | None:
    """The row near the top with most known headings. Those of a waiting list below do not count."""
    best, most = None, 0
    for row in rows[:TOP_ROWS]:
        if best and NOT_PLAYING.fullmatch(label_of(row)):
            break
        if (score := _score(row)) > most:
            best, most = row, score
    return best


def header_score(rows: list[Row]) -> int:
    """How well one reading of a file fits. Under a lone heading, a comma is part of a name."""
    if (header := find_header(rows)) is None:
        return 0
    unsplit = all(len(row.cells) == 1 for row in rows if row.number >= header.number)
    return 2 * _score(header) + unsplit


def _score(row: Row) -> int:
    found = meanings(row).values()
    sure = {each.role for each in found if not each.loose}
    named = any(each.role in NAMING for each in found)
    if not ((sure and named) or len(sure) > 1 or ("email" in sure and row.filled > 1)):
        return 0
    # `Players` may well be the title above `Name`, and `Name:` the label of the event's.
    titled = all(each.words <= {"player", "list"} for each in found)
    labelled = any(cell.endswith(":") for cell in row.cells)
    return 4 * len(sure) + 2 * (not titled) + (not labelled)
