"""Counting games into figures, each with its 95% confidence interval."""

import math
from collections import Counter
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

from warband_core.rules.interface.messages import SIDES, other_side
from warband_service.simulation.playout import GameSummary

_Z = NormalDist().inv_cdf(0.975)
SIDE, ENDING, LENGTH = "side", "ending", "length"


class Figure(Struct, frozen=True):
    """One rate or mean, with its confidence interval."""

    kind: str
    name: str
    games: int
    count: int | None
    """Wins; for an ending, the games that ended so; None for a length."""
    draws: int | None
    value: float
    """`count` as a share of `games`, or the mean length."""
    low: float
    high: float


def wilson(count: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a rate, which holds for few games and for rates near 0 or 1."""
    centre = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4)
    return max(0, centre - spread) / (games + _Z**2), min(1, (centre + spread) / (games + _Z**2))


class Totals:
    """Counts the games of one trial into figures. Their order makes no difference."""

    def __init__(self) -> None:
        self._games: Counter[tuple[str, str]] = Counter()
        self._wins: Counter[tuple[str, str]] = Counter()
        self._draws: Counter[tuple[str, str]] = Counter()
        self._endings: Counter[str] = Counter()
        self._rounds: list[int] = []
        self._actions: list[int] = []

    def add(self, summary: GameSummary) -> None:
        held = {
            side: Counter((kind, name) for kind, names in traits.items() for name in names)
            for side, traits in summary.traits.items()
        }
        for side in SIDES:
            # What both sides have alike both wins and loses, and would drag its rate to a half.
            for trait in {(SIDE, side), *(held[side] - held[other_side(side)])}:
                self._games[trait] += 1
                self._wins[trait] += summary.winner == side
                self._draws[trait] += summary.winner is None
        self._endings[summary.reason] += 1
        self._rounds.append(summary.rounds)
        self._actions.append(summary.actions)

    def figures(self) -> list[Figure]:
        games = len(self._rounds)
        return [
            *(
                _rate(*trait, self._games[trait], self._wins[trait], self._draws[trait])
                for trait in sorted(self._games, key=lambda trait: order_of(*trait))
            ),
            *(_rate(ENDING, why, games, n, None) for why, n in sorted(self._endings.items())),
            _mean("actions", self._actions),
            _mean("rounds", self._rounds),
        ]


def order_of(kind: str, name: str) -> tuple[int, str, str]:
    return {SIDE: -1, ENDING: 1, LENGTH: 2}.get(kind, 0), kind, name


def _rate(kind: str, name: str, games: int, count: int, draws: int | None) -> Figure:
    value, low, high = (round(share, 4) for share in (count / games, *wilson(count, games)))
    return Figure(kind, name, games, count, draws, value, low, high)


def _mean(name: str, lengths: list[int]) -> Figure:
    mean, games = fmean(lengths), len(lengths)
    spread = _Z * stdev(lengths) / math.sqrt(games) if games > 1 else 0.0
    value, low, high = (round(each, 2) for each in (mean, max(0, mean - spread), mean + spread))
    return Figure(LENGTH, name, games, None, None, value, low, high)
