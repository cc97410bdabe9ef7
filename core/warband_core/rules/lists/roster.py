"""The tree of selections that BattleScribe and New Recruit save."""

import re
from collections.abc import Iterator

from msgspec import Struct, ValidationError, convert

from warband_core.rules.lists.headings import meaning_of
from warband_core.rules.lists.listing import (
    Line,
    ListEntry,
    Listing,
    Total,
    Unreadable,
    Vocabulary,
)
from warband_core.rules.lists.numbers import whole


class _Cost(Struct):
    name: str = ""
    value: float = 0


class _Part(Struct):
    """The roster, a force or a selection. Its costs are for its whole `number`, without parts."""

    name: str = ""
    type: str = ""
    number: int = 1
    costs: list[_Cost] = []
    forces: "list[_Part]" = []
    selections: "list[_Part]" = []

    def held(self) -> "Iterator[_Part]":
        """Its models and upgrades, at any depth. A unit that it leads is an entry of its own."""
        for each in self.selections:
            if each.type != "unit":
                yield each
                yield from each.held()

    def points(self) -> float | None:
        return next((c.value for c in self.costs if meaning_of(c.name) == "points"), None)


def read_roster(tree: object, words: Vocabulary, listing: Listing) -> None:
    try:
        roster = convert(tree, _Part, strict=False)
    except ValidationError as error:
        why = re.sub(r"[`$]", "", str(error))
        raise Unreadable("", f"The roster is damaged ({why:.200}); export it again") from None
    if (total := roster.points()) is None and roster.costs:
        other = roster.costs[0].name
        raise Unreadable("", f"The roster is priced in '{other:.80}'; export it with points")
    _read_force(roster, words, listing)
    if total is not None:
        listing.add(Total("The roster", whole("The roster", "its total", f"{total:.15g}")))


def _read_force(force: _Part, words: Vocabulary, listing: Listing) -> None:
    for selection in force.selections:
        _read_selection(selection, words, listing)
    for each in force.forces:
        _read_force(each, words, listing)


def _read_selection(selection: _Part, words: Vocabulary, listing: Listing) -> None:
    name, count, held = selection.name.strip(), selection.number, list(selection.held())
    place = f"Selection '{name:.80}'"
    prices = [points for part in (selection, *held) if (points := part.points()) is not None]
    models = sum(part.number for part in held if part.type == "model")
    led = [s for part in (selection, *held) for s in part.selections if s.type == "unit"]
    if any(prices) or models or words.knows(name) or not (led or selection.type == "upgrade"):
        if count < 0:
            raise Unreadable(place, f"Its number is {count}; export the roster again")
        each = max(count, 1)
        upgrades = [(p.name, min(max(1, p.number // each), 100)) for p in held if p.type != "model"]
        options = tuple(name for name, copies in upgrades for _ in range(copies))
        cells = {"models": f"{models / each:g}"} if models else {}
        entry = ListEntry(place, name, "", count, None, options, cells, place, exported=True)
        total = whole(place, "its points", f"{sum(prices):.15g}") if prices else None
        listing.add(Line(entry, total=total))
    else:
        listing.pass_over("The roster", name, "a heading" if led else "a setting")
    for unit in led:
        _read_selection(unit, words, listing)
