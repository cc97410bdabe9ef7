"""Round 5 of a Swiss event of 1,024, beside npm's tournament-pairings (needs node and npm)."""

import gc
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.bench.figures import Figure, milliseconds
from tests.plugins.swiss.rehearsal import Rehearsal, assert_all_play_once, flaws
from warband_rules.swiss import matching
from warband_rules.swiss.plugin import pair

PEER = "tournament-pairings@2.0.1"


def benchmark(smoke):
    size = 128 if smoke else 1024
    event = Rehearsal(size, seed=1)
    for _ in range(4):
        event.play(pair(event.field()))
    field = event.field()
    gc.freeze()  # As the service does, or a full collection of every module is the longest stall.

    runs = [beside_a_thread(replace(field, random=Random(seed))) for seed in range(5)]
    rounds, times, stalls = zip(*runs, strict=True)
    ours = statistics.median(times)
    yield Figure(f"Pair round 5 of {size} players", ours, remark=f"slowest of 5: {max(times):.0f}")
    yield Figure("Longest stall of another thread", max(stalls), under=50)
    yield cost("Warband, the worst of 5", field, max(rounds, key=lambda r: flaws(field, r)))
    with patch.object(matching, "WHOLE", size):
        yield cost("the complete graph's optimum", field, pair(field))
    if not smoke:
        theirs, pairs = peer(field)
        yield Figure(f"The same round by {PEER}", theirs)
        yield cost("the peer, which is not told of sides", field, pairs)
        yield Figure("Warband is faster by", theirs / ours, "times", over=20)


def beside_a_thread(field):
    """The pairs, the time taken, and the longest that a 1 ms sleep took meanwhile."""
    pairs, stall = [], 0
    with ThreadPoolExecutor(1) as pool:
        last = time.perf_counter()
        took = pool.submit(milliseconds, lambda: pairs.extend(pair(field)))
        while True:
            time.sleep(0.001)
            now = time.perf_counter()
            stall, last = max(stall, now - last), now
            if took.done():
                return pairs, took.result(), stall * 1000


def cost(whose, field, pairs):
    assert_all_play_once(field, pairs)
    rematches, gaps, downs, _, sides = flaws(field, pairs)
    remark = f"{rematches} rematches, {downs} second pair-downs, {sides} side clashes"
    return Figure(f"Squared score gaps: {whose}", float(gaps), "", remark=remark)


def peer(field):
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise SystemExit("The peer needs node and npm. Install them, or run with --smoke.")
    players = [
        {
            "id": player.id,
            "score": int(player.points),
            "avoid": sorted(player.met),
            "receivedBye": player.byes > 0,
            "pairedUpDown": any(meeting.paired_down for meeting in player.meetings),
        }
        for player in field.players
    ]
    with tempfile.TemporaryDirectory() as folder:
        install = [npm, "install", "--ignore-scripts", "--no-audit", "--prefix", folder, PEER]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        script = Path(__file__).with_name("pairing_peer.mjs")
        told = subprocess.check_output(
            [node, script], cwd=folder, input=json.dumps(players), text=True
        )
    answer = json.loads(told)
    return answer["ms"], answer["pairs"]
