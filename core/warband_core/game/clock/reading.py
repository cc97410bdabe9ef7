"""The clocks at one moment, and each thing that can happen to them. Times are milliseconds."""

from collections.abc import Mapping
from types import MappingProxyType

from msgspec.structs import replace

from warband_core.game.clock.terms import ClockTerms
from warband_core.rules.interface.messages import SIDES, Side, Value

Times = Mapping[Side, int]
Sides = frozenset[Side]

_NONE: Times = MappingProxyType(dict.fromkeys(SIDES, 0))


def milliseconds(seconds: float | None) -> int:
    return round((seconds or 0) * 1000)


class Turns(Value):
    """The part of a reading that follows the entries which stand, and so goes back with an undo."""

    waited_for: Sides
    increments: Times = _NONE
    mover: Side | None = None
    """Who last acted in turn. Their turn lasts until the other side does, or a round begins."""
    waits_in_turn: frozenset[Sides] = frozenset()
    """Who has been waited for in that turn. Handing play over and taking it back renews nothing."""


class Reading(Value):
    """The clocks just after an entry."""

    at: int
    left: Times
    held_by: frozenset[str]
    """All that keeps them stopped: a judge, the round's timer, and seats that have yet to come."""
    turns: Turns
    added: Times = _NONE
    """All that judges have given."""

    @property
    def running(self) -> list[Side]:
        return [side for side in SIDES if side in self.turns.waited_for and not self.held_by]

    def run_to(self, now: int) -> "Reading":
        """An earlier time changes nothing, so no moment is ever counted twice."""
        spent, running = max(0, now - self.at), self.running
        left = {side: max(0, self.left[side] - spent * (side in running)) for side in SIDES}
        return replace(self, at=self.at + spent, left=left)

    def extended(self, sides: tuple[Side, ...], time: int) -> "Reading":
        more = {side: time * (side in sides) for side in SIDES}
        return replace(self, left=_plus(self.left, more), added=_plus(self.added, more))

    def after_play(
        self, terms: ClockTerms, by: Side, waited_for: Sides, new_round: bool
    ) -> "Reading":
        """After a side's action. One that is out of turn earns that side nothing."""
        was, turns = self.turns, replace(self.turns, waited_for=waited_for)
        gain, renewed = dict(_NONE), {side for side in waited_for - was.waited_for if side != by}
        if by in was.waited_for:
            waits = was.waits_in_turn if was.mover == by else frozenset({was.waited_for})
            if was.mover != by and self.left[by] and not self.held_by:
                gain[by] = milliseconds(terms.increment)
            if waited_for not in waits:
                renewed.add(by)
            turns = Turns(waited_for, _plus(was.increments, gain), by, waits | {waited_for})
        if new_round:
            turns, renewed = Turns(waited_for, turns.increments), set(SIDES)
        left = _plus(self.left, gain)
        left |= {side: max(left[side], milliseconds(terms.per_move)) for side in renewed}
        return replace(self, left=left, turns=turns)

    def gone_to(self, turns: Turns) -> "Reading":
        """Increments go and come with their moves, but only a judge revives a side that is out."""
        change = {side: turns.increments[side] - self.turns.increments[side] for side in SIDES}
        left = {side: self.left[side] and max(0, self.left[side] + change[side]) for side in SIDES}
        return replace(self, left=left, turns=turns)

    def no_fuller_than(self, earlier: "Reading") -> "Reading":
        """Without any time for a move that was renewed since. What a judge gave is kept."""
        most = {side: earlier.left[side] + self.added[side] - earlier.added[side] for side in SIDES}
        return replace(self, left={side: min(self.left[side], most[side]) for side in SIDES})


def _plus(times: Times, more: Times) -> dict[Side, int]:
    return {side: times[side] + more[side] for side in SIDES}
