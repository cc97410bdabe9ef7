"""A game goes on while a hall asks for the audit and the evidence, and some send heavy files."""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil

from tests.bench.figures import Figure, milliseconds
from tests.support import heavy_files
from tests.support.client import HostedGame, bearer, succeeded
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament

BRIDGED = ["first-blood", "warband"]


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder:
        with ServerProcess(folder, "--rate-limit", 0) as server:
            event = played_event(server, *((4, 1) if smoke else (64, 3)))
            other = HostedGame.create(server, BRIDGED)
            other.play(until=lambda view: view["stage"] == "combat")
        with server:  # Afresh, so that nothing is in memory.
            requests = [*evidence_requests(server, event), *uploads(server, smoke)]
            times, memory, seconds = during(requests, server, other)
    for what, taken in times.items():
        p99, remark = sorted(taken)[int(len(taken) * 0.99)], f"of {len(taken)}"
        yield Figure(f"another game's {what}, p99", p99, under=250, remark=remark)
    yield Figure("the service and its workers, at most", memory, "MiB", under=1024)
    yield Figure(f"until all {len(requests)} are answered", seconds, "s")


def played_event(server, players, rounds):
    """The last round is still being deployed, so that every player has secrets of their own."""
    event = HostedTournament.create(server, players, rules=BRIDGED)
    for number in range(1, rounds + 1):
        for table in event.pair()["tables"]:
            game = event.game(table)
            game.play(table["table"], until=lambda view, n=number: n == rounds and view["seq"] > 12)
    return event


def evidence_requests(server, event):
    for player in event.players():
        cookie = {"Cookie": f"t-{event.id}={player}.{event.tokens[player]}"}
        audit, export = f"/tournaments/{event.id}/audit", f"{event.path}/export"
        yield 200, partial(server.http.get, audit, headers=cookie)
        yield 200, partial(server.http.get, export, headers=bearer(event.tokens[player]))


def uploads(server, smoke):
    desk = HostedTournament.create(server, 1, rules=["warband"], lists=True)
    yield 200, partial(desk.request, "PUT", "/players/p1/list", "p1", content=army_list(smoke))
    if not smoke:
        importing = partial(server.http.post, "/v1/imports")
        yield 400, partial(importing, content=heavy_files.archive_of_blank_lines())
        yield 413, partial(importing, content=heavy_files.archive_of_one_long_line())
        sheet = heavy_files.sheet_of_blank_lines()
        yield 413, partial(desk.request, "POST", "/players/import", "organiser", content=sheet)


def army_list(smoke):
    return heavy_files.list_with_formatted_rows(10 if smoke else 50_000)


def during(requests, server, game):
    """The times of a game's page and offers, and the most memory, until all are answered."""
    token, service = game.tokens[game.view()["waiting_for"][0]], psutil.Process(server.pid)
    times, memory, start = {"page": [], "offers": []}, 0, threading.Event()

    def ask(status, request):
        start.wait()
        answer = request(timeout=600)
        assert answer.status_code == status, answer.text

    with ThreadPoolExecutor(len(requests)) as hall, server.client(headers=bearer(token)) as phone:
        asked = [hall.submit(ask, *request) for request in requests]
        looks = {
            "page": lambda: phone.get(f"/games/{game.id}").raise_for_status(),
            "offers": lambda: succeeded(phone.get(f"{game.path}/offers")),
        }
        looks["page"]()  # The first also compiles its template.
        began = time.perf_counter()
        start.set()
        while not all(each.done() for each in asked):
            for what, look in looks.items():
                times[what].append(milliseconds(look))
            processes = [service, *service.children(recursive=True)]
            memory = max(memory, sum(each.memory_info().rss for each in processes) / 2**20)
            time.sleep(0.02)
        for each in asked:
            each.result()
    return times, memory, time.perf_counter() - began
