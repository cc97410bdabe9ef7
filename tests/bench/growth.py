"""Whether a long game or a full store slows anything down; bytes stored; start-up time."""

import asyncio
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from tests.bench.figures import Figure, milliseconds
from tests.bench.skirmish import OPTIONS, played
from tests.support.client import HostedGame, succeeded
from tests.support.process import WARBAND, ServerProcess
from warband_core.log.log import new_log_id
from warband_service.store.connect import DATABASE_FILE, open_store
from warband_service.store.contract import Append


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder:
        yield from long_game(Path(folder) / "long", *((30, 60, 3) if smoke else (100, 10_000, 200)))
        yield from full_store(Path(folder), *((3, 20, 3) if smoke else (100, 100_000, 100)))
    times = [milliseconds(lambda: subprocess.check_output([WARBAND, "--help"])) for _ in range(3)]
    yield Figure("warband --help", statistics.median(times), under=300)


def game_at(server, actions):
    game = HostedGame.create(server, options=OPTIONS)
    for seat, action in actions:
        game.act(seat, action)
    return game


def long_game(folder, short, long, repeats):
    """The two games take turns, so that whatever else the machine does slows both alike."""
    actions = played(long + 1)[1]
    with ServerProcess(folder) as server:
        games = {length: game_at(server, actions[:length]) for length in (short, long)}
        server.kill_and_restart()
        times = {what: {short: [], long: []} for what in ("an action", "its undo", "a rewind")}
        for repeat in range(repeats):
            for length, game in games.items():
                seat, action = actions[length]
                game.view()
                for what, work in zip(
                    times, steps(game, seat, action, length, repeat), strict=True
                ):
                    times[what][length].append(milliseconds(work))
    for what, taken in times.items():
        yield ratio(f"{what} at entry {long:,}, against {short}", taken[long], taken[short], 2)


def steps(game, seat, action, length, repeat):
    yield lambda: game.act(seat, action)
    yield lambda: succeeded(game.post("/undo", seat))
    yield lambda: game.view(at=16 + repeat * 7919 % (length - 16))


def full_store(folder, few, many, repeats):
    actions = played(max(200, repeats + 20))[1]
    with ServerProcess(folder / "seed") as seed:
        game_at(seed, actions[:20])
    stored = asyncio.run(first_log(seed.data))
    servers = {count: ServerProcess(folder / str(count)) for count in (few, many)}
    started = {}
    for count, server in servers.items():
        asyncio.run(fill(server.data, stored, count))
        (server.data / "signing.key").write_bytes((seed.data / "signing.key").read_bytes())
        started[count] = []
        for _ in range(1 if repeats < 10 else 3):
            started[count].append(milliseconds(lambda s=server: s.start().http.get("/healthz")))
            server.stop()
    with servers[few], servers[many]:
        games = {count: game_at(server, actions[:20]) for count, server in servers.items()}
        acting, paging = {few: [], many: []}, {few: [], many: []}
        for seat, action in actions[20 : 20 + repeats]:
            for count, game in games.items():
                acting[count].append(milliseconds(lambda g=game, a=(seat, action): g.act(*a)))
                paging[count].append(milliseconds(lambda g=game: page(g)))
    for what, taken in (("an action", acting), ("a page", paging), ("starting", started)):
        yield ratio(f"{what} with {many:,} games, against {few}", taken[many], taken[few], 1.5)
    yield from bytes_stored(folder / "bytes", actions[: 200 if repeats >= 10 else 20])


def page(game):
    assert game.server.http.get(f"/games/{game.id}").status_code == 200


def bytes_stored(folder, actions, games=10):
    sizes = []
    for count in (0, games):
        with ServerProcess(folder) as server:
            for _ in range(count):
                game_at(server, actions)
        sizes.append((server.data / DATABASE_FILE).stat().st_size)
    yield Figure(
        f"stored for a game of {len(actions)} actions", (sizes[1] - sizes[0]) / games / 1e3, "kB"
    )


async def first_log(data):
    store = await open_store(data, None)
    try:
        return next(iter([item async for item in store.dump() if isinstance(item, Append)]))
    finally:
        await store.close()


async def fill(data, log, count):
    """One game's rows under many ids: as large as so many games, and quicker to make."""

    async def copies():
        for _ in range(count):
            yield log._replace(log=new_log_id(os.urandom))

    store = await open_store(data, None)
    await store.fill(copies())
    await store.close()


def ratio(what, these, those, most):
    this, that = statistics.median(these), statistics.median(those)
    return Figure(what, this / that, "×", under=most, remark=f"{this:.1f} to {that:.1f} ms")
