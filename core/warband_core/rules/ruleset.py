"""The typed facade over one composition's hooks. Whatever goes wrong names its plugin."""

import functools
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

import msgspec

from warband_core.errors import PluginFailed
from warband_core.rules import hooks
from warband_core.rules.answers import Mistake, Offer, Refusal
from warband_core.rules.catalogue import Plugin
from warband_core.rules.compose import STAGES, provider
from warband_core.rules.events import STAGE_EVENTS, Ended, Result
from warband_core.rules.messages import SIDES, Action, Event, Events, Secret, Side, tag_of
from warband_core.rules.scene import Scene
from warband_core.rules.view import View
from warband_core.rules.wiring import Caller, Wiring, misfit

T = TypeVar("T")

_encode = msgspec.json.Encoder().encode
_FAULTS = (Exception, SystemExit)


class Ruleset:
    def __init__(self, plugins: tuple[Plugin, ...]) -> None:
        _check_types_apart(plugins)
        self.plugins = plugins
        heavy = {plugin for plugin in plugins if plugin.manifest.heavy}
        self.heavy = bool(heavy)
        only_deploys = {provider(plugins, "deployment")} - {provider(plugins, "combat")}
        self.heavy_in_battle = bool(heavy - only_deploys)
        self.actions = {tag_of(kind): kind for kind in _actions_in_play(plugins)}
        self.events = {tag_of(kind): kind for p in plugins for kind in p.manifest.events}
        self._readers = {
            kind: msgspec.json.Decoder(kind).decode
            for kind in (*self.events.values(), *STAGE_EVENTS)
        }
        self._wiring = Wiring(plugins)
        self.published: Mapping[str, Any] = {
            hook: functools.partial(self._ask_published, hook)
            for hook in self._wiring.callers
            if not hasattr(hooks, hook)
        }
        self.reactors = self._callers("react")
        self.concluders = self._callers("conclude")
        self._checkers = self._callers("check")[::-1]
        self._deciders = self._callers("decide")
        state_types = {plugin.name: plugin.manifest.state for plugin in plugins}
        self._evolvers: list[tuple[type, Caller]] = []
        for caller in self._callers("evolve"):
            if (kind := state_types[caller.plugin]) is None:
                fault = "implements `evolve`, so its manifest must name its state"
                raise misfit(caller.plugin, fault)
            self._evolvers.append((kind, caller))
        self.first_states: Mapping[type, Any] = {
            kind: kind() for kind in state_types.values() if kind
        }

    # Every action takes the next four, so they call pluggy themselves, without `_call`.

    def check(
        self, game: View, seat: str, action: Action, has_narration: bool, has_reason: bool
    ) -> Refusal | None:
        try:
            for caller in self._checkers:
                refusals: list[Refusal] = caller.call(
                    game=game,
                    seat=seat,
                    action=action,
                    has_narration=has_narration,
                    has_reason=has_reason,
                )
                if refusals:
                    return self._fitting(caller, refusals)[0]
        except _FAULTS as error:
            self._blame(error, caller)
        return None

    def decide(self, game: View, seat: str, action: Action) -> Events:
        try:
            for caller in self._deciders:
                if answers := caller.call(game=game, seat=seat, action=action):
                    return self._declared(caller, answers[0])
        except _FAULTS as error:
            self._blame(error, caller)
        tag = tag_of(type(action))
        raise PluginFailed(tag.partition(".")[0], f"decided nothing for its action '{tag}'")

    def react(self, reactor: Caller, game: View, events: Sequence[Event]) -> Events:
        try:
            answers = reactor.call(game=game, events=events)
            return self._declared(reactor, answers[0]) if answers else ()
        except _FAULTS as error:
            self._blame(error, reactor)

    def evolve(self, states: Mapping[type, Any], events: Sequence[Event]) -> Mapping[type, Any]:
        evolved = {**states}
        try:
            for kind, caller in self._evolvers:
                for state in caller.call(state=states[kind], events=events):
                    if type(state) is not kind:
                        fault = f"must answer `evolve` with a {kind.__name__}"
                        raise PluginFailed(caller.plugin, fault)
                    evolved[kind] = state
        except _FAULTS as error:
            self._blame(error, caller)
        return evolved

    def conclude(self, concluder: Caller, game: View, result: Result) -> Events:
        for answer in self._call(concluder, {"game": game, "result": result}):
            events = self._declared(concluder, answer)
            for kind in map(type, events):
                if kind in STAGE_EVENTS and kind is not Ended:
                    fault = f"gave a {kind.__name__} in `conclude`, which nobody could answer"
                    raise PluginFailed(concluder.plugin, fault)
            return events
        return ()

    def review_content(self, game: View) -> list[tuple[str, Mistake]]:
        answers = self._ask_each("review_content", game=game)
        return [(name, mistake) for name, mistakes in answers for mistake in mistakes]

    def check_setup(self, game: View) -> Refusal | None:
        return next((refusal for _, refusal in self._ask_each("check_setup", game=game)), None)

    def read_list(
        self, game: View, data: Mapping[str, Any]
    ) -> Sequence[Mapping[str, Any]] | Refusal | None:
        return next((read for _, read in self._ask_each("read_list", game=game, data=data)), None)

    def offers(self, game: View, seat: str) -> list[Offer]:
        answers = list(self._ask_each("offers", game=game, seat=seat))
        for name, offers in answers:
            for kind in {type(offer.action) for offer in offers}:
                if self.actions.get(tag_of(kind)) is not kind:
                    fault = f"offered a {kind.__name__}, which is no action of this game's plugins"
                    raise PluginFailed(name, fault)
        return [offer for _, offers in reversed(answers) for offer in offers]

    def waiting_for(self, game: View) -> Collection[str]:
        seats = {seat for _, seats in self._ask_each("waiting_for", game=game) for seat in seats}
        explicit = {caller.plugin for caller in self._callers("waiting_for")}
        for caller in self._callers("offers"):
            if caller.plugin not in explicit:
                seats.update(
                    seat
                    for seat in game.seats
                    if any(self._ask(caller, {"game": game, "seat": seat}))
                )
        return seats

    def score(self, game: View) -> dict[Side, int]:
        return next((score for _, score in self._ask_each("score", game=game)), {"a": 0, "b": 0})

    def appraise(self, game: View, side: Side) -> float:
        return float(sum(worth for _, worth in self._ask_each("appraise", game=game, side=side)))

    def traits(self, game: View, side: Side) -> dict[str, Sequence[str]]:
        answers = self._ask_each("traits", game=game, side=side)
        return {kind: values for _, traits in answers for kind, values in traits.items()}

    def describe(self, game: View, event: Event) -> str | None:
        return next((text for _, text in self._ask_each("describe", game=game, event=event)), None)

    def scene(self, game: View) -> list[Scene]:
        return [scene for _, scenes in self._ask_each("scene", game=game) for scene in scenes]

    def _callers(self, hook: str) -> Sequence[Caller]:
        return self._wiring.callers.get(hook, ())

    def _ask_published(self, hook: str, /, **arguments: Any) -> list[Any]:
        answers = []
        for caller in self._wiring.callers[hook]:
            answers += self._ask(caller, arguments)
        return answers

    def _ask_each(self, hook: str, /, **arguments: Any) -> Iterator[tuple[str, Any]]:
        for caller in self._callers(hook):
            for answer in self._ask(caller, arguments):
                yield caller.plugin, answer

    def _ask(self, caller: Caller, arguments: Mapping[str, Any]) -> list[Any]:
        return self._fitting(caller, self._call(caller, arguments))

    def _fitting(self, caller: Caller, answers: list[T]) -> list[T]:
        for answer in answers:
            if not caller.fits(answer):
                kind = type(answer).__name__
                fault = f"gave an answer ({kind}) that does not fit the type of `{caller.hook}`"
                raise PluginFailed(caller.plugin, fault)
        return answers

    def _call(self, caller: Caller, arguments: Mapping[str, Any]) -> list[Any]:
        try:
            answers: list[Any] = caller.call(**arguments)
            if answers and hasattr(answers[0], "__next__"):
                # Run here, so that a generator's faults are its plugin's too.
                answers[0] = list(answers[0])
        except _FAULTS as error:
            self._blame(error, caller)
        return answers

    def _declared(self, caller: Caller, events: Any) -> Events:
        """Checked before anybody folds them, or the fault would seem to be the folder's."""
        if not isinstance(events, (list, tuple)):
            if not isinstance(events, Iterator):
                fault = f"gave a {type(events).__name__}, not a list of events"
                raise PluginFailed(caller.plugin, fault)
            events = list(events)
        for event in events:
            if type(event) is Secret:
                event = _kept_secret(caller, event)
            if (read := self._readers.get(type(event))) is None:
                raise _unlisted(caller, event)
            try:
                read(_encode(event))
            except (TypeError, ValueError, OverflowError, RecursionError) as error:
                fault = f"gave a '{tag_of(type(event))}' that does not fit its own type"
                raise PluginFailed(caller.plugin, fault) from error
        declared: Events = events
        return declared

    def _blame(self, error: BaseException, caller: Caller) -> NoReturn:
        """Name the innermost plugin, which may have handed a function to the one called."""
        if isinstance(error, PluginFailed):
            raise error
        plugin = caller.plugin
        for frame, _ in traceback.walk_tb(error.__traceback__):
            plugin = self._wiring.owner_of(frame.f_globals.get("__name__", "")) or plugin
        # The exception's own words stay out: they could tell a secret.
        raise PluginFailed(plugin, f"raised {type(error).__name__} in `{caller.hook}`") from error


def _kept_secret(caller: Caller, secret: Secret) -> Event:
    if type(secret.event) in STAGE_EVENTS:
        raise _unlisted(caller, secret.event)
    if secret.side not in SIDES:
        raise PluginFailed(caller.plugin, "gave a Secret whose side is neither 'a' nor 'b'")
    return secret.event


def _unlisted(caller: Caller, event: object) -> PluginFailed:
    fault = f"gave a {type(event).__name__}, which no manifest lists as its event"
    return PluginFailed(caller.plugin, fault)


def _actions_in_play(plugins: Sequence[Plugin]) -> Iterable[type[Action]]:
    for stage in reversed(STAGES):
        if filler := provider(plugins, stage):
            yield from getattr(filler.manifest, stage).actions
    for plugin in plugins:
        yield from plugin.manifest.actions


def _check_types_apart(plugins: Sequence[Plugin]) -> None:
    """A view finds state, options and content by their type."""
    for role in ("state", "options", "content"):
        owners: dict[type, str] = {}
        for plugin in plugins:
            kind = getattr(plugin.manifest, role)
            if kind and owners.setdefault(kind, plugin.name) != plugin.name:
                fault = f"must have a {role} type of its own; '{owners[kind]}' has {kind.__name__}"
                raise misfit(plugin.name, fault)


@functools.lru_cache(maxsize=256)
def ruleset_of(plugins: tuple[Plugin, ...]) -> Ruleset:
    """Building managers costs milliseconds, so each composition is built once."""
    return Ruleset(plugins)
