"""Alpha-beta search, deepened an action at a time, and averaged over dice and secrets."""

import contextlib
from collections.abc import Sequence
from math import inf

from warband_core import Offer
from warband_rules.bots.expert.imagination import Imagination, Line, SpentError, worth_taking

POSITIONS = 400
"""How many it imagines for one move. A count and not a clock, so that seeded games repeat."""
_FIRST_CHOICES = 5
_REPLIES = 3
_DEEPEST = 12
_PRESENT = 0.1
"""How much a position counts beside what follows it, so that a gain is not put off for ever."""
_WORLDS_NOW = 32
"""How many throws and guesses it tries where the move itself hangs on them."""
_WORLDS_LATER = 3
"""The same where only what follows does."""

Row = list[Line]
"""One offer, as it turns out in each world."""


def best(mind: Imagination, lines: Sequence[Line]) -> Offer:
    """The best of `lines`, which come best first by their appraisals."""
    rows = [[line] for line in lines]
    with contextlib.suppress(SpentError):
        if mind.uncertain:
            _add_worlds(mind, rows, min(_WORLDS_NOW, POSITIONS // 2 // len(rows)))
            rows.sort(key=lambda row: -sum(line.worth for line in row))
        del rows[_FIRST_CHOICES:]
        for depth in range(1, _DEEPEST):
            if mind.uncertain:
                _add_worlds(mind, rows, _WORLDS_LATER)
            _put_best_first(mind, rows, depth)
    return rows[0][0].offer


def _add_worlds(mind: Imagination, rows: list[Row], wanted: int) -> None:
    for _ in range(len(rows[0]), wanted):
        _afford(mind, len(rows))
        world = mind.world()
        for row in rows:
            row.append(mind.after(world, mind.seat, row[0].offer))


def _put_best_first(mind: Imagination, rows: list[Row], depth: int) -> None:
    """The last depth's best is searched first, so a search that is cut short still improves."""
    most = -inf
    for index, row in enumerate(rows):
        # A bound on a sum says nothing of its parts.
        alpha = most if len(row) == 1 else -inf
        if (worth := sum(_search(mind, line, depth, alpha, inf) for line in row)) > most + 1e-9:
            most = worth
            rows.insert(0, rows.pop(index))


def _search(mind: Imagination, line: Line, depth: int, alpha: float, beta: float) -> float:
    """What `line` is worth if both sides do their best for `depth` more choices."""
    if not depth or not (replies := _replies(mind, line)):
        return line.worth
    present, sign = _PRESENT * line.worth, line.sign
    alpha, beta = (alpha - present) / (1 - _PRESENT), (beta - present) / (1 - _PRESENT)
    most = -sign * inf
    for index, reply in enumerate(replies):
        worth = _search(mind, reply, depth - 1, alpha, beta)
        if sign * worth > sign * most:
            most = worth
            replies.insert(0, replies.pop(index))
            alpha, beta = (max(alpha, most), beta) if sign > 0 else (alpha, min(beta, most))
            if alpha >= beta:
                break
    return present + (1 - _PRESENT) * most


def _replies(mind: Imagination, line: Line) -> list[Line]:
    if line.replies is None:
        _afford(mind, not line.over)
        seat, offers = mind.next_turn(line)
        _afford(mind, len(offers))
        line.sign = mind.sign_of(seat)
        tried = [mind.after(line, seat, offer) for offer in offers]
        line.replies = worth_taking(line, tried, line.sign)[:_REPLIES]
    return line.replies


def _afford(mind: Imagination, positions: int) -> None:
    if mind.spent + positions > POSITIONS:
        raise SpentError
