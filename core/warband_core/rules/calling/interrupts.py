"""A ruleset in which a plugin may hold an action, and ask a seat about it first."""

import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import msgspec

from warband_core.errors import PluginFailed, WarbandError
from warband_core.rules.calling.event_check import DeclaredEvents
from warband_core.rules.calling.implementation import Implementation
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.calling.wiring import misfit
from warband_core.rules.interface.answers import InHand, Offer, Refusal, Step
from warband_core.rules.interface.holds import Hold, Holds, fold_holds
from warband_core.rules.interface.interrupts import (
    ActionCancelled,
    ActionChanged,
    ActionHeld,
    ActionKnown,
    ActionReleased,
    Answer,
    Answered,
    Asked,
    GoOn,
    Question,
)
from warband_core.rules.interface.messages import (
    SIDES,
    Action,
    Event,
    Events,
    Secret,
    action_sealed_to,
    tag_of,
    unwrapped,
)
from warband_core.rules.interface.view import View, beneath_hold, hold_in, waits_for_chance
from warband_core.rules.loading.catalogue import Plugin

_CORE = Implementation("core", "react", lambda **_: [], lambda _: True, lambda _: None)
"""Core's place among the reactors: last, so that a held action waits until all are silent."""
_FATES = {"cancelled": "is cancelled", "lapsed": "can no longer be taken"}


class InterruptibleRuleset(Ruleset):
    """While a question is open it stands in for the plugins, which need know nothing of it."""

    def __init__(self, plugins: tuple[Plugin, ...]) -> None:
        super().__init__(plugins)
        self._interrupters = self._implementing("interrupt")
        self._questions = {each.plugin: each for each in self._implementing("question")}
        for name in sorted({each.plugin for each in self._interrupters} ^ self._questions.keys()):
            raise misfit(name, "must implement both `interrupt` and `question`, or neither")
        self._readers = {kind: msgspec.json.Decoder(kind) for kind in self.actions.values()}
        declared = DeclaredEvents([*self.events.values(), ActionCancelled, ActionChanged])
        self._declared = lambda plugin, events, seats: self._with_fit_changes(
            plugin, declared.checked(plugin, events, seats)
        )
        self.actions[tag_of(GoOn)] = GoOn
        self.reactors = [*self.reactors, _CORE]
        self.first_states = {**self.first_states, Holds: Holds()}

    def evolve(self, states: Mapping[type, Any], events: Sequence[Event]) -> Mapping[type, Any]:
        return {**super().evolve(states, events), Holds: fold_holds(states[Holds], events)}

    def waiting_for(self, game: View) -> Collection[str]:
        return [asked.seat] if (asked := open_question(game)) else super().waiting_for(game)

    def offers(self, game: View, seat: str) -> list[Offer]:
        if (asked := open_question(game)) is None:
            return super().offers(game, seat)
        if seat != asked.seat:
            return []
        question = self._question(game, asked)
        go_on = Offer(question.go_on or Question("").go_on, GoOn())
        answers = [*question.answers, *[go_on] * self._may_pass(game, seat, question)]
        return [_with_a_step(answer) for answer in answers]

    def hand(self, game: View, seat: str) -> list[InHand]:
        return [] if open_question(game) else super().hand(game, seat)

    def prompt(self, game: View, seat: str) -> str:
        asked = open_question(game)
        return self._wording(game, asked) if asked else super().prompt(game, seat)

    def describe(self, game: View, event: Event, before: Callable[[], View]) -> str | None:
        if (sentence := super().describe(game, event, before)) is not None:
            return sentence
        match event:
            case Asked(_, seat):
                about = self._wording(game, event) if event == open_question(game) else ""
                return f"{about} {{{seat}}} is asked to answer.".lstrip()
            case Answered(seat, passed):
                return f"{{{seat}}} lets it go on." if passed else ""
            case ActionReleased(seat, fate):
                return f"{{{seat}}}'s action {_FATES[fate]}." if fate in _FATES else ""
            case ActionHeld() | ActionKnown() | ActionChanged() | ActionCancelled():
                return ""
        return None

    def check(
        self, game: View, seat: str, action: Action, has_narration: bool, has_reason: bool
    ) -> Refusal | None:
        if (asked := open_question(game)) is None:
            if isinstance(action, Answer | GoOn):
                return Refusal("C5", "Nothing is being asked, so there is nothing to answer")
        elif seat != asked.seat:
            return Refusal("C5", f"Play waits for {{{asked.seat}}} to answer")
        elif not self._is_offered(game, asked, action):
            return Refusal("C5", "Play waits for your answer; give one of those on offer")
        if type(action) is GoOn:
            return None
        return super().check(game, seat, action, has_narration, has_reason)

    def decide(self, game: View, seat: str, action: Action) -> Events:
        if type(action) is GoOn:
            return [Answered(seat, passed=True)]
        answered = [Answered(seat, passed=False)] if isinstance(action, Answer) else []
        events = super().decide(game, seat, action)
        if waits_for_chance(game) or not (asked := self._next_question(game, Hold(seat, action))):
            return [*answered, *events]
        # They are decided again when it goes on. For now they only say who may know of it.
        known: Event | Secret = ActionKnown(action)
        if any(isinstance(event, Secret) for event in events):
            known = Secret(action_sealed_to(seat, events), ActionKnown(action))
        return [*answered, ActionHeld(seat), known, asked]

    def react(self, reactor: Implementation, game: View, events: Sequence[Event]) -> Events:
        if reactor is not _CORE:
            return super().react(reactor, game, events)
        hold = hold_in(game)
        if hold is None or (waits_for_chance(game) and hold.fate != "lapsed"):
            return ()
        if game.conceded and any(set(game.seats_of(s)) <= set(game.conceded) for s in SIDES):
            return ()  # The game is about to end.
        return self._next_step(beneath_hold(game), hold)

    def is_still_legal(self, game: View, seat: str, action: Action) -> bool:
        """Whether a held action is still legal, in the game as it would be without its hold."""
        if seat in game.conceded:
            return False
        if isinstance(action, Answer):
            answered = hold_in(game)
            if not (answered and self._is_offered(game, answered.questions[-1], action)):
                return False
        # Any story or reason that it needs was given when it was held.
        return super().check(game, seat, action, True, True) is None

    def _next_step(self, game: View, hold: Hold) -> Events:
        if hold.fate != "taken":
            return [ActionReleased(hold.seat, hold.fate)]
        if hold.action is None:
            raise WarbandError("holds-secrets", "What comes next depends on a secret action.")
        if not self.is_still_legal(game, hold.seat, hold.action):
            return [ActionReleased(hold.seat, "lapsed")]
        if hold.unanswered:
            seat = hold.questions[-1].seat
            return [Answered(seat, passed=True)] if seat in game.conceded else ()
        if asked := self._next_question(game, hold):
            return [asked]
        return [ActionReleased(hold.seat, "taken"), *super().decide(game, hold.seat, hold.action)]

    def _next_question(self, game: View, hold: Hold) -> Asked | None:
        """A plugin asks each seat only once about one action, so the questions come to an end."""
        for each in self._interrupters:
            for seat in each.ask({"game": game, "seat": hold.seat, "action": hold.action}):
                if seat not in game.seats:
                    fault = "must answer `interrupt` with a seat of this game, such as 'b1'"
                    raise PluginFailed(each.plugin, fault)
                asked = Asked(each.plugin, seat)
                if seat not in game.conceded and asked not in hold.questions:
                    return asked
        return None

    def _question(self, game: View, asked: Asked) -> Question:
        asker = self._questions.get(asked.plugin)
        for question in asker.ask({"game": game}) if asker else ():
            for kind in {type(offer.action) for offer in question.answers}:
                if not (issubclass(kind, Answer) and kind in self._readers):
                    fault = f"offered a {kind.__name__}, which no manifest lists as an `Answer`"
                    raise PluginFailed(asked.plugin, fault)
            fitting: Question = question
            return fitting
        raise PluginFailed(asked.plugin, "interrupted an action, and then had no `question`")

    def _wording(self, game: View, asked: Asked) -> str:
        """The question, and the held action's own label if this view can make its offer."""
        text, hold = self._question(game, asked).text, hold_in(game)
        if hold and hold.action is not None:
            with contextlib.suppress(PluginFailed):  # It may need the other seat's secrets.
                for offer in super().offers(beneath_hold(game), hold.seat):
                    if offer.action == hold.action:
                        return f"{text} The move is “{offer.label}”."
        return text

    def _is_offered(self, game: View, asked: Asked, action: Action) -> bool:
        question = self._question(game, asked)
        if type(action) is GoOn:
            return self._may_pass(game, asked.seat, question)
        return any(
            offer.action == action or (offer.open_ended and type(offer.action) is type(action))
            for offer in question.answers
        )

    def _may_pass(self, game: View, seat: str, question: Question) -> bool:
        """A seat that has no answer may always pass, so that play is never stuck."""
        check = super().check
        return bool(question.go_on) or all(
            check(game, seat, offer.action, False, False) for offer in question.answers
        )

    def _with_fit_changes(self, plugin: str, events: Events) -> Events:
        if any(isinstance(e, Secret) and type(e.event) is ActionCancelled for e in events):
            raise PluginFailed(plugin, "kept an ActionCancelled secret, which all must see")
        for event in unwrapped(events):
            if type(event) is ActionChanged:
                try:
                    self._readers[type(event.action)].decode(msgspec.json.encode(event.action))
                except (KeyError, msgspec.ValidationError) as error:
                    fault = "changed an action to what is no action of this game's plugins"
                    raise PluginFailed(plugin, fault) from error
        return events


def _with_a_step(answer: Offer) -> Offer:
    """So that pages ask for Confirm: a question comes out of turn, and ends another's move."""
    step = Step(answer.label, detail=answer.detail, face=answer.face)
    return msgspec.structs.replace(answer, steps=answer.steps or (step,))


def open_question(game: View) -> Asked | None:
    """The question that play waits for. A roll comes first."""
    hold = hold_in(game)
    return hold.questions[-1] if hold and hold.unanswered and not waits_for_chance(game) else None
