"""Memory after 10,000 games and 10,000 opened and dropped streams. It needs Linux."""

import http.client
import json
import socket
import struct
import tempfile
import time
from collections import deque
from contextlib import closing

from tests.bench.figures import Figure
from tests.support.client import bearer
from tests.support.duel import MUSTER
from tests.support.process import ServerProcess
from warband_service.hosting.cache import MOST_KEPT

OPEN_AT_ONCE = 50


def metric(server, name):
    lines = server.http.get("/metrics").text.splitlines()
    return float(next(line for line in lines if line.startswith(f"{name} ")).split()[1])


def post(client, path, body, token=None):
    client.request("POST", path, json.dumps(body), bearer(token))
    response = client.getresponse()
    answer = json.load(response)
    assert response.status == 201, answer
    return answer


def listen(server, path, token):
    stream = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    asked = f"GET {path}/stream HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n"
    stream.sendall(asked.encode())
    assert stream.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 200"
    return stream


def soak(server, numbers):
    """Each game has its own names and options, a stream, and an action that the stream is sent."""
    streams = deque()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        for n in numbers:
            options = {"warband": {"max_rounds": 20 + n}}
            terms = {"rules": ["warband"], "sides": [[f"Ann {n}"], ["Bo"]], "options": options}
            game = post(client, "/v1/games", terms)
            path, token = f"/v1/games/{game['id']}", game["tokens"]["a1"]
            streams.append(listen(server, path, token))
            post(client, f"{path}/actions", {"action": MUSTER}, token)
            if len(streams) > OPEN_AT_ONCE:
                with streams.popleft() as stream:
                    if n % 2:  # Reset, with no goodbye.
                        stream.setsockopt(
                            socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                        )
                    else:
                        stream.shutdown(socket.SHUT_RDWR)
    for stream in streams:
        stream.close()
    deadline = time.monotonic() + 10
    while metric(server, "warband_open_streams") and time.monotonic() < deadline:
        time.sleep(0.05)
    return metric(server, "process_resident_memory_bytes") / 2**20


def benchmark(smoke):
    filled, games = (20, 60) if smoke else (2 * MOST_KEPT, 10_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--rate-limit", 10**5) as server,
    ):
        before = soak(server, range(filled))
        yield Figure(f"Memory with the caches full, after {filled:,} games", before, "MiB")
        after = soak(server, range(filled, games))
        yield Figure(f"Memory after {games:,} games and streams", after, "MiB")
        yield Figure("Growth", (after / before - 1) * 100, "%", under=10)
        yield Figure("Streams still open", metric(server, "warband_open_streams"), "", under=1)
        yield Figure("Logs in memory", metric(server, "warband_logs_in_memory"), "")
