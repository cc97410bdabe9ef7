"""The 32 live games over the socket on PostgreSQL, with one node and with two."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.bench.figures import Figure
from tests.bench.skirmish import live
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        for count in (2,) if smoke else (1, 2):
            flags = ("--database", postgres.new_database(), "--key-file", Path(folder) / "key")
            with ExitStack() as stack:
                nodes = [ServerProcess(Path(folder) / str(n), *flags) for n in range(count)]
                nodes = [stack.enter_context(node) for node in nodes]
                run = live(nodes, *((2, 1, 40) if smoke else (32, 1, 200)), "socket")
            rate, remark = run["moves_per_s_median"], f"p99 {run['p99_ms']:.0f} ms"
            yield Figure(f"actions on {count} node(s)", rate, "a second", remark=remark)
