"""The typed facade over one composition's pluggy manager."""

import functools
import inspect
import traceback
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import pluggy

from warband_core.errors import PluginFailed
from warband_core.rules import hooks
from warband_core.rules.answers import Mistake, Offer, Refusal
from warband_core.rules.catalogue import Plugin
from warband_core.rules.compose import STAGES, provider
from warband_core.rules.events import STAGE_EVENTS
from warband_core.rules.messages import Action, Event, Secret, Side, tag_of
from warband_core.rules.scene import Scene
from warband_core.rules.view import View

Caller = tuple[str, pluggy.HookCaller]
"""A plugin's name, and a caller that reaches one of its implementations alone."""


class Ruleset:
    def __init__(self, plugins: tuple[Plugin, ...]) -> None:
        self.plugins = plugins
        self.heavy = any(plugin.manifest.heavy for plugin in plugins)
        self.actions: dict[str, type[Action]] = {}
        self.events = {tag_of(kind): kind for p in plugins for kind in p.manifest.events}
        self._givable = frozenset([*self.events.values(), *STAGE_EVENTS])
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        self._parts = list(self._parts_in_order())
        self._register()
        self.published: Mapping[str, pluggy.HookCaller] = {
            name: caller
            for name, caller in vars(self._manager.hook).items()
            if not hasattr(hooks, name) and caller.get_hookimpls()
        }
        self.reactors = self._callers("react")
        self._checkers = self._callers("check")[::-1]
        self._deciders = self._callers("decide")
        state_types = {plugin.name: plugin.manifest.state for plugin in plugins}
        self._evolvers: list[tuple[str, type, pluggy.HookCaller]] = []
        for name, caller in self._callers("evolve"):
            if (kind := state_types[name]) is None:
                fault = "implements `evolve`, so its manifest must name its state"
                raise PluginFailed(name, fault, "plugin-misfit")
            self._evolvers.append((name, kind, caller))
        self.first_states: Mapping[type, Any] = {
            kind: kind() for kind in state_types.values() if kind
        }

    def _parts_in_order(self) -> Iterator[tuple[Plugin, object]]:
        """House rules, joiners, combat, deployment: the order in which they are asked."""
        fillers = {stage: provider(self.plugins, stage) for stage in reversed(STAGES)}
        others = [plugin for plugin in self.plugins if plugin not in fillers.values()]
        for plugin in sorted(others, key=lambda plugin: plugin.manifest.joins is not None):
            yield plugin, plugin.hooks
        for name, filler in fillers.items():
            if filler:
                stage = getattr(filler.manifest, name)
                self.actions |= {tag_of(kind): kind for kind in stage.actions}
                if stage.hooks is not filler.hooks:
                    yield filler, stage.hooks
        for filler in dict.fromkeys(fillers.values()):
            if filler:
                yield filler, filler.hooks

    def _register(self) -> None:
        for plugin in self.plugins:
            self.actions |= {tag_of(kind): kind for kind in plugin.manifest.actions}
            if plugin.manifest.publishes:
                self._manager.add_hookspecs(plugin.manifest.publishes)  # type: ignore[arg-type]
        # pluggy calls the last registered first.
        for index, (plugin, part) in reversed(list(enumerate(self._parts))):
            try:
                self._manager.register(part, f"{plugin.name} {index}")
                self._manager.check_pending()
            except (pluggy.PluginValidationError, ValueError) as error:
                fault = f"does not fit this ruleset's hooks: {error}"
                raise PluginFailed(plugin.name, fault, "plugin-misfit") from error

    def _callers(self, hook: str) -> list[Caller]:
        implementers = [i.plugin for i in getattr(self._manager.hook, hook).get_hookimpls()]
        return [
            (plugin.name, self._only(hook, part))
            for plugin, part in self._parts
            if any(part is implementer for implementer in implementers)
        ]

    def _only(self, hook: str, part: object) -> pluggy.HookCaller:
        # Not subset_hook_caller, which filters its plugins again on every call.
        alone = pluggy.PluginManager(hooks.PROJECT)
        alone.add_hookspecs(hooks)
        alone.register(part)
        caller: pluggy.HookCaller = getattr(alone.hook, hook)
        return caller

    def check(
        self, game: View, seat: str, action: Action, has_narration: bool, has_reason: bool
    ) -> Refusal | None:
        for name, caller in self._checkers:
            try:
                refusal = caller(
                    game=game,
                    seat=seat,
                    action=action,
                    has_narration=has_narration,
                    has_reason=has_reason,
                )
            except Exception as error:
                raise self._blame(error, name, "check") from error
            if refusal is not None:
                if not isinstance(refusal, Refusal):
                    raise PluginFailed(name, "must answer `check` with a Refusal or None")
                return refusal
        return None

    def decide(self, game: View, seat: str, action: Action) -> Sequence[Event | Secret]:
        for name, caller in self._deciders:
            try:
                events = caller(game=game, seat=seat, action=action)
            except Exception as error:
                raise self._blame(error, name, "decide") from error
            if events is not None:
                return self._declared(name, events)
        tag = tag_of(type(action))
        raise PluginFailed(tag.partition(".")[0], f"decided nothing for its action '{tag}'")

    def react(
        self, reactor: Caller, game: View, events: Sequence[Event]
    ) -> Sequence[Event | Secret]:
        name, caller = reactor
        try:
            answer = caller(game=game, events=events)
        except Exception as error:
            raise self._blame(error, name, "react") from error
        return self._declared(name, answer) if answer else ()

    def evolve(self, states: Mapping[type, Any], events: Sequence[Event]) -> Mapping[type, Any]:
        evolved = dict(states)
        for name, kind, caller in self._evolvers:
            try:
                state = caller(state=states[kind], events=events)
            except Exception as error:
                raise self._blame(error, name, "evolve") from error
            if state is not None:
                if type(state) is not kind:
                    raise PluginFailed(name, f"must answer `evolve` with a {kind.__name__}")
                evolved[kind] = state
        return evolved

    def review_content(self, game: View) -> list[tuple[str, Mistake]]:
        answers = self._ask_each("review_content", game=game)
        return [(name, mistake) for name, mistakes in answers for mistake in mistakes]

    def check_setup(self, game: View) -> Refusal | None:
        return next((refusal for _, refusal in self._ask_each("check_setup", game=game)), None)

    def offers(self, game: View, seat: str) -> list[Offer]:
        answers = self._ask_each("offers", game=game, seat=seat)
        return [offer for _, offers in reversed(list(answers)) for offer in offers]

    def waiting_for(self, game: View) -> Collection[str]:
        seats = {seat for _, seats in self._ask_each("waiting_for", game=game) for seat in seats}
        explicit = {name for name, _ in self._each("waiting_for")}
        for name, caller in self._each("offers"):
            if name not in explicit:
                seats.update(
                    seat
                    for seat in game.seats
                    if self._ask((name, caller), "offers", game=game, seat=seat)
                )
        return seats

    def score(self, game: View) -> dict[Side, int]:
        return next((score for _, score in self._ask_each("score", game=game)), {"a": 0, "b": 0})

    def describe(self, game: View, event: Event) -> str | None:
        return next((text for _, text in self._ask_each("describe", game=game, event=event)), None)

    def scene(self, game: View) -> list[Scene]:
        return [scene for _, scenes in self._ask_each("scene", game=game) for scene in scenes]

    @functools.cache  # noqa: B019  (rulesets live as long as the process)
    def _each(self, hook: str) -> list[Caller]:
        return self._callers(hook)

    def _ask_each(self, hook: str, **arguments: Any) -> Iterator[tuple[str, Any]]:
        for caller in self._each(hook):
            if (answer := self._ask(caller, hook, **arguments)) is not None:
                yield caller[0], answer

    def _ask(self, caller: Caller, hook: str, **arguments: Any) -> Any:
        name, call = caller
        try:
            answer = call(**arguments)
            if call.spec and not call.spec.opts["firstresult"]:
                # Listed here, so that a generator's faults are its plugin's too.
                return list(answer[0]) if answer else None
        except Exception as error:
            raise self._blame(error, name, hook) from error
        return answer

    def _declared(self, name: str, events: Any) -> Sequence[Event | Secret]:
        if not isinstance(events, list | tuple):
            raise PluginFailed(name, f"gave a {type(events).__name__}, not a list of events")
        for event in events:
            if type(event) not in self._givable and not (
                type(event) is Secret and type(event.event) in self.events.values()
            ):
                kind = type(event.event if type(event) is Secret else event).__name__
                raise PluginFailed(name, f"gave a {kind}, which no manifest lists as its event")
        return events

    def _blame(self, error: Exception, called: str, hook: str) -> PluginFailed:
        """Name the innermost plugin, which may be one that answered a published hook."""
        owners = {
            inspect.unwrap(implementation.function).__code__: (implementation.plugin_name, name)
            for name, caller in self.published.items()
            for implementation in caller.get_hookimpls()
        }
        for frame, _ in traceback.walk_tb(error.__traceback__):
            called, hook = owners.get(frame.f_code, (called, hook))
        # The exception's own words stay out: they could tell a secret.
        return PluginFailed(called.partition(" ")[0], f"raised {type(error).__name__} in `{hook}`")


@functools.lru_cache(maxsize=256)
def ruleset_of(plugins: tuple[Plugin, ...]) -> Ruleset:
    """Building managers costs milliseconds, so each composition is built once."""
    return Ruleset(plugins)
