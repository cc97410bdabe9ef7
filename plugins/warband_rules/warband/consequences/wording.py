"""A consequence in words."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from warband_core import View
from warband_rules.warband.events import ProposalClosed
from warband_rules.warband.state import Consequence, State
from warband_rules.warband.titles import owned_titles

T = TypeVar("T")

_FATES = {
    "agreed": "{} agrees.",
    "declined": "{} declines the proposal.",
    "withdrawn": "{} withdraws the proposal.",
    "lapsed": "{}'s proposal lapses: play has gone on.",
}


def in_words(game: View, consequence: Consequence) -> str:
    """All that it would do to the board as it stands."""
    return "; ".join(_clauses(game, consequence)) + "."


def _clauses(game: View, consequence: Consequence) -> Iterator[str]:
    units, titles = game.state(State).units, owned_titles(game)

    def do(verb: str, ids: list[str]) -> str:
        *others, last = (titles[each] for each in ids)
        return f"{', '.join(others)} and {last} {verb}" if others else f"{last} {verb}s"

    for zone, ids in _alike(consequence.move):
        yield f"{do('move', ids)} to {zone.upper()}"
    for verb, amounts in (("lose", consequence.lose), ("gain", consequence.gain)):
        for amount, ids in _alike(amounts):
            yield f"{do(verb, ids)} {amount} POWER{' each' * (len(ids) > 1)}"
    if felled := [key for key, amount in consequence.lose.items() if amount >= units[key].power]:
        yield f"{do('fall', felled)}, incapacitated"
    if (unit := consequence.arrive) and unit.zone and unit.lane:
        who = f"{unit.name} (POWER {unit.power}, ARMOUR {unit.armour})"
        yield f"{who} arrives for {{{unit.seat}}} in {unit.zone.upper()}, {unit.lane.upper()}"


def _alike(changes: Mapping[str, T]) -> list[tuple[T, list[str]]]:
    kinds = dict.fromkeys(changes.values())
    return [(kind, [key for key, each in changes.items() if each == kind]) for kind in kinds]


def closing(event: ProposalClosed) -> str:
    return _FATES[event.fate].format(f"{{{event.seat}}}")
