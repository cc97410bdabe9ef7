"""32 live games, as ratios to boardgame.io on files, on PostgreSQL and in memory."""

import statistics
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.bench.figures import Figure
from tests.bench.peer_ratios import installed_peer
from tests.bench.skirmish import live_client, node
from tests.support.postgres import Postgres
from tests.support.process import ServerProcess

GAMES, LENGTH, WARM_UP = 32, 200, 25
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
        turns = [{name: one_round(*side) for name, side in sides.items()} for _ in range(3)]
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
    """Each side's client, with the processes that serve it."""
    script, postgres = installed_peer(folder) / "live.js", running.enter_context(Postgres())
    on_postgres = ServerProcess(folder / "postgres", database=postgres.new_database())
    running.enter_context(on_postgres)

    def ours(server, over, *database):
        ask = running.enter_context(live_client([server], LENGTH, over))
        return warm(ask, [server.pid, *database], WARM_UP)

    def theirs(store, length, *database):
        ask = running.enter_context(node(script))
        return warm(ask, [ask(store=store)["pid"], *database], length)

    def warm(ask, pids, length):
        one_round(ask, pids, length=length)
        return ask, pids

    return {
        "memory": theirs("", LENGTH),
        "socket": ours(server, "socket"),
        "files": theirs(str(folder / "files"), 2 * WARM_UP),
        "http": ours(server, "http"),
        "postgres": ours(on_postgres, "socket", postgres.pid),
        "its postgres": theirs(postgres.new_database(), 2 * WARM_UP, postgres.pid),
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
