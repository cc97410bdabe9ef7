"""32 live games, as ratios to boardgame.io on files, on PostgreSQL and in memory."""

import statistics
import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from tests.bench.figures import Figure
from tests.bench.peer_ratios import installed_peer
from tests.bench.skirmish import live_client, node
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess

GAMES, LENGTH, WARM_UP = 32, 200, 25
ON_POSTGRES = 100
"""Whole games there would take the peer minutes. Shorter ones favour it: it rewrites each log."""
ROWS = [
    ("over the socket, against files", "socket", "files", "rate", 3.5),
    ("on PostgreSQL, against bgio-postgres", "postgres", "its postgres", "rate", 3),
    ("over the socket, against memory", "socket", "memory", "rate", 0.5),
    ("over HTTP, against files", "http", "files", "rate", None),
    ("the socket's p99, against memory", "socket", "memory", "p99", None),
]


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        server = running.enter_context(ServerProcess(Path(folder) / "sqlite"))
        if smoke:  # `nodes` has PostgreSQL.
            for over in ("socket", "http"):
                with live_client([server], 40, over) as ask:
                    rate = one_round(ask, [server.pid], 2, 40)["rate"]
                yield Figure(f"over {over}", rate, "a second", remark="smoke-sized, with no peer")
            return
        sides = warmed_up(server, Path(folder), running)
        # A machine's speed drifts, so what is compared is run side by side, three times.
        turns = [{name: play() for name, play in sides.items()} for _ in range(3)]
    for what, ours, theirs, measure, target in ROWS:
        ratio, each = compared(turns, ours, theirs, measure)
        unit = "a second" if measure == "rate" else "ms"
        yield Figure(what, ratio, "×", over=target, remark=f"{each} {unit}")
        if measure == "rate":  # Other work on the machine moves this far less than it does a rate.
            ratio, each = compared(turns, ours, theirs, "processor")
            remark = f"{each} µs an action"
            yield Figure("  by the servers' processor time", 1 / ratio, "×", remark=remark)


def compared(turns, ours, theirs, measure):
    pairs = [(turn[ours][measure], turn[theirs][measure]) for turn in turns]
    each = ", ".join(f"{one:,.0f} to {other:,.0f}" for one, other in pairs)
    return statistics.median(one / other for one, other in pairs), each


def warmed_up(server, folder, running):
    """For each side, a function that plays one round."""
    script, postgres = installed_peer(folder) / "live.js", running.enter_context(Postgres())
    on_postgres = ServerProcess(folder / "postgres", database=postgres.new_database())
    running.enter_context(on_postgres)

    def ours(server, over, length, *database):
        ask = running.enter_context(live_client([server], length, over))
        one_round(ask, [], length=WARM_UP)
        return partial(one_round, ask, [server.pid, *database], length=length)

    def theirs(store, length, *database):
        ask = running.enter_context(node(script))
        pids = [ask(store=store)["pid"], *database]
        one_round(ask, [], length=length // 4 if store else length)  # For its compiler.
        return partial(one_round, ask, pids, length=length)

    return {
        "memory": theirs("", LENGTH),
        "socket": ours(server, "socket", LENGTH),
        "files": theirs(str(folder / "files"), LENGTH),
        "http": ours(server, "http", LENGTH),
        "postgres": ours(on_postgres, "socket", ON_POSTGRES, postgres.pid),
        "its postgres": theirs(postgres.new_database(), ON_POSTGRES, postgres.pid),
    }


def one_round(ask, pids, games=GAMES, length=LENGTH):
    """Actions a second, their p99, and the servers' microseconds for each."""
    ask(seat=games)
    before = processor_seconds(pids)
    figures = ask(play=length)
    return figures | {"processor": (processor_seconds(pids) - before) / (games * length) * 1e6}


def processor_seconds(pids):
    """With their children's, living or ended."""
    seconds = 0
    for parent in map(psutil.Process, pids):
        for process in (parent, *parent.children()):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
    return seconds
