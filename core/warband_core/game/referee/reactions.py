"""What follows from an action's events."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from warband_core.errors import PluginFailed
from warband_core.game.referee.chance import Chance
from warband_core.game.referee.dice import is_due, throw_or_draw
from warband_core.game.state.game import States
from warband_core.game.state.progress import STEPS, advance
from warband_core.rules.calling.implementation import Implementation
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.decks import decks_in
from warband_core.rules.interface.events import Conceded, Ended, Result
from warband_core.rules.interface.messages import (
    Event,
    Events,
    Secret,
    other_side,
    side_of,
    unwrapped,
)
from warband_core.rules.interface.view import Progress, Terms, View

MOST_REACTIONS = 1000
_FOR_CORE = frozenset((Secret, *STEPS))
"""Events that core must unwrap or fold. Most are only for the plugins."""


class EndlessReaction(PluginFailed):
    """A plugin went on reacting past the limit for one entry."""


class Transition(Struct, frozen=True):
    """An entry's events, and where they leave the game."""

    events: tuple[Event | Secret, ...]
    progress: Progress
    states: States


def with_reactions(
    ruleset: Ruleset,
    terms: Terms,
    progress: Progress,
    states: States,
    caused: Events,
    chance: Chance,
) -> Transition:
    """All of an entry's events: those `caused`, what follows, and the proof of any chance."""
    reacted = _reacted(ruleset, terms, progress, states, caused, chance)
    return _extended(ruleset, reacted, proof) if (proof := chance.proof()) else reacted


def _reacted(
    ruleset: Ruleset,
    terms: Terms,
    progress: Progress,
    states: States,
    caused: Events,
    chance: Chance,
) -> Transition:
    """Ask one plugin at a time, fold the first answer and start again, until all are silent.

    Were two plugins to answer from the same state, both could kill one Unit.
    """
    told: tuple[Event | Secret, ...] = ()
    events: tuple[Event, ...] = ()
    seen: dict[Implementation, int] = {}
    answerers: list[str] = []
    answer, before = caused, progress
    while len(answerers) <= MOST_REACTIONS:
        fresh: Any = tuple(answer)
        advanced = progress
        if not _FOR_CORE.isdisjoint(map(type, fresh)):
            advanced = advance(progress, fresh := tuple(unwrapped(answer)))
        if advanced.result:
            return _concluded(ruleset, terms, Transition(told, progress, states), answer)
        told, events = told + tuple(answer), events + fresh
        progress, states = advanced, ruleset.evolve(states, fresh)
        if progress.rolls and is_due(progress, set(map(type, events)), bool(before.rolls)):
            answer = throw_or_draw(progress, decks_in(states), chance)
            continue
        game = View(terms, progress, states)
        for reactor in ruleset.reactors:
            if unseen := events[seen[reactor] :] if reactor in seen else events:
                seen[reactor] = len(events)
                if answer := ruleset.react(reactor, game, unseen):
                    answerers.append(reactor.plugin)
                    break
        else:
            transition = Transition(told, progress, states)
            if progress.conceded and (forfeit := _forfeit(ruleset, game, events)):
                return _concluded(ruleset, terms, transition, forfeit)
            return transition
    # The last to answer may only be keeping up with the one that never stops.
    name = max((reactor.plugin for reactor in ruleset.reactors), key=answerers.count)
    raise EndlessReaction(
        name, f"was still reacting after {MOST_REACTIONS} reactions to one action"
    )


def _concluded(ruleset: Ruleset, terms: Terms, so_far: Transition, ending: Events) -> Transition:
    """Add each plugin's last word, just before the `Ended` that is among `ending`."""
    at, ended = [(n, event) for n, event in enumerate(ending) if isinstance(event, Ended)][-1]
    so_far = _extended(ruleset, so_far, ending[:at])
    for concluder in ruleset.concluders:
        game = View(terms, so_far.progress, so_far.states)
        for event in ruleset.conclude(concluder, game, ended.result):
            if isinstance(event, Ended):
                ended = event
            else:
                so_far = _extended(ruleset, so_far, [event])
    return _extended(ruleset, so_far, [ended, *ending[at + 1 :]])


def _extended(ruleset: Ruleset, so_far: Transition, more: Events) -> Transition:
    if not more:
        return so_far
    fresh = unwrapped(more)
    states = ruleset.evolve(so_far.states, fresh)
    return Transition((*so_far.events, *more), advance(so_far.progress, fresh), states)


def _forfeit(ruleset: Ruleset, game: View, events: Sequence[Event]) -> tuple[Event, ...]:
    """A side whose seats have all conceded loses, whatever the plugins make of it."""
    if events and isinstance(events[0], Conceded):
        side = side_of(events[0].seat)
        if set(game.seats_of(side)) <= set(game.conceded):
            return (Ended(Result(other_side(side), "concession", ruleset.score(game))),)
    return ()
