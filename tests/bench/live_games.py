"""32 live games, as ratios to boardgame.io on files, on PostgreSQL and in memory."""

import statistics
import tempfile
from pathlib import Path

from tests.bench.figures import Figure
from tests.bench.peer_ratios import installed_peer
from tests.bench.skirmish import live, node
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess

RATE, TAIL = "moves_per_s_median", "p99_ms"
ROWS = [
    ("over the socket, against files", "socket", "files", RATE, 3.5),
    ("on PostgreSQL, against bgio-postgres", "postgres", "its postgres", RATE, 3),
    ("over the socket, against memory", "socket", "memory", RATE, 0.5),
    ("over HTTP, against files", "http", "files", RATE, None),
    ("the socket's p99, against memory", "socket", "memory", TAIL, None),
]


def benchmark(smoke):
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "sqlite") as server,
    ):
        if smoke:  # `nodes` has PostgreSQL.
            for over in ("socket", "http"):
                rate = live([server], 2, 1, 40, over)[RATE]
                yield Figure(f"over {over}", rate, "a second", remark="smoke-sized, with no peer")
            return
        turns = list(taking_turns(server, Path(folder)))
    for what, ours, theirs, measure, target in ROWS:
        pairs = [(turn[ours][measure], turn[theirs][measure]) for turn in turns]
        ratio = statistics.median(one / other for one, other in pairs)
        remark = ", ".join(f"{one:,.0f} to {other:,.0f}" for one, other in pairs)
        unit = "a second" if measure == RATE else "ms"
        yield Figure(what, ratio, "×", over=target, remark=f"{remark} {unit}")


def taking_turns(server, folder):
    """A machine's speed drifts, so what is compared is run side by side, three times."""
    peer = installed_peer(folder) / "live.js"
    with (
        Postgres() as postgres,
        ServerProcess(folder / "postgres", database=postgres.new_database()) as on_postgres,
    ):
        for _ in range(3):
            yield {
                "memory": node(peer, "memory", 32, 1),
                "socket": live([server], 32, 1, 200, "socket"),
                "files": node(peer, "flatfile", 32, 1),
                "http": live([server], 32, 1, 200, "http"),
                "postgres": live([on_postgres], 32, 1, 200, "socket"),
                "its postgres": node(peer, postgres.new_database(), 32, 1),
            }
