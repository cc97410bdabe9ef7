"""The clocks of a tournament's games, and how they follow their round's."""

from collections.abc import Sequence
from typing import NamedTuple

from warband_core.game.actions import ClockChange, Request, SetClock
from warband_core.game.clock.terms import ROUND, ClockTerms
from warband_core.log.entry import HOST
from warband_core.rules.interface.messages import SIDES
from warband_core.tournament import actions as a
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table


class Timing(NamedTuple):
    """The `clock` and `clock_awaits` that a table's game opens with."""

    clock: ClockTerms | None = None
    awaits: Sequence[str] = ()


def timing_of(round_: Round, table: Table) -> Timing:
    """With no round's clock to wait for, nobody's time runs before both sides have moved."""
    clock = table.arrangement.game_clock if table.arrangement else round_.game_clock
    return Timing(clock, (ROUND,) if round_.timed else SIDES) if clock else Timing()


def passed_on(action: a.SetClock, running: bool) -> ClockChange | None:
    """What a round's clock, `running` or not, does to its games'. More time is the round's own."""
    if action.do == "start":
        return "start"
    return "pause" if running and action.do != "extend" else None


def for_the_round(change: ClockChange) -> Request:
    return Request(HOST, SetClock(change))


def games_following(state: State, action: a.SetClock) -> list[str]:
    """Those that have ended too, since a judge may let one go on."""
    return [
        table.game
        for round_ in state.rounds
        if round_.number == action.round and round_.timed and round_.game_clock
        if passed_on(action, round_.clock.running_since is not None)
        for table in round_.tables.values()
        if table.game
    ]
