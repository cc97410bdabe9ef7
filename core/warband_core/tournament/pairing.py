"""Proposing a round: asking its system for pairs, and giving them tables.

An audit does all of this again, table numbers included, so it is part of the log's format.
"""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from unicodedata import ucd_3_2_0

from msgspec.structs import replace

from warband_core.errors import Illegal, PluginFailed
from warband_core.rules.interface.tournaments import Entrant, Field, Pair, PairingSystem, Tiebreak
from warband_core.rules.loading import contributions
from warband_core.rules.loading.contributions import Contribution
from warband_core.tournament.draws.hashed_random import random_for
from warband_core.tournament.lineups import Pairs, chosen_for_next, laid_out, pins_of
from warband_core.tournament.parts import Methods, Seating
from warband_core.tournament.records import as_if_played, cut_rounds, entrants, to_be_paired
from warband_core.tournament.referee.hard_rules import check_everyone_plays_once
from warband_core.tournament.standings import standings
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


def draw_round(tournament: Tournament, state: State, secret: str) -> tuple[Seating, ...]:
    """The round after `state`, from its secret. The host and an audit both come through here."""
    number, seed = len(state.rounds) + 1, secret
    if state.lots:
        lots = state.lots.opening(number, secret, cut=state.cut is not None)
        state, seed = replace(state, lots=lots), lots.seed(number)
    return seat(state, _propose_pairs(tournament, as_if_played(state), seed), in_order=False)


def methods_of(tournament: Tournament, state: State) -> Methods:
    """The installed versions of all that the round after `state` is drawn by."""
    offered = contributions.tiebreaks(tournament.catalogue)
    used = [contributions.pick(offered, name) for name in (() if state.cut else state.tiebreaks)]
    return Methods(_version(_system(tournament, state)), tuple(map(_version, used)))


def clubs_of(tournament: Tournament, state: State) -> dict[str, str | None]:
    """Of those to be paired. Pythons differ in the case of newer letters, so those keep theirs."""

    def club_of(player: str) -> str | None:
        club = tournament.log.text(state.players[player].person.club) or ""
        return "".join(c if ucd_3_2_0.category(c) == "Cn" else c.casefold() for c in club) or None

    # A team has the club that all its players share.
    clubs = {name: {*map(club_of, state.members(name))} for name in to_be_paired(state)}
    return {name: each.pop() if len(each) == 1 else None for name, each in clubs.items()}


def parts_clubs(state: State) -> bool:
    """Whether the organiser wants clubmates apart in the round after `state`."""
    return not state.cut and len(state.rounds) < (state.settings.clubs_apart or 0)


def _version(offered: Contribution[PairingSystem] | Contribution[Tiebreak]) -> str | None:
    version = offered.it.reproducible
    return None if version is None else f"{offered.plugin}/{version}"


def _system(tournament: Tournament, state: State) -> Contribution[PairingSystem]:
    name = state.cut.system if state.cut else tournament.setup.system
    offered = contributions.pick(contributions.pairing_systems(tournament.catalogue), name)
    if state.cut and not offered.it.cut:
        raise PluginFailed(offered.plugin, "does not pair a cut")
    return offered


def _best_first(tournament: Tournament, state: State) -> list[Entrant]:
    if state.cut:
        return list(map(entrants(state).__getitem__, state.cut.seeds))
    ranked = [row.entrant for row in standings(state, tournament.setup, tournament.catalogue)]
    # By points, as the hard rules go: the standings put a newcomer below even negative points.
    return sorted(ranked, key=lambda each: -each.points)


def _propose_pairs(tournament: Tournament, state: State, seed: str) -> list[Pair]:
    offered, clubs = _system(tournament, state), clubs_of(tournament, state)
    players = (player for player in _best_first(tournament, state) if player.id in clubs)
    field = Field(
        round=len(cut_rounds(state) if state.cut else state.rounds) + 1,
        players=tuple(dataclasses.replace(player, club=clubs[player.id]) for player in players),
        seeds=state.cut.seeds if state.cut else (),
        random=random_for(offered.it, seed),
        clubs_apart=parts_clubs(state),
    )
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
        pins = [pin for p in pair if pair[1] for pin in pins_of(state, p)]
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
    return next_tables(state, {number: pairs[index] for index, number in numbers.items()})


def next_tables(state: State, pairs: Pairs) -> tuple[Seating, ...]:
    return laid_out(state, {n: pairs[n] for n in sorted(pairs)}, chosen_for_next(state))


def with_pins(state: State, swapped: Pairs) -> tuple[Seating, ...]:
    """After a swap: a pair with a pinned player changes tables with whoever has theirs."""
    pairs = dict(swapped)
    for pair in [pair for pair in pairs.values() if pair[1]]:
        pins = [pin for entrant in pair for pin in pins_of(state, entrant)]
        if pins and (now := next(n for n in pairs if pairs[n] == pair)) not in pins:
            if displaced := pairs.get(pins[0]):
                pairs[now] = displaced
            else:
                del pairs[now]
            pairs[pins[0]] = pair
    return next_tables(state, pairs)


def _used(state: State, pairs: Sequence[Pair]) -> list[set[int]]:
    used: dict[str | None, set[int]] = {player: set() for pair in pairs for player in pair}
    for round_ in state.rounds:
        for table in round_.tables.values():
            for player in () if table.is_bye else table.entrants:
                used.setdefault(player, set()).add(table.pairing)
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
