"""Monte Carlo tree search of the battle, pooled over the worlds that the seat cannot tell apart.

A playout takes the best-looking offer at each step, and is appraised as a round begins: in the
middle of one, whoever struck last seems to be winning. Playouts stay in the tree, and later ones
branch off them.
"""

import contextlib
from collections.abc import Sequence
from math import log, sqrt

from warband_core import Offer
from warband_rules.bots.expert.imagination import BudgetSpentError, Imagination, Line, worth_taking

POSITIONS = 600
"""How many it imagines for one move. A count and not a clock, so that seeded games repeat."""
_FIRST_CHOICES = 5
_REPLIES = 3
_ROUNDS_AHEAD = 2
_LONGEST_PLAYOUT = 160
"""In positions. Where the rounds ahead take more, it looks less far."""
_MOST_SWEEPS = 12
_MOST_WORLDS = 32
_CURIOSITY = 0.06
_PRESENT = 0.1
"""How much a position counts beside what follows it, so that a gain is not put off for ever."""

Row = list[Line]
"""One offer, as it turns out in each world."""


def best(mind: Imagination, lines: Sequence[Line], round_now: int) -> Offer:
    """The best of `lines`, which come best first by their appraisals."""
    rows = [[line] for line in lines]
    if mind.uncertain:
        _add_worlds(mind, rows, min(_MOST_WORLDS, POSITIONS // 3 // len(rows)))
        rows.sort(key=lambda row: -sum(line.worth for line in row))
    del rows[_FIRST_CHOICES:]
    chosen = rows[0]
    with contextlib.suppress(BudgetSpentError):
        search = _Search(mind, rows[0][0], round_now)
        for sweep in range(_MOST_SWEEPS):
            world = sweep if mind.uncertain else 0
            _add_worlds(mind, rows, world + 1)
            for done, row in enumerate(rows, 1):
                search.visit(row[world], 0)
                # Only offers that were searched alike can be compared.
                if not sweep or done == len(rows):
                    chosen = max(rows[:done], key=lambda row: sum(x.outcome for x in row))
    return chosen[0].offer


def _add_worlds(mind: Imagination, rows: list[Row], wanted: int) -> None:
    for _ in range(len(rows[0]), wanted):
        _afford(mind, len(rows))
        world = mind.world()
        for row in rows:
            row.append(mind.after(world, mind.seat, row[0].offer))


class _Search:
    def __init__(self, mind: Imagination, first: Line, round_now: int) -> None:
        """Sets the horizon, by how far one playout of `first` gets."""
        self._mind = mind
        last_round, most = round_now + _ROUNDS_AHEAD, mind.spent + _LONGEST_PLAYOUT
        line, depth = first, 0
        while line.round < last_round and mind.spent < most and (replies := self._replies(line)):
            line, depth = replies[0], depth + 1
        cut_short = mind.spent >= most
        self._last_round = max(line.round, round_now + 1) if cut_short else last_round
        self._deepest = depth if cut_short and line.round == round_now else _LONGEST_PLAYOUT

    def visit(self, line: Line, depth: int) -> None:
        """One playout. Each side is then taken to choose the best of what has been tried."""
        line.visits += 1
        if line.round >= self._last_round or depth >= self._deepest or not self._replies(line):
            return
        replies, sign = self._replies(line), line.sign

        def promise(reply: Line) -> float:
            likely = line.outcome + reply.worth - replies[0].worth
            curiosity = _CURIOSITY * sqrt(log(line.visits) / (reply.visits + 1))
            return sign * (reply.outcome if reply.visits else likely) + curiosity

        self.visit(max(replies, key=promise), depth + 1)
        later = sign * max(sign * reply.outcome for reply in replies if reply.visits)
        line.outcome = _PRESENT * line.worth + (1 - _PRESENT) * later

    def _replies(self, line: Line) -> list[Line]:
        mind = self._mind
        if line.replies is None:
            seat, offers = mind.next_turn(line)
            _afford(mind, len(offers))
            line.sign = mind.sign_of(seat)
            tried = [mind.after(line, seat, offer) for offer in offers]
            line.replies = worth_taking(line, tried, line.sign)[:_REPLIES]
        return line.replies


def _afford(mind: Imagination, positions: int) -> None:
    if mind.spent + positions > POSITIONS:
        raise BudgetSpentError
