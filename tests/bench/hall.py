"""A full hall: 512 players, 256 bridged games, 1,000 streams, and the desk at work."""

import asyncio
import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.bench.figures import Figure
from tests.support.process import ServerProcess

PACE = 2.0
"""Seconds between one game's actions."""
VERIFY = """
import resource, sys, time
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
catalogue, began = Catalogue.installed(), time.process_time()
report = verify(read_archive(open(sys.argv[1], "rb").read()), catalogue)
assert report.ok, report.faults
print(time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


class Phone:
    """One connection. A library's client would take more of the two cores than the server."""

    def __init__(self, port):
        self._port, self._link = port, None

    async def send(self, method, path, token=None, body=b""):
        self._link = self._link or await asyncio.open_connection("127.0.0.1", self._port)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\n{bearer}Content-Length: {len(body)}\r\n\r\n"
        self._link[1].write(head.encode() + body)
        return await self._link[0].readuntil(b"\r\n\r\n")

    async def ask(self, *request, raw=False):
        head = await self.send(*request)
        body = await self._link[0].readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 2"), body
        return body if raw else json.loads(body)

    def close(self):
        if self._link:
            self._link[1].close()


class Table:
    def __init__(self, port, game, tokens, seed):
        self.phone, self.path, self.tokens = Phone(port), f"/v1/games/{game}", tokens
        self.picker, self.seq = Random(seed), 0

    async def act(self, times):
        """As a phone does: look, fetch the offers, take one. False once the game is over."""

        async def timed(what, *request):
            began = time.perf_counter()
            answer = await self.phone.ask(*request)
            times.setdefault(what, []).append((time.perf_counter() - began) * 1000)
            return answer

        view = await timed("a look at the game", "GET", self.path)
        if view["result"]:
            return False
        token = self.tokens[view["waiting_for"][0]]
        offers = (await timed("its offers", "GET", f"{self.path}/offers", token))["offers"]
        body = {"action": self.picker.choice(offers)["action"]}
        self.seq = (await timed("an action", "POST", f"{self.path}/actions", token, body))["seq"]
        return True


async def event(port, players):
    """A tournament with its players entered: its path, the organiser's token, and theirs."""
    phone = Phone(port)
    terms = {"name": "Hall", "rules": ["first-blood", "warband"]}
    made = await phone.ask("POST", "/v1/tournaments", None, terms)
    path, organiser = f"/v1/tournaments/{made['id']}", made["tokens"]["organiser"]
    sheet = "\n".join(["Name", *(f"Entrant {n}" for n in range(players))]).encode()
    entered = (await phone.ask("POST", f"{path}/players/import", organiser, sheet))["players"]
    phone.close()
    return path, organiser, {each["player"]: each["token"] for each in entered}


async def seated(port, players):
    """Games as a round finds them: each somewhere between its muster and its third round."""
    path, organiser, tokens = await event(port, players)
    desk = Phone(port)
    paired = await desk.ask("POST", f"{path}/rounds", organiser)
    desk.close()
    tables = [
        Table(port, t["game"], {"a1": tokens[t["players"][0]], "b1": tokens[t["players"][1]]}, n)
        for n, t in enumerate(paired["tables"])
    ]

    async def advance(some):
        for table in some:
            for _ in range(table.picker.randrange(60)):
                await table.act({})

    await asyncio.gather(*(advance(tables[n::4]) for n in range(4)))
    return path, tables


async def busy_hall(port, players, streams, seconds):
    path, tables = await seated(port, players)
    # A round cannot be paired while its own games run, so a second event of that size is.
    other, organiser, _ = await event(port, players)
    times, desk = {}, {}
    until = time.perf_counter() + seconds

    async def listen(watched):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(
            f"GET {watched.path}/stream?after={watched.seq} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        )
        try:
            while await reader.read(65536):
                pass
        finally:
            writer.close()

    async def play(table):
        due = time.perf_counter() + table.picker.random() * PACE
        while due < until:
            await asyncio.sleep(due - time.perf_counter())
            due += PACE
            await table.act(times)

    async def at_desk(what, after, *request, again=False):
        phone = Phone(port)
        while not desk.get(what) or (again and time.perf_counter() < until):
            await asyncio.sleep(after)
            began = time.perf_counter()
            await phone.ask(*request, raw=True)
            desk.setdefault(what, []).append((time.perf_counter() - began) * 1000)
        phone.close()

    watched = itertools.islice(itertools.cycle(tables), streams)
    listeners = [asyncio.create_task(listen(table)) for table in watched]
    await asyncio.sleep(seconds / 15)
    await asyncio.gather(
        *map(play, tables),
        at_desk("the standings", 0.2, "GET", f"{path}/standings", again=True),
        at_desk("pairing a round", seconds / 4, "POST", f"{other}/rounds", organiser),
        at_desk("the export", seconds / 2, "GET", f"{path}/export"),
    )
    assert not any(listener.done() for listener in listeners)
    for listener in listeners:
        listener.cancel()
    for table in tables:
        table.phone.close()
    return times, desk


async def exported(port, path, tables):
    phone = Phone(port)
    archive = await phone.ask("GET", f"{path}/export", raw=True)
    for each in (phone, *(table.phone for table in tables)):
        each.close()
    return archive


async def finished_event(port, players):
    """Ended, so that every secret is open and every action is refereed again."""
    path, tables = await seated(port, players)
    for table in tables:
        if not (await table.phone.ask("GET", table.path))["result"]:
            concession = {"action": {"type": "concede"}}
            await table.phone.ask("POST", f"{table.path}/actions", table.tokens["a1"], concession)
    return await exported(port, path, tables)


def benchmark(smoke):
    players, streams, seconds = (4, 4, 2.5) if smoke else (512, 1000, 30)
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder) as server:
        times, desk = asyncio.run(busy_hall(server.port, players, streams, seconds))
        for what, taken in times.items():
            taken.sort()
            remark = f"median {taken[len(taken) // 2]:.1f}, of {len(taken)}"
            yield Figure(f"p99 of {what}", taken[int(len(taken) * 0.99)], under=100, remark=remark)
        for what, taken in desk.items():
            yield Figure(f"{what}, at worst", max(taken), remark=f"of {len(taken)}")
        memory = re.search(
            r"^process_resident_memory_bytes (\S+)", server.http.get("/metrics").text, re.M
        )
        if memory:  # Only Linux tells it.
            yield Figure("the server's memory", float(memory[1]) / 1e6, "MB", under=500)
        costs = []
        for size in (2, 4) if smoke else (52, 520):
            file = Path(folder) / "event.warband"
            file.write_bytes(asyncio.run(finished_event(server.port, size)))
            told = subprocess.check_output([sys.executable, "-c", VERIFY, file], text=True)
            costs.append(list(map(float, told.split())))
    for (small, large), what, unit in zip(
        zip(*costs, strict=True), ("time", "memory"), ("s", "MB"), strict=True
    ):
        remark = f"{large:.1f} to {small:.1f} {unit}"
        yield Figure(
            f"verifying it, against a tenth of it: {what}",
            large / small,
            "×",
            under=10,
            remark=remark,
        )
