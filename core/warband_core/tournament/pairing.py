"""Proposing a round: asking its system for pairs, and giving them tables."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from random import Random

from warband_core.errors import Illegal, PluginFailed
from warband_core.rules.interface.tournaments import Field, Pair
from warband_core.rules.loading import contributions
from warband_core.tournament.actions import Seating
from warband_core.tournament.records import cut_rounds, to_be_paired
from warband_core.tournament.referee.hard_rules import check_everyone_plays_once
from warband_core.tournament.standings import standings
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


def propose_pairs(tournament: Tournament, random: Random) -> list[Pair]:
    state, setup = tournament.state, tournament.setup
    due = set(to_be_paired(state))
    ranked = [row.entrant for row in standings(state, setup, tournament.catalogue)]
    # By points, as the hard rules go: the standings put a newcomer below even negative points.
    players = sorted((each for each in ranked if each.id in due), key=lambda each: -each.points)
    if state.cut:
        players.sort(key=lambda entrant, seeds=state.cut.seeds: seeds.index(entrant.id))  # type: ignore[misc]
    clubs = {p: tournament.log.text(state.players[p].person.club) or "" for p in due}
    field = Field(
        round=len(cut_rounds(state) if state.cut else state.rounds) + 1,
        players=tuple(dataclasses.replace(p, club=clubs[p.id].casefold() or None) for p in players),
        seeds=state.cut.seeds if state.cut else (),
        random=random,
    )
    name = state.cut.system if state.cut else setup.system
    offered = contributions.pick(contributions.pairing_systems(tournament.catalogue), name)
    with offered.blamed() as system:
        pairs = [(str(a), None if b is None else str(b)) for a, b in system.pair(field)]
    try:
        check_everyone_plays_once(state, pairs)
    except Illegal:
        raise PluginFailed(offered.plugin, "did not pair every player exactly once") from None
    return pairs


def seat(state: State, pairs: Sequence[Pair], in_order: bool) -> tuple[Seating, ...]:
    """Give pairs their tables, pins first. Unless `in_order`, repeats are avoided."""
    numbers: dict[int, int] = {}
    for index, pair in enumerate(pairs):
        pins = [state.players[p].pinned for p in pair if p and pair[1]]
        if pin := next((pin for pin in pins if pin and pin not in numbers.values()), None):
            numbers[index] = pin
    waiting = [index for index in range(len(pairs)) if index not in numbers]
    taken = set(numbers.values())
    free = list(itertools.islice((n for n in itertools.count(1) if n not in taken), len(waiting)))
    numbers |= zip(waiting, free, strict=True)
    if not in_order and not state.cut:
        _avoid_repeats(
            numbers, [index for index in waiting if pairs[index][1]], _used(state, pairs)
        )
    return tuple(Seating(numbers[i], pairs[i]) for i in sorted(numbers, key=numbers.__getitem__))


def with_pins(state: State, tables: Sequence[Seating]) -> tuple[Seating, ...]:
    """After a swap: a pair with a pinned player changes tables with whoever has theirs."""
    pairs = {table.table: table.players for table in tables}
    for pair in [pair for pair in pairs.values() if pair[1]]:
        pins = [pin for player in pair if player and (pin := state.players[player].pinned)]
        if pins and (now := next(n for n in pairs if pairs[n] == pair)) not in pins:
            if displaced := pairs.get(pins[0]):
                pairs[now] = displaced
            else:
                del pairs[now]
            pairs[pins[0]] = pair
    return tuple(Seating(number, pairs[number]) for number in sorted(pairs))


def _used(state: State, pairs: Sequence[Pair]) -> list[set[int]]:
    used: dict[str | None, set[int]] = {player: set() for pair in pairs for player in pair}
    for round_ in state.rounds:
        for table in round_.tables.values():
            for player in () if table.is_bye else table.seated:
                used.setdefault(player, set()).add(table.number)
    return [used[first] | used[second] for first, second in pairs]


def _avoid_repeats(numbers: dict[int, int], movable: list[int], used: Sequence[set[int]]) -> None:
    """Give a pair another table, moving others on in turn if need be (an augmenting path)."""
    place = {index: position for position, index in enumerate(movable)}
    tables = [numbers[index] for index in movable]
    holder = {numbers[i]: i for i in movable if numbers[i] not in used[i]}
    for index in movable:
        if numbers[index] in used[index]:
            _find_table(index, place, tables, holder, used, set())
    settled = {index: table for table, index in holder.items()}
    spare = (table for table in tables if table not in holder)
    numbers |= {index: settled.get(index) or next(spare) for index in movable}


def _find_table(
    index: int,
    place: Mapping[int, int],
    tables: Sequence[int],
    holder: dict[int, int],
    used: Sequence[set[int]],
    tried: set[int],
) -> bool:
    # Only nearby tables, so that the leaders stay at the top ones and the search stays short.
    nearby = range(max(0, place[index] - 8), min(len(tables), place[index] + 9))
    by_nearness = [tables[n] for n in sorted(nearby, key=lambda n: abs(n - place[index]))]
    for table in sorted(by_nearness, key=holder.__contains__):
        if table not in used[index] and table not in tried and len(tried) < 64:
            tried.add(table)
            if table not in holder or _find_table(
                holder[table], place, tables, holder, used, tried
            ):
                holder[table] = index
                return True
    return False
