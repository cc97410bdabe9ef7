"""The army list that a player gave a tournament, as a muster for each Unit (W2, W7)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from warband_core import ListEntry, ListReader, Refusal, View, as_id, choose_from
from warband_rules.warband.actions import Muster
from warband_rules.warband.cards import MOST_CARDS, Content, PrintedCard, dealt
from warband_rules.warband.muster import mustered_unit
from warband_rules.warband.options import units_of

_PRINTED = [field for field in PrintedCard.__struct_fields__ if field not in ("name", "text")]
_TICKS = {"yes": True, "y": True, "x": True, "no": False, "n": False}
_MOST_UNITS = 100
_LONGEST_NAME = 60

Cards = list[str | PrintedCard]


class Reader(ListReader):
    rule, action = "W7", "warband.muster"
    keys = ("cards", "loadout", "units")
    naming = ("card", "loadout", "name", "unit")
    columns = (*(field.replace("_", " ") for field in _PRINTED if field != "points"), "text")

    def __init__(self, game: View) -> None:
        super().__init__(game)
        self.content = content = game.content(Content)
        self.loadouts = {as_id(each.name): key for key, each in content.loadouts.items()}
        self.loadouts |= {key: key for key in content.loadouts}

    def names(self) -> Iterable[str]:
        cards = self.content.cards
        return [*self.loadouts, *cards, *(card.name for card in cards.values())]

    def price(self, entry: ListEntry) -> int | None:
        if _is_label(entry):
            return 0
        loadout = self._loadout(entry)
        names = self.content.loadouts[loadout].cards if loadout else self._card_names(entry)
        cards = [card for name in names if (card := self.content.card(name))]
        if len(cards) < len(names):
            return 0 if _values(entry) else None
        return sum(card.points for card in cards)

    def musters(self, entries: Sequence[ListEntry]) -> list[Muster]:
        """A loadout is a Unit. Cards go to the Unit named beside them, or last above."""
        units: list[tuple[ListEntry, Muster | Cards]] = []
        held: dict[tuple[str, str], Cards] = {}
        label = ""
        for entry in entries:
            label = as_id(str(entry.cells.get("unit") or label))
            if _is_label(entry):
                continue
            if entry.count >= _MOST_UNITS or len(units) >= _MOST_UNITS:
                raise entry.refused(f"Give fewer than {_MOST_UNITS} of anything")
            if self._loadout(entry) or entry.heading == "loadout" or self._holds_cards(entry):
                units += [(entry, self._whole_unit(entry))] * entry.count
                continue
            if (cards := held.get((entry.section, label))) is None:
                units.append((entry, cards := held.setdefault((entry.section, label), [])))
            cards += self._cards(entry) * entry.count
        return self._checked([(first, _muster(first, unit)) for first, unit in units])

    def _loadout(self, entry: ListEntry) -> str | None:
        is_card = entry.heading == "card" or (entry.heading == "name" and self._is_card(entry))
        return None if is_card else self.loadouts.get(as_id(entry.name))

    def _is_card(self, entry: ListEntry) -> bool:
        return bool(self.content.card(entry.name) or _values(entry))

    def _holds_cards(self, entry: ListEntry) -> bool:
        return bool(entry.options) and not self._is_card(entry)

    def _card_names(self, entry: ListEntry) -> Sequence[str]:
        if self._is_card(entry):
            return [entry.name]
        return entry.options or [name for name in re.split(r"\s*[,;\n]\s*", entry.name) if name]

    def _whole_unit(self, entry: ListEntry) -> Muster | Cards:
        if self._holds_cards(entry) and not self._loadout(entry):
            return self._cards(entry)
        if (loadout := self._loadout(entry)) is None:
            fix = choose_from(entry.name, self.content.loadouts)
            raise entry.refused(f"No loadout is called '{entry.name:.80}'; {fix}")
        printed = self.content.loadouts[loadout].cards
        cards = [[self.content.card(name) for name in names] for names in (printed, entry.options)]
        if entry.options and sorted(map(repr, cards[0])) != sorted(map(repr, cards[1])):
            fix = "give only its name, or give the Unit another name and list all its cards"
            raise entry.refused(f"Those are not the cards of the loadout {entry.name}; {fix}")
        self._check_price(entry)
        return Muster(loadout)

    def _cards(self, entry: ListEntry) -> Cards:
        if entry.cells.get("card") and entry.cells.get("loadout"):
            raise entry.refused("Give a Unit either a loadout or cards, not both")
        if "models" in entry.cells and not entry.exported:
            raise entry.refused("A card has no models; for several of it, write '2x' before it")
        if self._is_card(entry):
            if entry.options:
                raise entry.refused(f"The card {entry.name} has no options; give each card a line")
            priced = {} if entry.points is None else {"points": entry.points}
            return [self._card(entry, _values(entry) | priced)]
        cards = [self._card(replace(entry, name=name), {}) for name in self._card_names(entry)]
        self._check_price(entry)
        return cards

    def _check_price(self, entry: ListEntry) -> None:
        if entry.points not in (None, price := self.price(entry)):
            raise entry.refused(f"{entry.name:.80} costs {price} points, not {entry.points}")

    def _card(self, entry: ListEntry, fields: dict[str, Any]) -> str | PrintedCard:
        """A pack's card if all that is said of it agrees with the pack, or else an invented one."""
        known, invented = (
            self.content.card(entry.name),
            {"type", "power", "armour"} <= fields.keys(),
        )
        if not (known or invented):
            choices = [*self.content.loadouts] * (entry.heading != "card") + [*self.content.cards]
            own = ". To invent a card, give its type, power and armour" if fields else ""
            fix = f"{choose_from(entry.name, choices)}{own}"
            raise entry.refused(f"No card or loadout is called '{entry.name:.80}'; {fix}")
        if known:
            in_pack = {field: getattr(known, field) for field in (*_PRINTED, "text")}
            if dealt(_printed(entry, {**in_pack, **fields, "name": known.name}), known.id) == known:
                return known.id
        if not invented:
            fix = "give only its name, or invent a card by its type, power and armour"
            raise entry.refused(
                f"The values given for {entry.name} are not those on the card; {fix}"
            )
        return _printed(
            entry, {**fields, "name": entry.name, "text": str(entry.cells.get("text") or "")}
        )

    def _checked(self, units: Sequence[tuple[ListEntry, Muster]]) -> list[Muster]:
        """The list's seat is not known yet, so refuse only what no seat could field."""
        fielded = {seat: units_of(self.game, seat) for seat in self.game.seats}
        seats = [seat for seat, count in fielded.items() if count == len(units)]
        if not seats:
            wanted = " or ".join(map(str, sorted(set(fielded.values()))))
            places = "; ".join(filter(None, (first.place for first, _ in units[:16])))
            has = f"This list has {len(units)} Unit{'s' * (len(units) != 1)}"
            has += f" ({places})" if places else ""
            fix = "give that many, each as a loadout or as cards under a heading such as 'Unit 1:'"
            raise ListEntry("", "").refused(f"{has}, but each player fields {wanted}; {fix}", "W2")
        for number, (first, muster) in enumerate(units, 1):
            answers = [mustered_unit(self.game, seat, muster) for seat in seats]
            refusals = [answer for answer in answers if isinstance(answer, Refusal)]
            if len(refusals) == len(seats):
                raise first.refused(f"In Unit {number}: {refusals[0].detail}", refusals[0].rule)
        return [muster for _, muster in units]


def _is_label(entry: ListEntry) -> bool:
    """Whether a row only names the Unit that the cards below it go to."""
    alone = entry.heading == "unit" and not (entry.options or _values(entry))
    return alone and bool(entry.cells.keys() & {"card", "loadout", "name"})


def _values(entry: ListEntry) -> dict[str, Any]:
    """What is said of a card, by the fields of a printed one."""
    cells = {heading.replace(" ", "_"): value for heading, value in entry.cells.items()}
    return {field: cells[field] for field in _PRINTED if cells.get(field) not in ("", None)}


def _muster(first: ListEntry, unit: Muster | Cards) -> Muster:
    name = " ".join(first.within.split())[:_LONGEST_NAME] or None
    if isinstance(unit, Muster):
        return Muster(unit.loadout, name=name)
    if len(unit) > MOST_CARDS:
        raise first.refused(f"A Unit holds at most {MOST_CARDS} cards; remove some")
    return Muster(cards=tuple(unit), name=name)


def _printed(entry: ListEntry, fields: dict[str, Any]) -> PrintedCard:
    if isinstance(tick := fields.get("one_use"), str):
        fields["one_use"] = _TICKS.get(tick.lower(), tick.lower())
    if isinstance(modifier := fields.get("modifier"), str):
        fields["modifier"] = modifier.removeprefix("+").replace("−", "-")
    try:
        return msgspec.convert(fields, PrintedCard, strict=False)
    except msgspec.ValidationError as error:
        why, _, field = str(error).partition(" - at `$.")
        why = re.sub("matching regex .*", "of plain characters", why)
        why = re.sub(r"`int`(, got .*)?", "a whole number", why).replace("`str`", "text")
        what = f"The card's {field.rstrip('`')}" if field else "The card"
        raise entry.refused(f"{what} is not valid ({why:.200}); correct it") from None
