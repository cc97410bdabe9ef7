"""What players call a Unit."""

from collections import Counter

from warband_core import View
from warband_rules.warband.state import State, Unit


def titles_of(game: View) -> dict[str, str]:
    """By id: each Unit's name, numbered in the order fielded only where several share it."""
    titles = {unit.id: unit.name for unit in game.state(State).units.values()}
    if len(taken := set(titles.values())) == len(titles):
        return titles
    sharing, numbers = Counter(titles.values()), Counter[str]()
    for unit_id, name in titles.items():
        while sharing[name] > 1 and titles[unit_id] in taken:
            numbers[name] += 1
            titles[unit_id] = f"{name} {numbers[name]}"
    return titles


def title_of(game: View, unit: Unit) -> str:
    return titles_of(game).get(unit.id, unit.name)
