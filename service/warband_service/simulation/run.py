"""Sharing games among the cores. A game's luck depends only on the seed and its number."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from random import Random

from warband_core.errors import WarbandError
from warband_core.game.state.game import Game
from warband_service.simulation.playout import GameSummary, play_out
from warband_service.simulation.trial import Trial

Finished = tuple[int, GameSummary]
"""A trial's place in the plan, and how one of its games went."""

MOST_WINDOWS_WORKERS = 61
"""Python refuses a larger pool there."""

_new_games: list[Game] = []
"""In a worker: each trial's game, as created."""


def run(trials: Sequence[Trial], games: int, seed: int, jobs: int) -> Generator[Finished]:
    """`games` games of each trial, in the order in which they finish."""
    new_games = [trial.new_game() for trial in trials]
    due = ((index, seed, number) for number in range(games) for index in range(len(trials)))
    if (jobs := min(jobs, games * len(trials))) == 1:
        yield from (_play(new_games, *game) for game in due)
        return
    if sys.platform == "win32":
        jobs = min(jobs, MOST_WINDOWS_WORKERS)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context, _start_worker, (trials,)) as pool:
        # Only a few are handed out ahead, so that Ctrl-C or a fault ends the run at once.
        playing: set[Future[Finished]] = set()
        try:
            while playing := playing | {
                pool.submit(_play_in_worker, *game) for game in islice(due, 2 * jobs - len(playing))
            }:
                done, playing = wait(playing, return_when=FIRST_COMPLETED)
                yield from (each.result() for each in done)
        except BrokenProcessPool:
            fix = "run again with --jobs 1 to see why"
            raise WarbandError("worker-died", f"A worker process died; {fix}.") from None


def _start_worker(trials: Sequence[Trial]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _new_games.extend(trial.new_game() for trial in trials)


def _play_in_worker(index: int, seed: int, number: int) -> Finished:
    return _play(_new_games, index, seed, number)


def _play(new_games: Sequence[Game], index: int, seed: int, number: int) -> Finished:
    try:
        return index, play_out(new_games[index], Random(f"{seed}/{number}"))
    except WarbandError as error:
        # Of the plain class, since its subclasses do not survive the trip between processes.
        raise WarbandError(error.code, f"In game {number + 1}: {error.detail}") from error
