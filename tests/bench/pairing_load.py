"""What pairing and publishing a round of 1,024 players costs a game on the same server."""

import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from random import Random

import httpx

from tests.bench.figures import Figure, latency
from tests.support.client import HostedGame, bearer, succeeded
from tests.support.duel import MUSTER
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament


def benchmark(smoke):
    size, rounds = (64, 2) if smoke else (1024, 5)
    # The organiser has a process of their own, so that the client being timed never waits for it.
    organiser = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--rate-limit", 0) as server,
    ):
        event = HostedTournament.create(server)
        succeeded(event.import_players("\n".join(f"Entrant {n}" for n in range(size)).encode()))
        idle, busy, pairings = [], [], []
        with organiser:
            for number in range(1, rounds + 1):
                rest = organiser.submit(time.sleep, 0.1 if smoke else 1)
                idle += [took for _, took in actions_until(server, rest)]
                url, token = f"{server.url}{event.path}/rounds", event.tokens["organiser"]
                pairing = organiser.submit(pair, url, token)
                actions = actions_until(server, pairing)
                began, ended = pairing.result()
                busy += [took for at, took in actions if began <= at + took / 1000 and at <= ended]
                pairings.append((ended - began) * 1000)
                type_results(event, number)
    remark = f"slowest of {rounds}: {max(pairings):.0f}"
    what = f"Pair and publish a round of {size} over HTTP"
    yield Figure(what, statistics.median(pairings), remark=remark)
    yield latency("A game's action, idle", idle)
    yield Figure("The slowest, idle", max(idle))
    yield latency("A game's action while a round is paired", busy)
    yield Figure("The slowest, while a round is paired", max(busy), under=100)


def pair(url, token):
    """When it began and ended."""
    with httpx.Client(trust_env=False, timeout=120) as http:
        began = time.time()
        succeeded(http.post(url, headers=bearer(token)))
        return began, time.time()


def actions_until(server, future):
    """When each write began, and its milliseconds: a muster, its undo, and so on with no gap."""
    game, actions = HostedGame.create(server, undo="free"), []
    while not future.done():
        for path, body in (("/actions", {"action": MUSTER}), ("/undo", None)):
            began = time.time()
            succeeded(game.post(path, "a1", body))
            actions.append((began, (time.time() - began) * 1000))
    return actions


def type_results(event, number):
    picker = Random(number)
    results = [(t["table"], picker.choice(t["players"])) for t in event.round(number)["tables"]]
    with ThreadPoolExecutor(4) as desks:
        list(desks.map(lambda result: event.result(number, *result), results))
