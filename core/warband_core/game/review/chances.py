"""From what a position is worth to a side's chance of winning, a draw counting as half.

Each ruleset's `appraise` has a scale of its own, so the curve is fitted to simulated games on the
very terms of the game under review.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from warband_core.game.referee.position import Position
from warband_core.game.review.imagining import QuickPlayers, worth_of
from warband_core.game.state.game import Game
from warband_core.rules.interface.messages import Side

BATCHES = 6
"""Of simulated games, for one fit."""
_BATCH_POSITIONS, _BATCH_GAMES = 3000, 30
_GAME_POSITIONS = 15_000
"""A simulated game that needs more is given up."""
_USUAL_SLOPE = 1.0
"""Where no simulated game can be finished. It suits `appraise` as its hook describes it."""
_ACTIONS_AHEAD = 6
_LINES, _POINT_POSITIONS, _GRAPH_POSITIONS = 8, 300, 20_000


class Simulated(NamedTuple):
    """One game, for side a: the worth of each position in play, and 1, 0 or 0.5 for the result."""

    worths: list[float]
    outcome: float
    first_round: int


class Curve(NamedTuple):
    """A logistic one."""

    slope: float
    first_round: int = 0
    """1 where play comes in rounds. Before it, whoever has set up more only seems to be ahead."""

    def judges(self, position: Position) -> bool:
        return position.view.round >= self.first_round or position.view.result is not None

    def chance(self, position: Position, side: Side) -> float:
        return _logistic(self.slope * worth_of(position, side))


def simulate(game: Game, batch: int) -> list[Simulated]:
    """Some games from this one's start. They are the same for all games on the same terms."""
    start, random = Position.of(game, game.sight(None), 0), Random(batch)
    games, spent = list[Simulated](), 0
    while spent < _BATCH_POSITIONS and len(games) < _BATCH_GAMES:
        players = QuickPlayers(_GAME_POSITIONS)
        *played, end = start, *players.play_on(start, random)
        spent += _GAME_POSITIONS - players.left + 1
        if end.view.result:
            first = min(1, end.view.round)
            worths = [worth_of(each, "a") for each in played if each.view.round >= first]
            games.append(Simulated(worths, _logistic(worth_of(end, "a")), first))
    return games


def fit(games: Sequence[Simulated]) -> Curve:
    """The curve that best foretells these games (Platt scaling)."""
    # Short of certainty, or a few games that the leader always won would make it a step.
    doubt = 1 / (len(games) + 2)
    seen = [
        (worth, min(max(game.outcome, doubt), 1 - doubt))
        for game in games
        for worth in game.worths
        if worth and math.isfinite(worth)
    ]
    if not seen:
        return Curve(_USUAL_SLOPE)
    low, high = 0.0, 50 / fmean(abs(worth) for worth, _ in seen)
    for _ in range(20):
        slope = (low + high) / 2
        too_flat = sum(worth * (won - _logistic(slope * worth)) for worth, won in seen) > 0
        low, high = (slope, high) if too_flat else (low, slope)
    return Curve(high, max(game.first_round for game in games))


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


def chance_ahead(
    starts: Iterable[Position], side: Side, curve: Curve, random: Random, positions: int
) -> float:
    """The mean over a short line of play from each start, for as long as the positions last."""
    left, chances = positions, []
    for start in starts:
        players = QuickPlayers(positions)  # Not what is left, so that lines are of one length.
        ahead = islice(players.play_on(start, random), _ACTIONS_AHEAD)
        line = [curve.chance(position, side) for position in ahead]
        line = line or [curve.chance(start, side)]
        # All of it counts: its end alone would favour whoever happened to strike last.
        chances.append(fmean(line + line[-1:] * (_ACTIONS_AHEAD - len(line))))
        if (left := left - positions + players.left) <= 0:
            break
    return fmean(chances)


def chance_of(position: Position, curve: Curve, moves: int) -> float:
    """Side a's, as the graph has it. A game of many `moves` gets fewer positions for each."""
    if not curve.judges(position):
        return 0.5
    positions = min(_POINT_POSITIONS, _GRAPH_POSITIONS // moves)
    return chance_ahead([position] * _LINES, "a", curve, Random(0), positions)
