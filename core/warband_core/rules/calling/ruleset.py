"""The typed facade over one composition's hooks. Whatever goes wrong names its plugin."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any

from warband_core.errors import PluginFailed, blaming
from warband_core.rules.calling.event_check import DeclaredEvents
from warband_core.rules.calling.implementation import Implementation
from warband_core.rules.calling.wiring import Wiring, misfit
from warband_core.rules.interface import hooks
from warband_core.rules.interface.answers import (
    Explanation,
    InHand,
    ListReading,
    Mistake,
    Offer,
    Proposal,
    Refusal,
)
from warband_core.rules.interface.decks import DECK_EVENTS, Decks, decks_after, decks_in
from warband_core.rules.interface.events import STAGE_EVENTS, Ended, Result
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.interrupts import Answer
from warband_core.rules.interface.messages import Action, Event, Events, Side, tag_of
from warband_core.rules.interface.rulebook import Gallery
from warband_core.rules.interface.scene import Scene
from warband_core.rules.interface.view import View
from warband_core.rules.loading.catalogue import Plugin
from warband_core.rules.loading.compose import STAGES, provider


class Ruleset:
    """The plugins that a game runs, composed: a method for each question that core asks them."""

    def __init__(self, plugins: tuple[Plugin, ...]) -> None:
        _check_types_apart(plugins)
        self.plugins = plugins
        heavy = {plugin for plugin in plugins if plugin.manifest.heavy}
        self.heavy = bool(heavy)
        only_deploys = {provider(plugins, "deployment")} - {provider(plugins, "combat")}
        self.heavy_in_battle = bool(heavy - only_deploys)
        self.actions = {tag_of(kind): kind for kind in _actions_in_play(plugins)}
        self.events = {tag_of(kind): kind for p in plugins for kind in p.manifest.events}
        self._declared = DeclaredEvents(self.events.values()).checked
        self._wiring = Wiring(plugins)
        self.published: Mapping[str, Any] = {
            hook: functools.partial(self._ask_published, hook)
            for hook in self._wiring.implementations
            if not hasattr(hooks, hook)
        }
        self.reactors = self._implementing("react")
        self.concluders = self._implementing("conclude")
        self._checkers = self._implementing("check")[::-1]
        self._deciders = self._implementing("decide")
        state_types = {plugin.name: plugin.manifest.state for plugin in plugins}
        self._evolvers: list[tuple[type, Implementation]] = []
        for each in self._implementing("evolve"):
            if (kind := state_types[each.plugin]) is None:
                fault = "implements `evolve`, so its manifest must name its state"
                raise misfit(each.plugin, fault)
            self._evolvers.append((kind, each))
        self.first_states: Mapping[type, Any] = {
            kind: kind() for kind in state_types.values() if kind
        }

    # Every action takes the next four, so they call pluggy themselves, without `ask`.

    def check(
        self, game: View, seat: str, action: Action, has_narration: bool, has_reason: bool
    ) -> Refusal | None:
        try:
            for each in self._checkers:
                refusals: list[Refusal] = each.call(
                    game=game,
                    seat=seat,
                    action=action,
                    has_narration=has_narration,
                    has_reason=has_reason,
                )
                if refusals:
                    return each.fitting(refusals)[0]
        except BaseException as error:
            each.blame(error)
        return None

    def decide(self, game: View, seat: str, action: Action) -> Events:
        try:
            for each in self._deciders:
                if answers := each.call(game=game, seat=seat, action=action):
                    return self._declared(each.plugin, answers[0], game.seats)
        except BaseException as error:
            each.blame(error)
        tag = tag_of(type(action))
        raise PluginFailed(tag.partition(".")[0], f"decided nothing for its action '{tag}'")

    def react(self, reactor: Implementation, game: View, events: Sequence[Event]) -> Events:
        try:
            for answer in reactor.call(game=game, events=events):
                if reaction := self._declared(reactor.plugin, answer, game.seats):
                    return reaction
        except BaseException as error:
            reactor.blame(error)
        return ()

    def evolve(self, states: Mapping[type, Any], events: Sequence[Event]) -> Mapping[type, Any]:
        evolved = {**states}
        if not DECK_EVENTS.isdisjoint(map(type, events)):
            evolved[Decks] = decks_after(decks_in(states), events)
        try:
            for kind, each in self._evolvers:
                for state in each.call(state=states[kind], events=events):
                    if type(state) is not kind:
                        fault = f"must answer `evolve` with a {kind.__name__}"
                        raise PluginFailed(each.plugin, fault)
                    evolved[kind] = state
        except BaseException as error:
            each.blame(error)
        return evolved

    def conclude(self, concluder: Implementation, game: View, result: Result) -> Events:
        for answer in concluder.ask_unchecked({"game": game, "result": result}):
            with blaming(concluder.plugin, "`conclude`"):
                events = self._declared(concluder.plugin, answer, game.seats)
            for kind in map(type, events):
                if kind in STAGE_EVENTS and kind is not Ended:
                    fault = f"gave a {kind.__name__} in `conclude`, which nobody could answer"
                    raise PluginFailed(concluder.plugin, fault)
            return events
        return ()

    def review_content(self, game: View) -> list[tuple[str, Mistake]]:
        answers = self._ask_each("review_content", game=game)
        return [(name, mistake) for name, mistakes in answers for mistake in mistakes]

    def galleries(self, game: View, plugin: str) -> list[Gallery]:
        own = [each for each in self._implementing("galleries") if each.plugin == plugin]
        return [gallery for each in own for gallery in chain(*each.ask({"game": game}))]

    def check_setup(self, game: View) -> Refusal | None:
        return self._ask_first("check_setup", game=game)

    @property
    def interrupts(self) -> bool:
        """Whether any plugin has a part in holding actions."""
        answers = any(issubclass(kind, Answer) for kind in self.actions.values())
        return answers or any(map(self._implementing, ("interrupt", "question")))

    @property
    def reads_lists(self) -> bool:
        return bool(self._implementing("read_list"))

    def read_list(
        self, game: View, data: Mapping[str, Any], lines: Sequence[str]
    ) -> Sequence[Mapping[str, Any]] | ListReading | Refusal | None:
        try:
            return self._ask_first("read_list", game=game, data=data, lines=lines)
        except PluginFailed as failure:
            # A hook that takes no `lines` need not expect text that is no table.
            readers = {e.plugin for e in self._implementing("read_list") if "lines" in e.takes}
            if data or not lines or failure.plugin in readers:
                raise
            return ()

    def show_list(self, game: View, actions: Sequence[Action]) -> Face | None:
        return self._ask_first("show_list", game=game, actions=actions)

    def offers(self, game: View, seat: str) -> list[Offer]:
        answers = list(self._ask_each("offers", game=game, seat=seat))
        for name, offers in answers:
            for kind in {type(offer.action) for offer in offers}:
                if self.actions.get(tag_of(kind)) is not kind:
                    fault = f"offered a {kind.__name__}, which is no action of this game's plugins"
                    raise PluginFailed(name, fault)
        return [offer for _, offers in reversed(answers) for offer in offers]

    def hand(self, game: View, seat: str) -> list[InHand]:
        answers = list(self._ask_each("hand", game=game, seat=seat))
        return [held for _, hand in reversed(answers) for held in hand]

    def prompt(self, game: View, seat: str) -> str:
        return self._ask_first("prompt", game=game, seat=seat) or ""

    def preview(self, game: View, seat: str, action: Action) -> str:
        return self._ask_first("preview", game=game, seat=seat, action=action) or ""

    def proposal(self, game: View) -> Proposal | None:
        return self._ask_first("proposal", game=game)

    def waiting_for(self, game: View) -> Collection[str]:
        seats = {seat for _, seats in self._ask_each("waiting_for", game=game) for seat in seats}
        explicit = {each.plugin for each in self._implementing("waiting_for")}
        for each in self._implementing("offers"):
            if each.plugin not in explicit:
                seats.update(seat for seat in game.seats if self._has_offer(each, game, seat))
        return seats

    def _has_offer(self, offerer: Implementation, game: View, seat: str) -> bool:
        """One that no other plugin refuses. Its own `check` may need the seat's secrets."""
        others = [checker for checker in self._checkers if checker.plugin != offerer.plugin]
        asked = {"game": game, "seat": seat, "has_reason": False}
        for offer in chain(*offerer.ask(asked)):
            offered = asked | {"action": offer.action, "has_narration": offer.needs_narration}
            if not any(checker.ask(offered) for checker in others):
                return True
        return False

    def score(self, game: View) -> dict[Side, int]:
        return next((score for _, score in self._ask_each("score", game=game)), {"a": 0, "b": 0})

    @property
    def appraises(self) -> bool:
        return bool(self._implementing("appraise"))

    def appraise(self, game: View, side: Side) -> float:
        return float(sum(worth for _, worth in self._ask_each("appraise", game=game, side=side)))

    def guess(self, game: View, random: Random) -> list[Event]:
        answers = self._ask_each("guess", game=game, random=random)
        return [event for _, events in answers for event in events]

    def traits(self, game: View, side: Side) -> dict[str, Sequence[str]]:
        answers = self._ask_each("traits", game=game, side=side)
        return {kind: values for _, traits in answers for kind, values in traits.items()}

    def describe(self, game: View, event: Event, before: Callable[[], View]) -> str | None:
        return self._ask_first("describe", game=game, event=event, before=before)

    def explain(self, game: View, result: Result) -> Explanation:
        answers = [answer for _, answer in self._ask_each("explain", game=game, result=result)]
        return Explanation(
            next((answer.why for answer in answers if answer.why), ""),
            next((answer.counts for answer in answers if answer.counts), ""),
        )

    def announce(self, game: View) -> list[str]:
        answers = () if game.result else self._ask_each("announce", game=game)
        return [sentence for _, sentences in answers for sentence in sentences]

    def scene(self, game: View) -> list[Scene]:
        return [scene for _, scenes in self._ask_each("scene", game=game) for scene in scenes]

    def _implementing(self, hook: str) -> Sequence[Implementation]:
        return self._wiring.implementations.get(hook, ())

    def _ask_published(self, hook: str, /, **arguments: Any) -> list[Any]:
        answers = []
        for each in self._wiring.implementations[hook]:
            answers += each.ask(arguments)
        return answers

    def _ask_first(self, hook: str, /, **arguments: Any) -> Any | None:
        for each in self._implementing(hook):
            for answer in each.ask(arguments):
                return answer
        return None

    def _ask_each(self, hook: str, /, **arguments: Any) -> Iterator[tuple[str, Any]]:
        for each in self._implementing(hook):
            for answer in each.ask(arguments):
                yield each.plugin, answer


def _actions_in_play(plugins: Sequence[Plugin]) -> Iterable[type[Action]]:
    for stage in reversed(STAGES):
        if filler := provider(plugins, stage):
            yield from getattr(filler.manifest, stage).actions
    for plugin in plugins:
        yield from plugin.manifest.actions


def _check_types_apart(plugins: Sequence[Plugin]) -> None:
    """Refuse plugins that share a type, since a view finds state, options and content by it."""
    for role in ("state", "options", "content"):
        owners: dict[type, str] = {}
        for plugin in plugins:
            kind = getattr(plugin.manifest, role)
            if kind and owners.setdefault(kind, plugin.name) != plugin.name:
                fault = f"must have a {role} type of its own; '{owners[kind]}' has {kind.__name__}"
                raise misfit(plugin.name, fault)
