"""Folding what happens to players: their details, lists, scores and removal."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from warband_core.tournament.folding.teams import (
    places_in_teams,
    rejoined,
    without_removed,
)
from warband_core.tournament.parts import Person
from warband_core.tournament.state import (
    Removed,
    State,
)


def with_player(state: State, player: str, **changes: Any) -> State:
    if player in state.teams:
        return replace(state, teams=state.teams | {player: replace(state.teams[player], **changes)})
    changed = replace(state.players[player], **changes)
    return replace(state, players=state.players | {player: changed})


def charged(state: State, who: str) -> str:
    """Those who play together have one record, which is their team's."""
    return (state.team_of(who) or who) if state.boards == 1 else who


def scored(state: State, player: str, category: str, points: float | None) -> State:
    given = state.scores.get(player, {}) | {category: points}
    own = {name: score for name, score in given.items() if score is not None}
    return replace(state, scores={p: s for p, s in (state.scores | {player: own}).items() if s})


def edited(state: State, persons: Sequence[Person]) -> State:
    players = dict(state.players)
    for person in persons:
        player = players[person.player]
        names = (*player.earlier_names, player.person.name)
        players[person.player] = replace(player, person=person, earlier_names=names)
    return replace(state, players=players)


def without_players(state: State, names: Sequence[str]) -> State:
    players, penalties, removed = dict(state.players), dict(state.penalties), dict(state.removed)
    places = places_in_teams(state)
    for name in names:
        theirs = {seq: penalties.pop(seq) for seq, p in [*penalties.items()] if p.player == name}
        removed[name] = Removed(players.pop(name), theirs, places.get(name))
    drafted = state.draft and any(map(state.draft.table_of, removed))
    draft = None if drafted else state.draft
    state = replace(state, players=players, penalties=penalties, removed=removed, draft=draft)
    return without_removed(state)


def reinstated(state: State, names: Sequence[str]) -> State:
    players, penalties, removed = dict(state.players), dict(state.penalties), dict(state.removed)
    for name in names:
        back = removed.pop(name)
        players[name] = back.player
        penalties |= back.penalties
    players = {name: players[name] for name in sorted(players, key=lambda name: int(name[1:]))}
    places = [(place, name) for name in names if (place := state.removed[name].team)]
    return rejoined(replace(state, players=players, penalties=penalties, removed=removed), places)


def open_lists(state: State, players: Iterable[str]) -> State:
    """Only the revision in force: earlier ones stay sealed."""
    latest = {lists[-1].sealed for player in players if (lists := state.players[player].lists)}
    return replace(state, opened_lists=state.opened_lists | latest)
