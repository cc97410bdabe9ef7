"""Folding core's own events into a game's progress."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from warband_core.rules.interface.events import (
    ChanceTaken,
    Conceded,
    Dealt,
    Drawn,
    DrawWanted,
    Ended,
    Opened,
    RollCancelled,
    Rolled,
    RollJoined,
    RollWanted,
    RoundBegan,
    RoundFought,
    ShareSpent,
    Shuffled,
    Thrown,
    ThrowWanted,
    Wanted,
)
from warband_core.rules.interface.view import Progress


def _queued(now: Progress, wanted: Wanted) -> Progress:
    return replace(now, rolls=(*now.rolls, wanted))


def _answered(now: Progress, _: object) -> Progress:
    return replace(now, rolls=now.rolls[1:], joined=())


STEPS: dict[type, Callable[[Progress, Any], Progress]] = {
    RoundBegan: lambda now, began: replace(
        now, round=began.number, leader=began.leader, fighting=True
    ),
    RoundFought: lambda now, _: replace(now, fighting=False),
    Ended: lambda now, ended: replace(
        now, result=ended.result, fighting=False, rolls=(), joined=()
    ),
    Conceded: lambda now, conceded: replace(now, conceded=(*now.conceded, conceded.seat)),
    RollJoined: lambda now, joined: replace(now, joined=(*now.joined, joined)),
    **dict.fromkeys((RollWanted, ThrowWanted, DrawWanted), _queued),
    **dict.fromkeys((Rolled, Thrown, Dealt, RollCancelled), _answered),
    **dict.fromkeys((Opened, Shuffled, Drawn, ChanceTaken, ShareSpent), lambda now, _: now),
}


def advance(progress: Progress, events: Iterable[object]) -> Progress:
    for event in events:
        if step := STEPS.get(type(event)):
            progress = step(progress, event)
    return progress
