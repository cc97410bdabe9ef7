"""What players call a Unit."""

from collections import Counter
from functools import lru_cache

from warband_core import SIDES, Side, View, as_erased, if_erased
from warband_rules.warband.cards import Card, Content, LoadoutNames, in_order, loadout_names
from warband_rules.warband.state import UNNAMED, State, Unit

Roster = tuple[tuple[str, Side, str, str, str], ...]
"""Each Unit's id, side, seat, name as it is stored, and ordinary name."""


def short_titles(game: View) -> dict[str, str]:
    """By id: each Unit's name, numbered in the order fielded only where its side has several."""
    roster = _roster(game)
    return _with_own_names(roster, _ordinary_titles(roster))


def titles_of(game: View, reader: Side | None = None) -> dict[str, str]:
    """For sentences: with its owner's name if both sides have one, but not for `reader`'s own."""
    return _titles(_roster(game), reader).copy()


def _roster(game: View) -> Roster:
    units = game.state(State).units.values()
    fielded = [(u.id, u.side, u.seat, u.name, tuple(u.cards)) for u in units]
    return _roster_of(tuple(fielded), loadout_names(game.content(Content)))


@lru_cache(maxsize=512)
def _roster_of(
    fielded: tuple[tuple[str, Side, str, str, tuple[Card, ...]], ...], loadouts: LoadoutNames
) -> Roster:
    by_cards = dict(loadouts)
    return tuple(
        (unit, side, seat, stored, _name(stored, cards, by_cards))
        for unit, side, seat, stored, cards in fielded
    )


def _ordinary_titles(roster: Roster) -> dict[str, str]:
    titles: dict[str, str] = {}
    for wanted in SIDES:
        titles |= _numbered({unit: name for unit, side, _, _, name in roster if side == wanted})
    return titles


@lru_cache(maxsize=512)  # Every sentence needs them, and they change only when a Unit is fielded.
def _titles(roster: Roster, reader: Side | None) -> dict[str, str]:
    titles = _ordinary_titles(roster)
    fielded = {(side, each) for unit, side, _, _, name in roster for each in (name, titles[unit])}
    for unit, side, seat, _, name in roster:
        if side != reader and any({("a", n), ("b", n)} <= fielded for n in (name, titles[unit])):
            titles[unit] = f"{{{seat}}}'s {titles[unit]}"
    return _with_own_names(roster, titles)


def _with_own_names(roster: Roster, titles: dict[str, str]) -> dict[str, str]:
    """A hero goes by the name that their player gave, and by the ordinary one if that is erased."""
    for unit, _, _, stored, _ in roster:
        if "{" in stored:
            titles[unit] = if_erased(stored, titles[unit])
    return titles


def title_of(game: View, unit: Unit, reader: Side | None = None) -> str:
    return titles_of(game, reader).get(unit.id, unit.name)


def _name(stored: str, cards: tuple[Card, ...], loadouts: dict[tuple[Card, ...], str]) -> str:
    """One that was mustered card by card goes by the loadout that they make, or its chief card."""
    if (name := as_erased(stored)) != UNNAMED or not cards:
        return name
    if loadout := loadouts.get(in_order(cards)):
        return loadout
    chief = max(cards, key=lambda c: (c.effect == "strike" and not c.one_use, c.power))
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


def owned_titles(game: View) -> dict[str, str]:
    """Always with the owner, since whose Unit it is decides whether to agree."""
    units = game.state(State).units
    return {key: f"{{{units[key].seat}}}'s {title}" for key, title in short_titles(game).items()}
