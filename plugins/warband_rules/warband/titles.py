"""What players call a Unit."""

from collections import Counter

from warband_core import SIDES, Side, View, as_erased, if_erased
from warband_rules.warband.cards import Content
from warband_rules.warband.state import UNNAMED, State, Unit


def short_titles(game: View) -> dict[str, str]:
    """By id: each Unit's name, numbered in the order fielded only where its side has several."""
    return _with_own_names(game, _ordinary_titles(game))


def _ordinary_titles(game: View) -> dict[str, str]:
    units = game.state(State).units.values()
    titles: dict[str, str] = {}
    for side in SIDES:
        titles |= _numbered({unit.id: _name(game, unit) for unit in units if unit.side == side})
    return titles


def titles_of(game: View, reader: Side | None = None) -> dict[str, str]:
    """For sentences: with its owner's name if both sides have one, but not for `reader`'s own."""
    titles, units = _ordinary_titles(game), game.state(State).units.values()
    names = {unit.id: _name(game, unit) for unit in units}
    fielded = {(unit.side, each[unit.id]) for unit in units for each in (names, titles)}
    for unit in units:
        called = names[unit.id], titles[unit.id]
        if unit.side != reader and any({("a", n), ("b", n)} <= fielded for n in called):
            titles[unit.id] = f"{{{unit.seat}}}'s {titles[unit.id]}"
    return _with_own_names(game, titles)


def _with_own_names(game: View, titles: dict[str, str]) -> dict[str, str]:
    """A hero goes by the name that their player gave, and by the ordinary one if that is erased."""
    for unit in game.state(State).units.values():
        if "{" in unit.name:
            titles[unit.id] = if_erased(unit.name, titles[unit.id])
    return titles


def title_of(game: View, unit: Unit, reader: Side | None = None) -> str:
    return titles_of(game, reader).get(unit.id, unit.name)


def _name(game: View, unit: Unit) -> str:
    """One that was mustered card by card goes by the loadout that they make, or its chief card."""
    if (name := as_erased(unit.name)) != UNNAMED or not unit.cards:
        return name
    if loadout := game.content(Content).loadout_of(unit.cards):
        return loadout.name
    chief = max(unit.cards, key=lambda c: (c.effect == "strike" and not c.one_use, c.power))
    return f"{chief.name} {UNNAMED}"


def _numbered(names: dict[str, str]) -> dict[str, str]:
    if len(taken := set(names.values())) == len(names):
        return names
    titles, sharing, numbers = dict(names), Counter(names.values()), Counter[str]()
    for unit_id, name in names.items():
        while sharing[name] > 1 and titles[unit_id] in taken:
            numbers[name] += 1
            titles[unit_id] = f"{name} {numbers[name]}"
    return titles
