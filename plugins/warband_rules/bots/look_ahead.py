"""A bot that tries each offer, then follows the most promising a few actions further."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from warband_core import Action, Offer, Outlook, Side, Turn, WarbandError, side_of

POSITIONS = 80
"""How many it imagines for one move. A count and not a clock, so that seeded games repeat."""
_FOLLOWED = 3
"""How many of a position's best offers are followed further."""
_DEEPEST = 4
_WIN = 1000.0
_DRAW = -3.0
"""It plays to win, so it would sooner fight at a disadvantage than stand off for a draw."""


class _SpentError(Exception):
    """The move's positions are used up."""


@dataclass(slots=True)
class _Line:
    """An offer, and what comes of it. The outlook is None where that would take a secret."""

    offer: Offer
    outlook: Outlook | None
    worth: float
    replies: "list[_Line] | None" = None
    """The best of what may be done next, for whoever is to do it."""
    ours_next: bool = False


def choose(turn: Turn) -> Action:
    if len(turn.offers) == 1:
        return turn.offers[0].action
    search = _Search(side_of(turn.seat), turn.random)
    offers = turn.random.sample(turn.offers, min(len(turn.offers), POSITIONS))
    lines = search.best(turn.outlook, turn.seat, offers)
    best = lines[0]
    # Deployment is judged as it stands: its consequences lie beyond any short search.
    if turn.outlook.view.fighting and not best.offer.open_ended:
        # Only a depth that was searched to the end counts: others cannot be compared.
        with contextlib.suppress(_SpentError):
            for depth in range(1, _DEEPEST):
                best = search.best_at(depth, lines)
    return best.offer.action


class _Search:
    def __init__(self, side: Side, random: Random) -> None:
        self._side = side
        self._random = random
        self._left = POSITIONS
        self._left_at_last_depth = POSITIONS

    def best(self, outlook: Outlook, seat: str, offers: Sequence[Offer]) -> list[_Line]:
        """The few offers that look best for `seat`, best first."""
        self._left -= len(offers)
        now, sign = self._appraise(outlook), 1 if side_of(seat) == self._side else -1
        lines = [self._try(outlook, seat, offer, now) for offer in offers]
        # A counter-proposal that gains nothing only puts things off: accept or confirm instead.
        useful = [x for x in lines if not x.offer.open_ended or sign * (x.worth - now) > 0]
        if all(offer.open_ended for offer in offers):
            useful = lines
        return sorted(useful, key=lambda line: -sign * line.worth)[:_FOLLOWED]

    def best_at(self, depth: int, lines: Sequence[_Line]) -> _Line:
        # Each depth costs at least twice the one before, so do not begin what cannot be finished.
        if 2 * (self._left_at_last_depth - self._left) > self._left:
            raise _SpentError
        self._left_at_last_depth = self._left
        return max(lines, key=lambda line: self._worth_of(line, depth))

    def _worth_of(self, line: _Line, depth: int) -> float:
        """What `line` is worth if both sides do their best for `depth` more actions."""
        if depth and line.replies is None:
            line.replies = self._replies(line)
        if not depth or not line.replies:
            return line.worth
        worths = [self._worth_of(reply, depth - 1) for reply in line.replies]
        # A little of the present, so that a gain is taken now rather than put off for ever.
        return 0.9 * (max(worths) if line.ours_next else min(worths)) + 0.1 * line.worth

    def _replies(self, line: _Line) -> list[_Line]:
        if line.outlook is None:
            return []
        try:
            seats = line.outlook.waiting_for()
            if seats and self._left <= 0:
                raise _SpentError
            offers = [o for seat in seats[:1] for o in line.outlook.offers(seat)]
        except WarbandError:
            return []
        offers = [offer for offer in offers if not offer.needs_narration]
        if len(offers) > self._left:
            raise _SpentError
        if not offers:
            return []
        line.ours_next = side_of(seats[0]) == self._side
        return self.best(line.outlook, seats[0], offers)

    def _try(self, outlook: Outlook, seat: str, offer: Offer, now: float) -> _Line:
        try:
            after = outlook.after(seat, offer.action, self._random)
        except WarbandError:
            return _Line(offer, None, now)
        return _Line(offer, after, self._appraise(after))

    def _appraise(self, outlook: Outlook) -> float:
        if (result := outlook.view.result) is None:
            return outlook.worth(self._side)
        return _DRAW if result.winner is None else _WIN if result.winner == self._side else -_WIN
