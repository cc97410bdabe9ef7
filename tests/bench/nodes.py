"""The 32 live games over the socket on PostgreSQL, with one node and with two."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.bench.figures import Figure
from tests.bench.live_games import GAMES, LENGTH, WARM_UP, one_round
from tests.bench.skirmish import live_client
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        for count in (2,) if smoke else (1, 2):
            flags = ("--database", postgres.new_database(), "--key-file", Path(folder) / "key")
            with ExitStack() as stack:
                nodes = [ServerProcess(Path(folder) / str(n), *flags) for n in range(count)]
                nodes = [stack.enter_context(node) for node in nodes]
                games, length = (2, 40) if smoke else (GAMES, LENGTH)
                ask = stack.enter_context(live_client(nodes, length, "socket"))
                one_round(ask, [], games, WARM_UP)
                run = one_round(ask, [], games, length)
            rate, remark = run["rate"], f"p99 {run['p99']:.0f} ms"
            yield Figure(f"actions on {count} node(s)", rate, "a second", remark=remark)
