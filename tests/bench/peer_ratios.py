"""Folding and refereeing again, as ratios to boardgame.io in the same run."""

import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from tests.bench.figures import Figure
from tests.bench.skirmish import played
from warband_core.game.audit.entries import referee_again
from warband_core.game.state.game import Game
from warband_core.log.archive import read_archive
from warband_core.log.log import Log
from warband_core.rules.loading.catalogue import Catalogue


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder:
        peer = None if smoke else installed_peer(Path(folder))
        yield from replays(peer)


def installed_peer(folder):
    peer = shutil.copytree(Path(__file__).with_name("peer"), folder / "peer")
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=peer, check=True)
    return peer


def replays(peer):
    """Each time from the stored bytes. We and the peer take turns, since a shared machine's speed
    drifts: a figure is the median of fifteen rounds, after three that warm up."""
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
            rounds = [
                (
                    rate(referee, lines, seconds),
                    their_rate(length, seconds),
                    rate(fold, lines, seconds),
                )
                for _ in range(18)
            ]
            refereed, theirs, folded = map(statistics.median, zip(*rounds[3:], strict=True))
            yield compared(f"refereeing again, {length} actions", refereed, theirs, over=2)
            yield compared(f"folding, {length} actions", folded, theirs, over=10)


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
