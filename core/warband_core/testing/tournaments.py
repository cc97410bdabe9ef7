"""Pairing systems and tiebreaks, tried in made-up tournaments."""

import dataclasses
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Literal

from warband_core.rules.calling.type_check import fit_for
from warband_core.rules.interface.messages import SIDES
from warband_core.rules.interface.tournaments import (
    Entrant,
    Field,
    Measure,
    Meeting,
    Pair,
    PairingSystem,
    Ranking,
    Tiebreak,
)
from warband_core.testing.faults import PluginFault
from warband_core.tournament.draws.hashed_random import random_for

Entrants = dict[str, Entrant]
_RESULTS: tuple[Literal["loss", "draw", "win"], ...] = ("loss", "draw", "win")
_POINTS = (Fraction(0), Fraction(1), Fraction(3))


def check_pairing(plugin: str, system: PairingSystem, seed: int) -> str:
    rounds = len(trial_rounds(plugin, system, seed))
    if not rounds:
        raise PluginFault(plugin, "pairing", f"has a pairing system '{system.id}' with no rounds")
    return f"Pairing system '{system.id}': {rounds} rounds of 2 to {max(_sizes(system))} players."


def _sizes(system: PairingSystem) -> Sequence[int]:
    return (2, 4, 8, 16) if system.cut else range(2, 10)


def trial_rounds(plugin: str, system: PairingSystem, seed: int) -> list[list[Pair]]:
    random, rounds = Random(seed), []
    for size in _sizes(system):
        entrants = _entrants(size)
        seeds = tuple(entrants) if system.cut else ()
        for number in range(1, system.rounds(size) + 1):
            players = tuple(sorted(entrants.values(), key=lambda entrant: -entrant.points))
            chances = (random_for(system, f"{seed} {size} {number}") for _ in range(2))
            field, again = (Field(number, players, seeds, chance) for chance in chances)
            pairs = list(system.pair(field))
            if wrong := _mispaired(system, field, pairs, list(system.pair(again))):
                fault = f"has a pairing system '{system.id}' that {wrong}"
                cause = f"In round {number} of {size} players it gave {pairs}"
                raise PluginFault(plugin, "pairing", fault, cause)
            entrants = _after(entrants, pairs, number, random, system.cut)
            rounds.append(pairs)
    return rounds


def check_tiebreak(plugin: str, tiebreak: Tiebreak, seed: int) -> str:
    measured = len(trial_values(plugin, tiebreak, seed))
    return f"Tiebreak '{tiebreak.id}': {measured} records, with byes, draws and none played."


def trial_values(plugin: str, tiebreak: Tiebreak, seed: int) -> list[Fraction]:
    values = []
    for entrants in _records(Random(seed)):
        ranking = Ranking(entrants, _POINTS[-1])
        for entrant in entrants.values():
            tied = [other for other in entrants.values() if other.points == entrant.points]
            once, twice = (tiebreak.measure(ranking, entrant, tied) for _ in range(2))
            if not fit_for(Measure)(once) or once != twice:
                fault = f"has a tiebreak '{tiebreak.id}' that must give one Measure of a Fraction"
                raise PluginFault(plugin, "tiebreak", fault, f"First: {once}\nThen:  {twice}")
            values.append(once.value)
    return values


def _mispaired(system: PairingSystem, field: Field, pairs: list[Pair], again: list[Pair]) -> str:
    met = {player.id: player.met for player in field.players}
    if sorted(player for pair in pairs for player in pair if player) != sorted(met):
        return "does not pair every player exactly once"
    if pairs != again:
        return "pairs by chance; use only `field.random`"
    if "one-bye" in system.keeps and sum(second is None for _, second in pairs) > 1:
        return "gives more than one bye"
    rematch = any(second in met[first] for first, second in pairs)
    if "no-rematch" in system.keeps and rematch and field.can_pair():
        return "makes an avoidable rematch"
    return ""


def _entrants(size: int) -> Entrants:
    return {f"p{number}": Entrant(f"p{number}") for number in range(1, size + 1)}


def _records(random: Random) -> Iterator[Entrants]:
    for size in range(2, 8):
        entrants = _entrants(size)
        for number in range(1, 5):
            yield entrants
            order = random.sample(list(entrants), size)
            pairs = list(zip(order[::2], [*order[1::2], None], strict=False))
            entrants = _after(entrants, pairs, number, random, cut=False)


def _after(
    entrants: Entrants, pairs: Sequence[Pair], number: int, random: Random, cut: bool
) -> Entrants:
    after = dict(entrants)
    for table, pair in enumerate(pairs, 1):
        first = 2 if pair[1] is None else random.choice((0, 2) if cut else (0, 1, 2))
        for side, player, opponent, score in zip(
            SIDES, pair, pair[::-1], (first, 2 - first), strict=True
        ):
            if player and cut and not score:
                del after[player]
            elif player:
                meeting = Meeting(
                    number, table, opponent, "played" if opponent else "bye", _RESULTS[score],
                    _POINTS[score], score, 2 - score, side if opponent else None, False,
                )  # fmt: skip
                was, points = after[player], after[player].points + meeting.points
                after[player] = dataclasses.replace(
                    was, meetings=(*was.meetings, meeting), earned=points, points=points
                )
    return after
