"""Reading the army list that a player gave a tournament, as a muster for each Unit (W2, W7)."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec

from warband_core import Refusal, View, as_id, choose_from
from warband_rules.warband.actions import Muster
from warband_rules.warband.cards import MOST_CARDS, Content, PrintedCard, dealt
from warband_rules.warband.muster import mustered_unit
from warband_rules.warband.options import units_of

_MUSTER = "warband.muster"
_REMARKS = {"name", "player", "faction", "notes"}
_SYNONYMS = {
    "card_name": "card", "unit_name": "unit", "armor": "armour", "cost": "points", "pts": "points",
    "quantity": "count", "qty": "count", "copies": "count",
}  # fmt: skip
_PRINTED = PrintedCard.__struct_fields__[1:]
_NAMING = {"card", "cards", "loadout", "name"}
_COLUMNS = {"#", "unit", *_NAMING, "count", "no", "total", *_PRINTED, *_REMARKS}
_TOTALS = {"total", "total:", "totals", "subtotal", "grand-total", "total-points", "sum"}
_TICKS = {"yes": True, "y": True, "x": True, "no": False, "n": False}


class _Unreadable(Exception):
    def __init__(self, detail: str, rule: str = "W7") -> None:
        self.refusal = Refusal(rule, detail)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except _Unreadable as error:
        raise _Unreadable(f"{place}: {error.refusal.detail}", error.refusal.rule) from None


def musters_of(game: View, data: Mapping[str, Any]) -> list[dict[str, Any]] | Refusal:
    content = game.content(Content)
    try:
        given = _by_key(data)
        from_sheet = given.keys() == {"rows"}
        units = _sheet(content, given["rows"]) if from_sheet else _document(content, given)
        _check(game, units)
    except _Unreadable as error:
        # Braces in a refusal would be read as a player's name.
        return Refusal(error.refusal.rule, re.sub(r"[{}\x00-\x1f]", " ", error.refusal.detail))
    return [msgspec.json.decode(msgspec.json.encode(muster)) for muster in units.values()]


def _check(game: View, units: dict[str, Muster]) -> None:
    """The list's seat is not known yet, so refuse only what no seat could field."""
    fielded = {seat: units_of(game, seat) for seat in game.seats}
    seats = [seat for seat, count in fielded.items() if count == len(units)]
    if not seats:
        wanted = " or ".join(map(str, sorted(set(fielded.values()))))
        has = f"This list has {len(units)} Unit{'s' * (len(units) != 1)}"
        if rows := re.findall(r"row (\d+)", " ".join(units)):
            has += f" (from row {', '.join(rows[:16])})"
        fix = "give that many, under `units` or by a `unit` column"
        raise _Unreadable(f"{has}, but each player fields {wanted}; {fix}", "W2")
    for place, muster in units.items():
        answers = [mustered_unit(game, seat, muster) for seat in seats]
        refusals = [answer for answer in answers if isinstance(answer, Refusal)]
        if len(refusals) == len(seats):
            raise _Unreadable(f"{place}: {refusals[0].detail}", refusals[0].rule)


def _by_key(data: object) -> dict[str, Any]:
    """What is filled in, by keys such as `one_use` for `One use`."""
    if not isinstance(data, Mapping):
        raise _Unreadable(f"'{data!s:.80}' is neither a name nor a table; write it as one")
    found = {}
    for key, value in data.items():
        word = "_".join(re.findall(r"[^\W_]+", key.lower())) or key
        word = _SYNONYMS.get(word, word)
        if word in found:
            raise _Unreadable(f"'{word:.80}' is given twice; remove one")
        if value not in ("", None, []):
            found[word] = value
    return found


def _array(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise _Unreadable(f"Write `{key}` as an array, in square brackets")
    return value


def _document(content: Content, given: dict[str, Any]) -> dict[str, Muster]:
    if given.keys() - _REMARKS != {"units"}:
        return {"Unit 1": _unit(content, given)}
    units = {}
    for number, unit in enumerate(_array(given["units"], "units"), 1):
        with _at(place := f"Unit {number}"):
            fields = {"loadout": unit} if isinstance(unit, str) else _by_key(unit)
            units[place] = _unit(content, fields)
    return units


def _unit(content: Content, given: dict[str, Any]) -> Muster:
    if str(kind := given.get("type", _MUSTER)).lower() != _MUSTER:
        raise _Unreadable(f"This list's type is '{kind!s:.80}'; this event needs '{_MUSTER}'")
    keys = sorted(given.keys() - _REMARKS - {"type"})
    if keys == ["loadout"]:
        return _loadout(content, given["loadout"])
    if keys != ["cards"]:
        found = f"; this has {', '.join(keys):.200}" if keys else ""
        raise _Unreadable(f"Give either `cards`, a `loadout`, or `units` that have those{found}")
    cards = [
        _card(content, _by_key(card) if isinstance(card, Mapping) else {"name": card})
        for card in _array(given["cards"], "cards")
    ]
    return _holding(cards)


def _sheet(content: Content, rows: object) -> dict[str, Muster]:
    """A row with a loadout is a Unit. Cards go to the Unit named beside them, or last above."""
    ready: dict[int, Muster] = {}
    held: dict[int, list[str | PrintedCard]] = {}
    first_rows: dict[str, int] = {}
    units: list[tuple[object, int]] = []
    label = ""
    for index, row in enumerate(_array(rows, "rows")):
        number = row.get("#", index + 1) if isinstance(row, Mapping) else index + 1
        with _at(f"Row {number}"):
            cells = _by_key(row)
            if "unit" in cells and not _NAMING & _by_key(dict.fromkeys(row, True)).keys():
                cells["loadout"] = cells["unit"]
            loadout, cards = _row(content, cells)
            label = as_id(str(cells.get("unit", label)))
            if loadout:
                ready[index] = loadout
                units += [(number, index)] * _count(cells)
            elif cards:
                first = first_rows.setdefault(label, index)
                if first == index:
                    units.append((number, index))
                held.setdefault(first, []).extend(cards * _count(cells))
                _holding(held[first])
    return {
        f"Unit {place} (row {number})": ready.get(index) or _holding(held[index])
        for place, (number, index) in enumerate(units, 1)
    }


def _row(content: Content, cells: dict[str, Any]) -> tuple[Muster | None, list[str | PrintedCard]]:
    for heading in cells.keys() - _COLUMNS:
        # It may be a count, or a card, under another name.
        if str(cells[heading]).isdigit() or content.card(str(cells[heading])):
            fix = "use the headings unit, card or loadout, and count, with a row for each card"
            raise _Unreadable(f"The heading '{heading:.80}' means nothing here; {fix}")
    name = cells.get("card", cells.get("cards"))
    title = name or cells.get("loadout") or cells.get("name") or cells.get("unit")
    if as_id(str(title)) in _TOTALS - content.cards.keys() - content.loadouts.keys():
        return None, []
    if "loadout" in cells:
        if name is not None:
            raise _Unreadable("Give a Unit either a loadout or cards, not both")
        return _loadout(content, cells["loadout"]), []
    name = cells.get("name") if name is None else name
    printed = {field: cells[field] for field in _PRINTED if field in cells}
    if name is None:
        if cells.keys() <= {"#", "unit", "notes"}:
            return None, []
        raise _Unreadable("Nothing is named under a heading `card` or `loadout`; add it")
    several = not printed and not content.card(str(name))
    names = re.split(r"\s*[,;\n]\s*", str(name)) if several else [name]
    return None, [_card(content, {"name": each, **printed}) for each in names if each != ""]


def _count(cells: dict[str, Any]) -> int:
    count = re.sub(r"[.,]0{1,2}$", "", str(cells.get("count", 1)).lower().strip("x× "))
    if not re.fullmatch("[0-9]{1,2}", count):
        raise _Unreadable(f"Give the count as a whole number below 100, not '{count:.80}'")
    return int(count)


def _holding(cards: list[str | PrintedCard]) -> Muster:
    if len(cards) > MOST_CARDS:
        raise _Unreadable(f"A Unit holds at most {MOST_CARDS} cards; remove some")
    return Muster(cards=tuple(cards))


def _loadout(content: Content, reference: object) -> Muster:
    loadout = content.loadout(str(reference))
    for loadout_id, known in content.loadouts.items():
        if known is loadout:
            return Muster(loadout_id)
    fix = choose_from(f"{reference!s:.80}", content.loadouts)
    raise _Unreadable(f"No loadout is called '{reference!s:.80}'; {fix}")


def _card(content: Content, fields: dict[str, Any]) -> str | PrintedCard:
    """A pack's card if all that is said of it agrees with the pack, or else an invented one."""
    name = f"{fields.get('name', '')!s:.80}"
    if isinstance(tick := fields.get("one_use"), str):
        fields["one_use"] = _TICKS.get(tick.lower(), tick.lower())
    known, invented = content.card(name), {"type", "power", "armour"} <= fields.keys()
    if not (known or invented):
        own = ". To invent a card, give its type, power and armour" if len(fields) > 1 else ""
        raise _Unreadable(f"No card is called '{name}'; {choose_from(name, content.cards)}{own}")
    if known:
        in_pack = {field: getattr(known, field) for field in _PRINTED}
        if dealt(_printed({**in_pack, **fields, "name": known.name}), known.id) == known:
            return known.id
    if not invented:
        fix = "give only its name, or invent a card by its type, power and armour"
        raise _Unreadable(f"The values given for {name} are not those on the card; {fix}")
    return _printed(fields)


def _printed(fields: dict[str, Any]) -> PrintedCard:
    if isinstance(modifier := fields.get("modifier"), str):
        fields["modifier"] = modifier.removeprefix("+").replace("−", "-")
    try:
        return msgspec.convert(fields, PrintedCard, strict=False)
    except msgspec.ValidationError as error:
        why, _, field = str(error).partition(" - at `$.")
        why = re.sub("matching regex .*", "of plain characters", why)
        why = re.sub(r"`int`(, got .*)?", "a whole number", why).replace("`str`", "text")
        what = f"The card's {field.rstrip('`')}" if field else "The card"
        raise _Unreadable(f"{what} is not valid ({why:.200}); correct it") from None
