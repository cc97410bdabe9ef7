"""The scorings that most events use, and a margin table as bands of VP."""

from itertools import zip_longest
from typing import NamedTuple

from warband_core.tournament.setup import Margin, Scoring

READY_MADE = {
    "3/1/0": Scoring(win=3, draw=1, loss=0, bye=3),
    "2/1/0": Scoring(win=2, draw=1, loss=0, bye=2),
    "20–0": Scoring(
        win=10,
        draw=10,
        loss=10,
        bye=20,
        margins=tuple(Margin(5 * step + 1, (10 + step, 10 - step)) for step in range(1, 11)),
    ),
}


class Band(NamedTuple):
    """The wins that earn the same. The first has no lower end, and the last no upper one."""

    least: int | None
    most: int | None
    points: tuple[float, float]


def bands(scoring: Scoring) -> list[Band]:
    starts = sorted(margin.least for margin in scoring.margins)
    narrow = Band(None, starts[0] - 1 if starts else None, (scoring.win, scoring.loss))
    return [narrow] + [
        Band(least, None if following is None else following - 1, scoring.for_win_by(least))
        for least, following in zip_longest(starts, starts[1:])
    ]
