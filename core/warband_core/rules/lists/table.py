"""Lists whose values stand under headings: the rows of a spreadsheet, and JSON or TOML."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from warband_core.rules.lists.headings import NAMING, meaning_of, plain
from warband_core.rules.lists.listing import (
    Line,
    ListEntry,
    Listing,
    Total,
    Unreadable,
    Vocabulary,
)
from warband_core.rules.lists.numbers import number_in, total_in, whole
from warband_core.rules.lists.phrase import counted, options_in

_USUAL = ("count", "no", "points", "total", "options", "notes")
_EMPTY: tuple[object, ...] = ("", None, [])


def is_table(rows: object, lines: Sequence[str], words: Vocabulary) -> bool:
    """Whether the first of some lines holds headings, rather than the first thing in the list."""
    headings = [key for key in rows[0] if key != "#"] if isinstance(rows, list) and rows else []
    known = {*words.naming, *words.columns, *_USUAL} - {"notes"}
    numbered = any(re.search(r'^"?#"?[,;|\t]|[,;|\t]"?#"?$', line) for line in lines[:50])
    return len(headings) + numbered > 1 and any(
        meaning_of(heading) in known for heading in headings
    )


def read_rows(rows: object, words: Vocabulary, listing: Listing) -> None:
    table = _Table(words, listing)
    for number, row in enumerate(_array("", "rows", rows), 1):
        cells = row if isinstance(row, Mapping) else {"name": row}
        table.read(f"Row {cells.get('#', number)}", cells)
    table.check_other_columns()


def read_document(data: Mapping[str, Any], words: Vocabulary, listing: Listing) -> None:
    table = _Table(words, listing)
    table.read_part("", data)
    table.check_other_columns()


def _array(place: str, key: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise Unreadable(place, f"Write `{key}` as an array, in square brackets")
    return value


class _Table:
    def __init__(self, words: Vocabulary, listing: Listing) -> None:
        self.words, self.listing = words, listing
        self.others: list[tuple[str, str, object]] = []
        """The place, heading and value of each cell that means nothing to the rules."""
        listing.by_columns = True

    def read_part(self, place: str, part: Mapping[str, Any]) -> None:
        """A document, or a part of it that holds entries of its own, as a Unit holds cards."""
        given = {plain(key): value for key, value in part.items() if value not in _EMPTY}
        if len({*map(plain, part)}) < len(part):
            raise Unreadable(place, "Two keys differ only in case or punctuation; remove one")
        if str(kind := given.pop("type", self.words.action)).lower() != self.words.action:
            needed = f"this event needs '{self.words.action}'"
            raise Unreadable(place, f"This list's type is '{kind!s:.80}'; {needed}")
        totals = [key for key in given if meaning_of(key) in ("total", "points")]
        keys = [k for k in given if k not in totals and meaning_of(k) not in ("name", "notes")]
        if len(keys) != 1 or keys[0] not in self.words.keys:
            found = f"; this has {', '.join(keys):.200}" if keys else ""
            wanted = " or ".join(f"`{key}`" for key in self.words.keys)
            raise Unreadable(place, f"Give either {wanted}{found}")
        key, heading = keys[0], meaning_of(keys[0])
        called = "" if heading == "unit" else str(given.get("name", ""))
        if not key.endswith("s"):
            entry = ListEntry(place, str(given[key]), heading, section=place, within=called)
            self.listing.add(Line(entry))
        for number, each in enumerate(_array(place, key, given[key]) if key[-1] == "s" else (), 1):
            within = f"{place}, {heading} {number}" if place else f"{heading.title()} {number}"
            if not isinstance(each, Mapping):
                self.read(within, {heading: str(each)}, place, called)
            elif not place and any(plain(k) in {*self.words.keys} - {key} for k in each):
                self.read_part(within, each)
            else:
                self.read(within, each, place, called)
        for key in totals:
            self.listing.add(Total(place or f"`{key}`", whole(place, f"`{key}`", given[key])))

    def read(self, place: str, row: Mapping[str, Any], section: str = "", within: str = "") -> None:
        cells = self._by_meaning(place, row)
        filled = {meaning: value for meaning, value in cells.items() if value not in _EMPTY}
        heading = next((heading for heading in self.words.naming if heading in filled), "")
        separator = "; " if heading == "card" else " "
        name = " ".join(str(filled.pop(heading, "")).replace("\n", separator).split())
        if not self.words.knows(name) and self._read_total(place, name, filled):
            return
        if not heading:
            if not cells.keys() & {*self.words.naming}:
                fix = f"head it {self.words.naming[0].title()}"
                raise Unreadable(place, f"No heading says which column has the names; {fix}")
            if filled.keys() - {"no"}:
                raise Unreadable(
                    place, f"No {self.words.naming[0]} is named; name one, or delete it"
                )
            return
        count = 1
        if "count" in filled:
            count = whole(place, "the count", str(filled["count"]).lower().strip("x× "))
        elif not self.words.knows(name):
            name, count = counted(name)
        options, extra = options_in(filled.get("options", ""))
        own = {k: v for k, v in cells.items() if k in (*self.words.naming, *self.words.columns)}
        entry = ListEntry(place, name, heading, count, None, options, own, section, within=within)
        points, total = (
            whole(place, f"the {key}", filled[key]) if key in filled else None
            for key in ("points", "total")
        )
        number = None if "count" in cells else number_in(filled.get("no"), r"[x×]")
        number = number if isinstance(number, int) else None
        self.listing.add(Line(entry, points, total, number, extra))

    def _by_meaning(self, place: str, row: Mapping[str, Any]) -> dict[str, Any]:
        cells: dict[str, Any] = {}
        for heading, value in row.items():
            word = plain(heading)
            meaning = word if word in self.words.columns else meaning_of(heading)
            if word == "nombre" and number_in(value) is not None:
                meaning = "count"  # In French. In Spanish it is the name.
            if meaning == "notes" or meaning not in (*NAMING, *self.words.columns, *_USUAL):
                self.others += [(place, heading, value)] * (heading != "#" and value not in _EMPTY)
            elif cells.get(meaning) in _EMPTY:
                cells[meaning] = value
            elif value not in (*_EMPTY, cells[meaning]):
                self.others.append((place, heading, value))
        return cells

    def _read_total(self, place: str, name: str, filled: Mapping[str, Any]) -> bool:
        """Whether this is a row of totals. Without a name, that word may stand in any column."""
        beside = [value for where, _, value in self.others[-50:] if where == place]
        labels = [name] if name else map(str, [*filled.values(), *beside])
        if not any(meaning_of(label) == "total" for label in labels):
            return False
        stated = [total_in(filled.get(key, "")) for key in ("total", "points")]
        amounts = [n for n in stated + [total_in(v) for v in filled.values()] if n is not None]
        if amounts:
            self.listing.add(Total(place, amounts[0], stated != [None, None]))
        self.others = [other for other in self.others if other[0] != place]
        return True

    def check_other_columns(self) -> None:
        """Words are passed over. A number may be a count, and a known name one more entry."""
        listed = {plain(part.entry.name) for part in self.listing.parts if isinstance(part, Line)}
        for place, heading, value in self.others:
            unlisted = self.words.knows(value) and plain(str(value)) not in listed
            numeric = re.fullmatch(r"[x×+]?\d+([.,]0+)?[x×]?", str(value)[:80])
            if (numeric or unlisted) and meaning_of(heading) != "notes":
                what = f"'{value!s:.80}' under '{heading:.80}' means nothing here"
                known: Sequence[str] = (
                    self.words.naming[0],
                    "count",
                    "points",
                    *self.words.columns,
                )
                raise Unreadable(
                    place, f"{what}; use the headings {', '.join(known)}, or remove it"
                )
        for heading in dict.fromkeys(heading for _, heading, _ in self.others):
            self.listing.remarks.append(f"What stands under '{heading:.80}' is not counted.")
