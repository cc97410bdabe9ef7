"""The held actions, folded for each viewer beside the plugins' states."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warband_core.rules.interface.events import RoundBegan, RoundFought
from warband_core.rules.interface.interrupts import (
    ActionCancelled,
    ActionChanged,
    ActionHeld,
    ActionKnown,
    ActionReleased,
    Answered,
    Asked,
    Fate,
)
from warband_core.rules.interface.messages import Event, Value


class Hold(Value):
    """One held action, and how far its questions have come."""

    seat: str
    action: Any = None
    questions: tuple[Asked, ...] = ()
    unanswered: bool = False
    """Whether the last of `questions` is open."""
    fate: Fate = "taken"
    """What will become of it, as things stand."""


class Holds(Value):
    stack: tuple[Hold, ...] = ()
    """Each but the first is an answer to the one before it."""


def fold_holds(holds: Holds, events: Sequence[Event]) -> Holds:
    stack = holds.stack
    for event in events:
        if type(event) is ActionHeld:
            stack = (*stack, Hold(event.seat))
        elif stack:
            stack = _after(stack, event)
    return holds if stack is holds.stack else Holds(stack)


def _after(stack: tuple[Hold, ...], event: Event) -> tuple[Hold, ...]:
    *beneath, top = stack
    match event:
        case ActionKnown(action) | ActionChanged(action):
            top = replace(top, action=action)
        case Asked():
            top = replace(top, questions=(*top.questions, event), unanswered=True)
        case Answered():
            top = replace(top, unanswered=False)
        case ActionCancelled():
            top = replace(top, fate="cancelled")
        case ActionReleased():
            return tuple(beneath)
        case RoundBegan() | RoundFought():
            # It might be legal again in the next round, where nobody chose it.
            return tuple(replace(h, fate="lapsed") if h.fate == "taken" else h for h in stack)
    return (*beneath, top)
