"""The reader that a ruleset's `read_list` may leave the reading to."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from warband_core.decoding import as_id, convert
from warband_core.rules.interface.answers import ListReading, Refusal
from warband_core.rules.interface.messages import Action
from warband_core.rules.interface.view import View
from warband_core.rules.lists.listing import ListEntry, Listing, Unreadable, Vocabulary
from warband_core.rules.lists.numbers import number_in
from warband_core.rules.lists.prices import settle
from warband_core.rules.lists.roster import read_roster
from warband_core.rules.lists.table import is_table, read_document, read_rows
from warband_core.rules.lists.typed import read_titles, read_typed
from warband_core.rules.packs.pack import nearest

MOST_REMARKS = 60


class ListReader(ABC):
    """Reads one army list of any kind into entries, and checks its totals.

    A subclass says what its game's things are called and cost, and how they are mustered.
    """

    rule: ClassVar[str]
    """The rule that a refusal cites."""
    action: ClassVar[str]
    """The `type` of the muster action, which is a list too."""
    keys: ClassVar[tuple[str, ...]]
    """What a JSON or TOML list may hold: an array if the key ends in s, or else one name."""
    naming: ClassVar[tuple[str, ...]] = ("unit", "name")
    """Which of profile, unit, name, card and loadout head a column of names, likeliest first."""
    columns: ClassVar[tuple[str, ...]] = ()
    """Further headings that it reads, in lower case, such as `models` and `base`."""

    def __init__(self, game: View) -> None:
        self.game = game
        self._listing = Listing()

    @abstractmethod
    def names(self) -> Iterable[str]:
        """The ids and names of all that the game's packs let a list hold."""

    @abstractmethod
    def price(self, entry: ListEntry) -> int | None:
        """What one costs by the packs; None if they do not say."""

    @abstractmethod
    def musters(self, entries: Sequence[ListEntry]) -> Sequence[Action]:
        """The actions for these entries, or else raise `entry.refused(why)`."""

    def remark(self, sentence: str) -> None:
        """Tell the player of something that was taken for granted or left out, once."""
        self._listing.remarks.append(sentence)

    def number(self, entry: ListEntry, column: str, unit: str = "") -> float | None:
        """The number in one of an entry's `cells`; None if that is empty."""
        if (value := entry.cells.get(column)) in ("", None):
            return None
        if (number := number_in(value, unit)) is None:
            wanted = f"a number of {unit}" if unit else "a number"
            raise entry.refused(f"Give the {column} as {wanted}, not '{value!s:.80}'")
        return number

    def misspelt(self, entry: ListEntry) -> str | None:
        """The known name that a typed one is close to."""
        return None if entry.exported else nearest(entry.name, map(as_id, self.names()))

    def read(self, data: Mapping[str, Any], lines: Sequence[str] = ()) -> ListReading | Refusal:
        """The answer to `read_list`."""
        try:
            actions = self.musters(self._entries(data, lines))
        except Unreadable as fault:
            # Braces in a refusal would be read as a player's name.
            return Refusal(fault.rule or self.rule, re.sub(r"[{}\x00-\x1f]", " ", fault.detail))
        remarks = list(dict.fromkeys(self._listing.remarks))
        if more := remarks[MOST_REMARKS:]:
            remarks[MOST_REMARKS:] = [f"There are {len(more)} more remarks."]
        return ListReading(tuple(convert(actions, list[dict[str, Any]], "A list")), tuple(remarks))

    def _entries(self, data: Mapping[str, Any], lines: Sequence[str]) -> list[ListEntry]:
        names, listing = frozenset(map(as_id, self.names())), self._listing
        words = Vocabulary(self.action, self.keys, self.naming, self.columns, names, self.price)
        rows = data["rows"] if data.keys() == {"rows"} else None
        if "roster" in data:
            read_roster(data["roster"], words, listing)
        elif rows is not None and (not lines or is_table(rows, lines, words)):
            read_titles(lines[: rows[0]["#"] - 1] if lines else (), listing)
            read_rows(rows, words, listing)
        elif lines:
            read_typed(lines, words, listing)
        else:
            read_document(data, words, listing)
        if not (entries := [entry for entry in settle(listing, words) if entry.count]):
            raise Unreadable("", "The list names nothing to muster; give each entry a line")
        return entries
