"""What is asked of a sign-up sheet, and what is read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from warband_core.decoding import holds_email_address

ROLES = {
    "name": "Whole name",
    "first name": "First name",
    "last name": "Surname",
    "club": "Club",
    "faction": "Faction",
    "email": "E-mail",
    "player": "Player id",
}
"""What a column can hold, each with its label in the preview."""
TEAM_ROLES = {"team": "Team", "board": "Board"}
"""Only where teams play. Elsewhere a team is read as a club."""
NAMING = ("name", "first name", "last name")
LONGEST = 100


class Choices(NamedTuple):
    """What the organiser has decided. The rest is guessed."""

    tab: str | None = None
    header: int | None = None
    """The row with the headings, or 0 for none."""
    columns: Mapping[str, int] | None = None
    """By role, counted from 0."""
    ticks: Mapping[int, bool] = {}
    """By row, whether to take it."""
    team_size: int = 0
    """The tournament's; 0 for singles."""

    @property
    def roles(self) -> dict[str, str]:
        return ROLES | TEAM_ROLES if self.team_size else ROLES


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
    team: str | int | None = None
    """Its name; or, if it has none, a number that its players share."""
    board: int | None = None


@dataclass(frozen=True, slots=True)
class RowProblem:
    """An error or a warning about one row."""

    row: int
    code: str
    detail: str


@dataclass(frozen=True, slots=True)
class Column:
    """One that holds something, as the organiser will know it."""

    number: int
    """From 1."""
    heading: str
    sample: str


@dataclass(slots=True)
class PlayerSheet:
    """What was read from a sign-up sheet, with what is wrong or was guessed. No e-mail address."""

    rows: list[PlayerRow] = field(default_factory=list)
    left_out: list[PlayerRow] = field(default_factory=list)
    """The other rows, faulty ones too, as far as they can be shown."""
    errors: list[RowProblem] = field(default_factory=list)
    warnings: list[RowProblem] = field(default_factory=list)
    tabs: list[str] = field(default_factory=list)
    tab: str | None = None
    top: dict[int, str] = field(default_factory=dict)
    """The start of each row that could hold the headings."""
    header: int = 0
    all_columns: list[Column] = field(default_factory=list)
    roles: dict[str, int] = field(default_factory=dict)
    """The column for each role, from 0."""
    names_in_doubt: bool = False
    """Whether the names' column is too wild a guess to import by without a look."""

    @property
    def columns(self) -> dict[str, str]:
        """The heading used for each role."""
        headings = {each.number - 1: each.heading for each in self.all_columns if each.heading}
        return {role: headings[n] for role, n in self.roles.items() if n in headings}

    def warn(self, row: int, code: str, detail: str) -> None:
        self.warnings.append(RowProblem(row, code, shown(detail, 1000)))


def has_names(roles: Mapping[str, int]) -> bool:
    return not roles.keys().isdisjoint(NAMING)


def shown(text: str, longest: int = LONGEST) -> str:
    """A cell as it may be quoted: on one line, short, and without e-mail addresses."""
    words = text[: 2 * longest + 300].split()
    return " ".join("…" if holds_email_address(word) else word for word in words)[:longest]
