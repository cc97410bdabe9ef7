"""What every kind of army list is read into."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warband_core.decoding import as_id

MOST_LINES = 5000


class Unreadable(Exception):
    """Why a list is refused. Without a `rule`, it cites the reader's."""

    def __init__(self, place: str, detail: str, rule: str | None = None) -> None:
        self.detail, self.rule = f"{place}: {detail}" if place else detail, rule


@dataclass(frozen=True, slots=True)
class ListEntry:
    """One thing that an army list names."""

    place: str
    """Where it stands, such as `Row 3`."""
    name: str
    heading: str = ""
    """Which of the reader's `naming` or `keys` it stood under, if any."""
    count: int = 1
    points: int | None = None
    """What the list says that one costs, with its options."""
    options: tuple[str, ...] = ()
    """The names of its upgrades, or of what it holds."""
    cells: Mapping[str, Any] = field(default_factory=dict)
    """What else is said of it, as written: `models`, `base`, and the reader's own columns."""
    section: str = ""
    """The same for entries that stand together under a heading, or in one part of a document."""
    exported: bool = False
    """Whether an army builder wrote it, so that its name is no slip of the finger."""
    within: str = ""
    """In a document: the `name` beside its loadout or cards, which is their Unit's."""

    def refused(self, detail: str, rule: str | None = None) -> Exception:
        """To raise in `ListReader.musters`."""
        return Unreadable(self.place, detail, rule)


class Line(NamedTuple):
    """An entry with the numbers that can mean more than one thing."""

    entry: ListEntry
    points: int | None = None
    """For one, or for the whole line."""
    total: int | None = None
    """For the whole line."""
    number: int | None = None
    """How many, or only the line's place in the list."""
    extra: int = 0
    """What its options cost, which `points` may or may not include."""


class Total(NamedTuple):
    """What the list says that it comes to: all of it, or the lines since the total before."""

    place: str
    amount: int
    of_points: bool = True
    """If not, it may as well count the entries or their models."""


@dataclass(slots=True)
class Listing:
    """A list as it was written."""

    parts: list[Line | Total] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was passed over or taken for granted, for the player to see."""
    by_columns: bool = False
    """Whether headings say what its numbers are, so that a doubt has a usual answer."""

    def add(self, part: Line | Total) -> None:
        if len(self.parts) >= MOST_LINES:
            raise Unreadable("", f"The list has more than {MOST_LINES:,} lines; remove some")
        self.parts.append(part)

    def pass_over(self, place: str, text: str, taken_for: str) -> None:
        self.remarks.append(f"{place}: '{text:.80}' is taken for {taken_for}, and is not counted.")


class Vocabulary(NamedTuple):
    """What a ruleset's lists may say. `ListReader` explains each part."""

    action: str
    keys: tuple[str, ...]
    naming: tuple[str, ...]
    columns: tuple[str, ...]
    names: frozenset[str]
    price: Callable[[ListEntry], int | None]

    def knows(self, name: object) -> bool:
        return as_id(str(name)) in self.names
