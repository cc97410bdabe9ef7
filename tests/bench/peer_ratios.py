"""Refereeing again and folding, against boardgame.io; verifying on two cores, against one."""

import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from subprocess import PIPE

from tests.bench.draws import hosted
from tests.bench.figures import Figure
from tests.bench.skirmish import played
from warband_core.game.audit.entries import referee_again
from warband_core.game.state.game import Game
from warband_core.log.archive import read_archive
from warband_core.log.log import Log
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

RUNS = 3
TURNS = 5
"""In each run, since a shared machine's speed drifts within seconds."""


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder:
        peer = None if smoke else installed_peer(Path(folder))
        yield from replays(peer)
    if smoke:
        yield on_two_cores(8, rounds=2)
    else:
        yield on_two_cores(520, rounds=10, over=1.6)  # A whole Swiss event.
        yield on_two_cores(520, rounds=5, over=1.6)
        yield on_two_cores(520, rounds=1)  # Starting a process takes up most of the gain.


def installed_peer(folder):
    peer = shutil.copytree(Path(__file__).with_name("peer"), folder / "peer")
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=peer, check=True)
    return peer


def replays(peer):
    """Each time from the stored bytes. We and the peer take turns, after a run that warms up."""
    catalogue = Catalogue.installed()

    def fold(lines):
        game = Game(Log(lines), catalogue)
        return game.view()

    def referee(lines):
        game = Game(Log(lines), catalogue, upto=-1)
        assert referee_again(game) is None
        return game.view()

    with peers_replay(peer) as their_rate:
        for length in (200, 2000) if peer else (40,):
            game = played(length)[0]
            lines, seconds = read_archive(game.archive()).lines, 0.3 if peer else 0.005
            assert fold(lines) == referee(lines) == game.view()
            contenders = (
                partial(rate, referee, lines, seconds),
                partial(their_rate, length, seconds),
                partial(rate, fold, lines, seconds),
            )
            runs = [in_turns(contenders) for _ in range(1 + RUNS)]
            refereed, theirs, folded = zip(*runs[1:], strict=True)
            yield middle_run(f"refereeing again, {length} actions", refereed, theirs, over=1.6)
            yield middle_run(f"folding, {length} actions", folded, theirs, over=10)


def in_turns(contenders):
    turns = [[contender() for contender in contenders] for _ in range(TURNS)]
    return [statistics.mean(rates) for rates in zip(*turns, strict=True)]


def on_two_cores(players, rounds, **target):
    """By the clock, from the archive's bytes, with the start of the second core's process."""
    catalogue, archive = Catalogue.installed(), hosted(players, rounds).archive()
    reports, rates = [], {1: [], 2: []}
    for cores in [1, 2] * RUNS:
        began = time.perf_counter()
        reports.append(verify(read_archive(archive), catalogue, cores=cores))
        rates[cores].append(reports[0].games / (time.perf_counter() - began))
    assert all(report.complete and report == reports[0] for report in reports)
    what = f"verifying {players} players' {reports[0].games} games, two cores against one"
    return middle_run(what, rates[2], rates[1], "games a second", **target)


def middle_run(what, ours, theirs, unit="a second", **target):
    """The run with the median ratio."""
    runs = sorted(zip(ours, theirs, strict=True), key=lambda run: run[0] / (run[1] or 1))
    return compared(what, *runs[len(runs) // 2], unit, **target)


@contextmanager
def peers_replay(peer):
    if not peer:
        yield lambda *_: 0
        return
    with subprocess.Popen(
        ["node", peer / "replay.js"], stdin=PIPE, stdout=PIPE, text=True
    ) as peers:

        def their_rate(length, seconds):
            print(length, seconds, file=peers.stdin, flush=True)
            return float(peers.stdout.readline())

        yield their_rate


def rate(work, lines, seconds):
    began, done = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < seconds or not done:
        work(lines)
        done += len(lines) - 1
    return done / spent


def compared(what, ours, theirs, unit="a second", **target):
    if not theirs:
        return Figure(what, ours, unit, remark="smoke-sized, without the peer")
    return Figure(what, ours / theirs, "×", **target, remark=f"{ours:,.0f} to {theirs:,.0f} {unit}")
