"""A full hall: what a result costs with 640 phones open, and how moves feel among 512.

The phones are stand-ins, which `stand_ins` compares with real browsers. Set WARBAND_RELEASE to the
`warband` command of release 88b7849, or it is installed from this repository's history.
"""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.bench.figures import Figure
from tests.bench.phones import OpenPage, Phone, at_rest, opened
from tests.support.outside import ROOT
from tests.support.process import WARBAND, ServerProcess

RELEASE = "88b7849"
UNLIMITED = "--rate-limit", 10**6
"""The organiser types two rounds of results in seconds."""
PACE = float(os.environ.get("HALL_PACE", 15))
"""Seconds between one game's moves, on average. Set HALL_PACE for another."""
VERIFY = """
import re, sys, time
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
catalogue, began = Catalogue.installed(), time.process_time()
report = verify(read_archive(open(sys.argv[1], "rb").read()), catalogue, cores=1)
assert report.ok, report.faults
# Not ru_maxrss, which starts from the parent's.
peak = re.search("VmHWM:(.*) kB", open("/proc/self/status").read())[1]
print(time.process_time() - began, int(peak) / 1024)
"""


class Event:
    """A tournament, with its organiser at the API."""

    @classmethod
    async def create(cls, port, players, **terms):
        self = cls()
        self.port, self.api = port, Phone(port)
        made = await self.api.ask("POST", "/v1/tournaments", None, {"name": "Hall", **terms})
        self.id, self.tokens = made["id"], made["tokens"]
        sheet = "\n".join(["Name", *(f"Entrant {n}" for n in range(players))]).encode()
        entered = (await self.ask("POST", "/players/import", sheet))["players"]
        self.players = [each["player"] for each in entered]
        self.tokens |= {each["player"]: each["token"] for each in entered}
        return self

    def ask(self, method, path, body=b"", raw=False):
        address = f"/v1/tournaments/{self.id}{path}"
        return self.api.ask(method, address, self.tokens["organiser"], body, raw=raw)

    async def pair(self):
        paired = await self.ask("POST", "/rounds")
        self.round, self.tables = paired["round"], paired["tables"]

    def result(self, table):
        """As a request."""
        vp = {player: Random(f"{player} {self.round}").randrange(20) for player in table["players"]}
        path = f"/rounds/{self.round}/tables/{table['table']}/result"
        return "PUT", path, {"winner": max(vp, key=vp.get), "vp": vp}

    def page(self, holder, path="", game=None):
        address = f"/games/{game}" if game else f"/tournaments/{self.id}{path}"
        cookie = f"t-{self.id}={holder}.{self.tokens[holder]}" if holder else "none="
        return OpenPage(self.port, address, cookie)


async def metric(port, name):
    """Only Linux tells these."""
    phone = Phone(port)
    told = await phone.ask("GET", "/metrics", raw=True)
    phone.close()
    return float(re.search(rf"^process_{name} (\S+)", told.decode(), re.M)[1])


async def processor_time(port, work):
    began = await metric(port, "cpu_seconds_total")
    await work
    return (await metric(port, "cpu_seconds_total") - began) * 1000


async def third_round(port, players):
    """Just paired, with every player on their own page."""
    event = await Event.create(port, players)
    for _ in range(2):
        await event.pair()
        for table in event.tables:
            await event.ask(*event.result(table))
    await event.pair()
    event.phones = dict(
        zip(event.players, await opened([*map(event.page, event.players)]), strict=True)
    )
    return event


async def one_result(event, results):
    """Its processor time, with all that it causes: the next is given once the hall is at rest."""

    async def give():
        for table in (event.tables.pop() for _ in range(results)):
            seq = (await event.ask(*event.result(table)))["seq"]
            while any(event.phones[player].seq < seq for player in table["players"]):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            await at_rest(event.phones.values(), 0.02)

    return await processor_time(event.port, give()) / results


async def one_redraw(event, holder, path):
    """After a result, which leaves nothing of the last drawing to use again."""
    page, taken = event.page(holder, path), []
    for _ in range(3):
        await one_result(event, 1)
        taken.append(await processor_time(event.port, page.open()))
        await page.close()
        page = event.page(holder, path)
    return statistics.median(taken)


async def results(ports, smoke):
    """Each hall has a host to itself, so that none is charged for another's idle phones."""
    few, many, each = (8, 26, 1) if smoke else (64, 640, 10)
    sizes = zip(ports, (few, many, many), (each, each, 1), strict=False)
    halls = [(await third_round(port, players), count) for port, players, count in sizes]
    runs = [[await one_result(*hall) for hall in halls] for _ in range(3)]
    small, large, *old = map(statistics.median, zip(*runs, strict=True))

    def ratio(against):
        return statistics.median(run[1] / max(run[against], 1) for run in runs)

    what, remark = (
        f"processor time for one result, {many} phones against {few}",
        "{:.1f} to {:.1f} ms",
    )
    figures = [Figure(what, ratio(0), "×", under=3, remark=remark.format(large, small))]
    if old:
        what = f"the same with {many} phones against {RELEASE}"
        figures.append(Figure(what, ratio(2), "×", under=0.1, remark=remark.format(large, *old)))
    for name, *visit in [
        ("the desk", "organiser", ""),
        ("the projector", None, "/projector"),
        ("the standings", None, "/standings"),
    ]:
        taken = await one_redraw(halls[1][0], *visit)
        figures.append(Figure(f"processor time for a gathered redraw of {name}", taken))
    for event, _ in halls:
        await asyncio.gather(*(page.close() for page in event.phones.values()))
        event.api.close()
    return figures


async def mid_round(port, players):
    """Games as a round finds them: each somewhere in its first 40 moves."""
    event = await Event.create(port, players, rules=["first-blood", "warband"])
    await event.pair()

    async def advance(tables):
        phone = Phone(port)
        for table in tables:
            picker, path = Random(table["table"]), f"/v1/games/{table['game']}"
            for _ in range(picker.randrange(40)):
                if (view := await phone.ask("GET", path))["result"]:
                    break
                token = event.tokens[table["players"][view["waiting_for"][0] == "b1"]]
                offer = picker.choice((await phone.ask("GET", f"{path}/offers", token))["offers"])
                await phone.ask("POST", f"{path}/actions", token, {"action": offer["action"]})
        phone.close()

    await asyncio.gather(*(advance(event.tables[n::4]) for n in range(4)))
    return event


async def moves(event, seconds, pace):
    """Each player is on their game's page, with the desk and a projector open beside them."""
    games = [
        [event.page(p, game=table["game"]) for p in table["players"]] for table in event.tables
    ]
    pages = [event.page("organiser"), event.page(None, "/projector")]
    pages = await opened([*pages, *(page for game in games for page in game)])
    await at_rest(pages)
    answered, shown, refused, until = [], [], Counter(), time.perf_counter() + seconds

    async def play(game, picker):
        due = time.perf_counter()
        while (due := due + picker.expovariate(1 / pace)) < until:
            await asyncio.sleep(due - time.perf_counter())
            await at_rest(game, 0.01)
            if movers := [page for page in game if "due" in page.main and page.offers["offers"]]:
                began = time.perf_counter()
                for page in game:
                    page.on_drawn = lambda _, began=began: shown.append(
                        (time.perf_counter() - began) * 1000
                    )
                mover = picker.choice(movers)
                answer, taken = await mover.act(picker.choice(mover.offers["offers"])["action"])
                answered.append(taken)
                refused.update([answer["problem"]["code"]] if "problem" in answer else [])

    async def all_play():
        await asyncio.gather(*(play(game, Random(n)) for n, game in enumerate(games)))
        await at_rest(pages)

    spent = await processor_time(event.port, all_play())
    memory = await metric(event.port, "resident_memory_bytes")
    await asyncio.gather(*(page.close() for page in pages))
    hall = f"in a hall of {2 * len(games)} phones"
    each = f"{len(answered) / seconds:.0f} a second, one in {pace:g} s at each table"
    each += f"; refused: {dict(refused)}" * bool(refused)
    return [
        tail(f"p99 of a move, {hall}", answered),
        tail("p99 from a move to the page that shows it", shown),
        Figure("processor time for a move, with its pages", spent / len(answered), remark=each),
        Figure("the server's memory", memory / 1e6, "MB", under=500),
    ]


def tail(what, times):
    remark = f"median {statistics.median(times):.1f}, of {len(times)}"
    return Figure(what, sorted(times)[int(len(times) * 0.99)], under=100, remark=remark)


async def verified(event, file):
    """Ended first, so that every secret is open and every action is refereed again."""
    for table in event.tables:
        path, token = f"/v1/games/{table['game']}", event.tokens[table["players"][0]]
        if not (await event.api.ask("GET", path))["result"]:
            await event.api.ask("POST", f"{path}/actions", token, {"action": {"type": "concede"}})
    await asyncio.to_thread(file.write_bytes, await event.ask("GET", "/export", raw=True))
    event.api.close()
    told = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", VERIFY, file])
    return map(float, told.split())


async def games(port, file, smoke):
    players, tenth, seconds, pace = (4, 2, 1, 0.2) if smoke else (512, 52, 45, PACE)
    event = await mid_round(port, players)
    figures = await moves(event, seconds, pace)
    costs = await verified(event, file), await verified(await mid_round(port, tenth), file)
    for large, small, what, unit in zip(*costs, ("time", "memory"), ("s", "MB"), strict=True):
        what, remark = (
            f"verifying it, against a tenth of it: {what}",
            f"{large:.1f} to {small:.1f} {unit}",
        )
        figures.append(Figure(what, large / small, "×", under=10, remark=remark))
    return figures


def install_release(folder):
    source, venv = folder / "release.zip", folder / "venv"
    for command in (
        ["git", "-C", ROOT, "archive", "--prefix=warband/", "--output", source, RELEASE],
        [sys.executable, "-m", "venv", venv],
        [venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check", source],
    ):
        subprocess.run(command, check=True)
    return venv / "bin/warband"


def benchmark(smoke):
    if sys.platform != "linux":
        return
    with tempfile.TemporaryDirectory() as name, ExitStack() as servers:
        folder = Path(name)

        def serve(name, program=WARBAND):
            server = ServerProcess(folder / name, *UNLIMITED, program=program)
            return servers.enter_context(server).port

        release = os.environ.get("WARBAND_RELEASE") or (not smoke and install_release(folder))
        ports = [serve("few"), serve("many"), *([serve("old", release)] if release else [])]
        yield from asyncio.run(results(ports, smoke))
        yield from asyncio.run(games(ports[0], folder / "event.warband", smoke))
