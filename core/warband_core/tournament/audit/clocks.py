"""Auditing the clocks of a tournament's games: their terms, their starts and their claims."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from warband_core.errors import FaultCode
from warband_core.game.actions import Claim, ClockChange, SetClock
from warband_core.game.clock.fold import moment
from warband_core.game.clock.terms import ROUND
from warband_core.game.state.game import Game
from warband_core.log.checkpoint import parse_checkpoint
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.game_clocks import passed_on, timing_of
from warband_core.tournament.state import Round
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament

_ROUNDING = 1
"""The milliseconds by which two readings of a host's time may be out of order."""

Flaw = tuple[int, FaultCode, str]
"""An entry of the tournament, and how its game contradicts it."""


class Switch(NamedTuple):
    """A round's clock starts or stops."""

    seq: int
    at: str
    do: ClockChange


def switches_of(t: Tournament) -> dict[int, list[Switch]]:
    """By round, since it was last paired."""
    rounds: dict[int, list[Switch]] = {}
    for entry in t.entries:
        if isinstance(action := entry.action, a.PairRound) and not action.draft:
            rounds[action.round] = []
        elif isinstance(action, a.SetClock):
            switches = rounds.setdefault(action.round, [])
            if change := passed_on(action, _leaves_running(switches)):
                switches.append(Switch(entry.seq, entry.at, change))
    return rounds


def clock_flaws(
    t: Tournament, game: Game, round_: Round, table: Table, opened: int, switches: Sequence[Switch]
) -> Iterator[Flaw]:
    clock, awaits = timing_of(round_, table)
    if (game.setup.clock, game.setup.clock_awaits) != (clock, tuple(awaits)):
        yield opened, "wrong-terms", "Its clocks are not those of its round."
    elif ROUND in awaits and t.state.table_of_game(game.log.id, round_.number, table.number):
        due = [each for each in switches if each.seq > opened]
        if _leaves_running([each for each in switches if each.seq < opened]):
            due.insert(0, Switch(opened, t.entries[opened].at, "start"))
        yield from _switch_flaws(game, opened, due)


def claim_flaws(
    t: Tournament, game: Game, results: Sequence[tuple[int, a.ResultAction]]
) -> Iterator[Flaw]:
    for seq, action in results:
        signed = parse_checkpoint(action.checkpoint or "")
        for ending in game.entries[signed.size - 1 : signed.size] if signed else ():
            is_claim = isinstance(ending.action, Claim)
            if is_claim and moment(ending.at) > moment(t.entries[seq].at) + _ROUNDING:
                yield seq, "wrong-clock", "It records a claim on time that is dated after it."


def _leaves_running(switches: Sequence[Switch]) -> bool:
    return bool(switches) and switches[-1].do == "start"


def _switch_flaws(game: Game, opened: int, due: Sequence[Switch]) -> Iterator[Flaw]:
    made = [
        (entry.at, entry.action.do)
        for entry in game.entries
        if entry.by == HOST and isinstance(entry.action, SetClock)
    ]
    for switch, logged in zip_longest(due, made):
        if switch is None or logged != (switch.at, switch.do):
            detail = "Its clocks did not start and stop when its round's did."
            yield switch.seq if switch else opened, "wrong-clock", detail
            return
