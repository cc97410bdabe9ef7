"""Many players at once, who retry as real clients do and remember what they were told."""

import itertools
import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.client import bearer, succeeded
from warband_core.log.evidence import read_evidence
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify


class Persistent:
    """In the place of a `Server`: it sends each request to any node, again until one answers."""

    def __init__(self, *nodes):
        self.http = self
        self.retries = 0
        self._turn = itertools.count()
        self._pausing = threading.Lock()
        self._answered = time.monotonic()
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
        self._clients = [node.client(limits=limits) for node in nodes]

    def request(self, method, path, headers=None, **options):
        headers = {"Idempotency-Key": uuid.uuid4().hex} | (headers or {})
        began = time.monotonic()
        while (sent := time.monotonic()) < max(began, self._answered) + 180:
            client = self._clients[next(self._turn) % len(self._clients)]
            try:
                answer = client.request(method, path, headers=headers, timeout=60, **options)
                if answer.status_code != 503 or answer.json()["code"] != "store-unavailable":
                    self._answered = time.monotonic()
                    return answer
            except httpx.TransportError:
                pass
            with self._pausing:  # They knock in turn, and all come back once one is answered.
                self.retries += 1
                time.sleep(0.05 if self._answered < sent else 0)
        raise AssertionError(f"No node answered {method} {path}.")

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def close(self):
        for client in self._clients:
            client.close()


class Crowd:
    """Plays games to their end, and starts new ones. Each action's narration is unique."""

    def __init__(self, nodes, games, clients_each=1):
        self.server = Persistent(*nodes)
        self.acknowledged = []
        """(game, seq, narration, receipt)"""
        self.games = []
        self._tables = [self._new_game() for _ in range(games)]
        self._clients = games * clients_each
        self._racing = clients_each > 1
        self._done = threading.Event()

    def _new_game(self):
        body = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], "judge": True}
        self.games.append(game := succeeded(self.server.post("/v1/games", json=body)))
        return game

    def _play(self, number):
        picker, table = random.Random(number), number % len(self._tables)
        while not self._done.is_set():
            game = self._tables[table]
            path = f"/v1/games/{game['id']}"
            view = succeeded(self.server.request("GET", path))
            if view["result"]:
                if number == table:
                    self._tables[table] = self._new_game()
                continue
            seat = bearer(game["tokens"][picker.choice(view["waiting_for"])])
            offers = succeeded(self.server.request("GET", f"{path}/offers", seat))["offers"]
            if offers:
                mark = uuid.uuid4().hex
                move = {"action": picker.choice(offers)["action"], "narration": mark}
                self._write(game, "actions", seat, move, mark)
            # A ruling is as valid the second time, so only its key keeps it from being doubled.
            mark = uuid.uuid4().hex
            self._write(game, "rulings", bearer(game["tokens"]["judge"]), {"reason": mark}, mark)

    def _write(self, game, route, headers, body, mark):
        answer = self.server.post(f"/v1/games/{game['id']}/{route}", headers=headers, json=body)
        if not (self._racing and answer.status_code in (403, 409, 422)):
            told = succeeded(answer)
            self.acknowledged.append((game["id"], told["seq"], mark, told["receipt"]))

    def wait_for(self, more):
        """Until that many more entries have been acknowledged."""
        wanted = len(self.acknowledged) + more
        while len(self.acknowledged) < wanted:
            for client in self._playing:
                if client.done():
                    client.result()
            time.sleep(0.005)

    def __enter__(self):
        self._threads = ThreadPoolExecutor(self._clients)
        self._playing = [self._threads.submit(self._play, n) for n in range(self._clients)]
        return self

    def __exit__(self, *_):
        self._done.set()
        self._threads.shutdown()
        for client in self._playing:
            client.result()

    def reckon(self):
        """How many entries were lost, how many nobody was told of, and how many logs fail."""
        lost = extra = failing = 0
        catalogue = Catalogue.installed(())
        for game in self.games:
            export = self.server.request("GET", f"/v1/games/{game['id']}/export")
            archive = read_evidence(export.content).archive
            log, told = archive.log(), [each for each in self.acknowledged if each[0] == game["id"]]
            texts = {(o.seq, bytes(o.value).decode().strip('"')) for o in log.openings.values()}
            found = sum((seq, mark) in texts for _, seq, mark, _ in told)
            lost, extra = lost + len(told) - found, extra + log.seq - found
            receipts = [game["receipt"], *(receipt for *_, receipt in told)]
            report = verify(archive, catalogue, None, receipts)
            failing += not (report.complete and report.receipted == log.seq)
        self.server.close()
        return lost, extra, failing
