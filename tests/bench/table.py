"""Checks and offers on a 12-a-side First Blood table, and what they cost another game."""

import itertools
import multiprocessing
import statistics
import sys
import tempfile
import time
from functools import partial
from random import Random

import httpx
import msgspec

from tests.bench.figures import Figure, latency, milliseconds
from tests.support.client import HostedGame, bearer, succeeded
from tests.support.process import ServerProcess
from warband_core import LocalGame
from warband_core.game.actions import Request
from warband_core.game.referee.offers import offers_for
from warband_core.game.referee.play import check_only
from warband_rules.first_blood import State

ARMY = ["levy", "pikes", "bulwark", "riders", "reaver", "ogre"] * 2
MUSTER = {"type": "first-blood.muster", "profiles": ARMY}
HORDE = [{"name": "Horde", "points": 100, "warriors": 24, "base_mm": 40 + n} for n in range(12)]
"""Too many to stand within 3" of any card, so that every offer is a search for Surrounded!"""
SURROUNDED = "offers for 12 Surrounded hordes"
SCENARIOS = ("the-ford", "barrow-mist", "blood-feud")


def options(scenario, table):
    return {"first-blood": {"scenario": scenario, "table": table, "points": 1500}}


def benchmark(smoke):
    tables = [("blood-feud", 24)] if smoke else itertools.product(SCENARIOS, (24, 36, 48))
    timings, repeats = {}, 1 if smoke else 3
    for scenario, table in tables:
        for what, taken in deployment_timings(ARMY, scenario, table, repeats):
            timings.setdefault(what, []).append((taken, f'{scenario} at {table}"'))
    for table in [24] if smoke else [24, 48]:
        for what, taken in deployment_timings(HORDE, "blood-feud", table, repeats):
            if what == "offers for a reveal":
                timings.setdefault(SURROUNDED, []).append((taken, f'blood-feud at {table}"'))
    targets = {"check a placement": 5, "offers for a reveal": 100, SURROUNDED: 100}
    for what, found in timings.items():
        worst, where = max(found)
        remark = f"{where}; median {statistics.median(t for t, _ in found):.2f}, of {len(found)}"
        yield Figure(f"{what}, cold, worst position", worst, under=targets.get(what), remark=remark)
    yield from beside_a_busy_table(0.3 if smoke else 5)


def cold(call, repeats):
    """The median time of a call that finds all of the plugin's caches empty."""
    modules = [m for n, m in sys.modules.items() if n.startswith("warband_rules.first_blood")]
    caches = [f for module in modules for f in vars(module).values() if hasattr(f, "cache_clear")]
    times = []
    for _ in range(repeats):
        for cache in caches:
            cache.cache_clear()
        times.append(milliseconds(call))
    return statistics.median(times)


def choose(actions, picker):
    """The scenario's terrain, and cards mostly forward, where the table is most crowded."""
    kind = actions[0]["type"]
    crowding = kind == "first-blood.place-card" and picker.random() < 0.7
    return actions[0] if crowding or kind.endswith("terrain") else picker.choice(actions)


def deployment_timings(army, scenario, table, repeats):
    """Time every position of one deployment, by the calls that the routes make."""
    local, picker = LocalGame(["first-blood"], options=options(scenario, table)), Random(0)
    game = local._game
    local.act("a1", MUSTER | {"profiles": army})
    local.act("b1", MUSTER | {"profiles": army})
    while not local.result and local.view().state(State).phase not in ("scored", "supremacy"):
        seat, phase = local.waiting_for[0], local.view().state(State).phase
        action = choose([msgspec.to_builtins(o.action) for o in local.offers(seat)], picker)
        request = Request(seat, game.codec.action(msgspec.json.encode(action)))

        if what := {"placing": "a placement", "revealing": "a reveal"}.get(phase):
            yield f"check {what}", cold(partial(check_only, game, request), repeats)
            yield f"offers for {what}", cold(partial(offers_for, game, seat, game.seq), repeats)
        local.act(seat, action)


def hosted_table(server, phase, cards):
    """A crowded game in that phase, with so many cards face down; and the seat to act."""
    game = HostedGame.create(server, ["first-blood"], options=options("blood-feud", 24))
    picker = Random(0)
    game.act("a1", MUSTER)
    game.act("b1", MUSTER)
    while True:
        view = game.view()
        seat, state = view["waiting_for"][0], view["state"]["first-blood"]
        if state["phase"] == phase and len(state["cards"]) >= cards:
            return game, seat
        game.act(seat, choose([offer["action"] for offer in game.offers(seat)], picker))


def ask_without_pause(url, requests, started, stop):
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
        for method, path, token, body in itertools.cycle(requests):
            succeeded(http.request(method, path, headers=bearer(token), json=body))
            started.set()
            if stop.is_set():
                return


def warband_actions(server, seconds):
    times, picker, end = [], Random(0), time.monotonic() + seconds
    while not times or time.monotonic() < end:
        game = HostedGame.create(server)
        while (waiting := game.view()["waiting_for"]) and (not times or time.monotonic() < end):
            action = picker.choice(game.offers(waiting[0]))["action"]
            times.append(milliseconds(partial(game.act, waiting[0], action)))
    return times


def beside_a_busy_table(seconds):
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--rate-limit", 0) as server,
    ):
        placing, placer = hosted_table(server, "placing", 23)
        revealing, revealer = hosted_table(server, "revealing", 24)
        placement = {"action": placing.offers(placer)[0]["action"]}
        requests = [
            ("POST", f"{placing.path}/checks", placing.tokens[placer], placement),
            ("GET", f"{revealing.path}/offers", revealing.tokens[revealer], None),
        ]
        count = range(int(seconds * 20))
        checks = [milliseconds(lambda: placing.post("/checks", placer, placement)) for _ in count]
        yield latency("check the 24th placement over HTTP", checks)
        offers = [milliseconds(lambda: revealing.offers(revealer)) for _ in count]
        yield latency("offers for the first reveal over HTTP", offers)
        yield latency("a Warband action over HTTP, alone", warband_actions(server, seconds))
        # In a process of its own, so that the client being timed does not wait for this one.
        spawn = multiprocessing.get_context("spawn")
        started, stop = spawn.Event(), spawn.Event()
        busy = spawn.Process(target=ask_without_pause, args=(server.url, requests, started, stop))
        busy.start()
        try:
            assert started.wait(60), "The busy table never got an answer."
            times = warband_actions(server, seconds)
        finally:
            stop.set()
            busy.join()
        assert busy.exitcode == 0, "The busy table stopped early."
        yield latency("a Warband action while those two are asked without pause", times)
