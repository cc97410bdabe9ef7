"""Folding core's own events into a game's progress."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from warband_core.rules.interface.events import (
    Conceded,
    Ended,
    Opened,
    RollCancelled,
    Rolled,
    RollJoined,
    RollWanted,
    RoundBegan,
    RoundFought,
)
from warband_core.rules.interface.view import Progress

STEPS: dict[type, Callable[[Progress, Any], Progress]] = {
    Opened: lambda now, _: now,
    RoundBegan: lambda now, began: replace(
        now, round=began.number, leader=began.leader, fighting=True
    ),
    RoundFought: lambda now, _: replace(now, fighting=False),
    Ended: lambda now, ended: replace(
        now, result=ended.result, fighting=False, rolls=(), joined=()
    ),
    Conceded: lambda now, conceded: replace(now, conceded=(*now.conceded, conceded.seat)),
    RollWanted: lambda now, wanted: replace(now, rolls=(*now.rolls, wanted)),
    RollJoined: lambda now, joined: replace(now, joined=(*now.joined, joined)),
    Rolled: lambda now, _: replace(now, rolls=now.rolls[1:], joined=()),
    RollCancelled: lambda now, _: replace(now, rolls=now.rolls[1:], joined=()),
}


def advance(progress: Progress, events: Iterable[object]) -> Progress:
    for event in events:
        if step := STEPS.get(type(event)):
            progress = step(progress, event)
    return progress
