"""Holding an action while a seat answers it: what a rule asks, and the events of a hold."""

from collections.abc import Sequence
from typing import Any, Literal

from warband_core.rules.interface.answers import Offer
from warband_core.rules.interface.messages import Action, Event, Value


class Answer(Action):
    """The base of the actions that answer a `Question`. One is legal only while it is offered."""


class GoOn(Action, tag="go-on"):
    """The asked seat does nothing about the held action."""


class Question(Value):
    """What a held action waits for, as one viewer knows it."""

    text: str
    """What is about to happen. Everybody reads it, so it names players as `{a1}`, not `you`."""
    answers: Sequence[Offer] = ()
    """Each offers an `Answer`."""
    go_on: str = "Let it go on"
    """The label of `GoOn`. Make it empty, and a seat that has an answer must give one."""


class Interruption(Value):
    """An action that has been checked, and is held before it has any effect."""

    seat: str
    """Who took it."""
    action: Action | None
    """None for a viewer from whom it is secret."""
    asked: str
    """The seat that is asked about it, or was asked last."""


class ActionCancelled(Event, tag="action-cancelled"):
    """The held action will not be taken, and so costs nothing."""


class ActionChanged(Event, tag="action-changed"):
    """The held action's seat will take this one instead, if it is legal by then."""

    action: Any


class ActionHeld(Event, tag="action-held"):
    """A seat's action is held, above any that is held already."""

    seat: str


class ActionKnown(Event, tag="action-known"):
    """The action that has just been held. It is secret if the action would have been."""

    action: Any


class Asked(Event, tag="asked"):
    """Play waits for `seat` to answer the plugin's question about the held action."""

    plugin: str
    seat: str


class Answered(Event, tag="answered"):
    """The question is closed."""

    seat: str
    passed: bool
    """Whether the seat did nothing about the action."""


Fate = Literal["taken", "cancelled", "lapsed"]


class ActionReleased(Event, tag="action-released"):
    """The action is held no longer. If it is `taken`, its events follow."""

    seat: str
    fate: Fate


INTERRUPT_EVENTS: tuple[type[Event], ...] = (
    ActionHeld, ActionKnown, Asked, Answered, ActionChanged, ActionCancelled, ActionReleased,
)  # fmt: skip
WITH_AN_ACTION = (ActionKnown, ActionChanged)
"""The events that carry an action, which only a game's own plugins can read."""
