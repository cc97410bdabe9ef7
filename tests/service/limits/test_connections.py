import json
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.service.limits.watching import metric, soon
from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.duel import duel
from tests.support.outside import missing
from tests.support.sockets import socket_of
from warband_service.server import connection


def connect(server, sent=b""):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(15)
    client.connect(("127.0.0.1", server.port))
    client.sendall(sent)
    return client


def is_held(server, client):
    """Whether the service still has its end of the connection."""
    return any(each.client == client.getsockname() for each in list(server.connections))


@pytest.fixture
def impatient(inner, monkeypatch):
    monkeypatch.setattr(connection, "STALL_SECONDS", 0.5)
    return inner


@pytest.fixture(scope="module")
def long_game(inner):
    """Its stream is more than every buffer on the way holds."""
    game = HostedGame.create(inner)
    for _ in range(30):
        succeeded(game.post("/rulings", "judge", {"reason": "🎲" * 2000}))
    return game


@pytest.mark.parametrize(("size", "status"), [(2**16, b"200"), (2**16 + 1, b"431")])
def test_headers_hold_64_kib(inner, size, status):
    head = b"GET /healthz HTTP/1.1\r\nConnection: close\r\nPadding: ".ljust(size - 4, b"x")
    with connect(inner, head + b"\r\n\r\n") as client, client.makefile("rb") as file:
        answer = file.read()
    assert answer.split()[1] == status
    assert ("64 KiB" in str(json.loads(answer.partition(b"\r\n\r\n")[2]))) == (status == b"431")


def test_answers_that_are_a_head_alone_are_not_held_back_for_a_body(inner):
    with connect(inner, b"HEAD /healthz HTTP/1.1\r\n\r\n") as client:
        assert client.recv(4096).endswith(b"\r\n\r\n")
        client.sendall(b"POST /v1/games HTTP/1.1\r\nExpect: 100-continue\r\n")
        client.sendall(b"Content-Length: 2\r\n\r\n")
        assert client.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(b"{}")
        assert client.recv(4096).startswith(b"HTTP/1.1 400")


def test_requests_that_are_sent_together_are_answered_in_turn(inner):
    asked = b"GET /healthz HTTP/1.1\r\n\r\nGET /v1/none HTTP/1.1\r\nConnection: close\r\n\r\n"
    with connect(inner, asked) as client, client.makefile("rb") as file:
        _, first, second = file.read().split(b"HTTP/1.1 ")
    bodies = [json.loads(answer.partition(b"\r\n\r\n")[2]) for answer in (first, second)]
    assert [body["status"] for body in bodies] == ["ok", 404]


@pytest.mark.process
def test_curl_is_served_with_its_body_though_it_offers_http_2(inner):
    game, curl = duel(inner), shutil.which("curl") or missing("needs curl")
    url, token = f"http://127.0.0.1:{inner.port}{game.path}/undo", game.tokens["b1"]
    command = [curl, "--http2", "--noproxy", "*", "--oauth2-bearer", token, "-d", '{"to":999}', url]
    answer = json.loads(subprocess.run(command, capture_output=True, timeout=30).stdout)
    assert answer == game.post("/undo", "b1", {"to": 999}).json()
    assert game.view()["seq"] == 4


@pytest.mark.parametrize("piece", [1, 2**16])
@pytest.mark.parametrize("upgrade", ["h2c", "websocket", "TLS/1.0"])
def test_requests_that_offer_an_upgrade_keep_their_bodies(inner, upgrade, piece):
    game = HostedGame.create(inner)
    head = (
        f"POST {game.path}/rulings HTTP/1.1\r\nAuthorization: Bearer {game.tokens['judge']}\r\n"
        f"Upgrade: {upgrade}\r\nConnection: Upgrade"
    )
    asked = (
        f'{head}\r\nContent-Length: 16\r\n\r\n{{"reason":"one"}}'
        f'{head}, close\r\nTransfer-Encoding: chunked\r\n\r\n10\r\n{{"reason":"two"}}\r\n0\r\n\r\n'
    ).encode()
    with connect(inner) as client, client.makefile("rb") as file:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for at in range(0, len(asked), piece):
            client.sendall(asked[at : at + piece])
        assert file.read().count(b"HTTP/1.1 201") == 2
    assert [entry["reason"] for entry in game.entries()[1:]] == ["one", "two"]


@pytest.mark.parametrize(
    "sent", [b"", b"GET /heal", b"POST /v1/games HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"]
)
def test_a_stalled_request_is_cut_off_with_the_limit_lowered(impatient, sent):
    with connect(impatient, sent) as client:
        assert client.recv(1) == b""


def test_a_request_that_trickles_in_is_answered_with_the_limit_lowered(impatient):
    with connect(impatient) as client:
        for byte in b"GET /healthz HTTP/1.1\r\n\r\n":
            client.sendall(bytes([byte]))
            time.sleep(0.05)
        assert client.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("path", ["/stream", "/log"])
def test_a_reader_that_stops_loses_its_connection_with_the_limit_lowered(
    impatient, long_game, path
):
    with connect(impatient, f"GET {long_game.path}{path} HTTP/1.1\r\n\r\n".encode()) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        assert soon(lambda: not is_held(impatient, client))
        assert soon(lambda: metric(impatient, "warband_open_streams") == 0)


def test_a_socket_is_dropped_if_it_is_not_read_but_not_for_being_quiet(impatient, long_game):
    upgrade = (
        f"GET {long_game.path}/socket HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Host: here\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    with socket_of(long_game, after=30) as quiet, connect(impatient, upgrade.encode()) as stuck:
        assert stuck.recv(12) == b"HTTP/1.1 101"
        stuck.sendall(b"\x81\x82\0\0\0\0{}")
        assert soon(lambda: not is_held(impatient, stuck))
        assert soon(lambda: metric(impatient, "warband_open_streams") == 1)
        assert quiet.ask(action={})["problem"]["code"] == "spectator"


def test_a_slow_listener_and_a_quiet_stream_are_kept_with_the_limit_lowered(impatient, long_game):
    with connect(impatient, f"GET {long_game.path}/stream HTTP/1.1\r\n\r\n".encode()) as client:
        heard = b""
        while b"id: 30\n" not in heard or not heard.endswith(b"\n\n\r\n"):
            heard += (piece := client.recv(4096))
            assert piece
            time.sleep(0.01)
        time.sleep(1.2)
        assert is_held(impatient, client)


@pytest.mark.parametrize(("limit", "logs"), [("MOST_STREAMS", 2), ("MOST_STREAMS_OF_A_LOG", 1)])
def test_open_streams_with_the_limit_lowered(inner, monkeypatch, limit, logs):
    assert soon(lambda: metric(inner, "warband_open_streams") == 0)
    monkeypatch.setattr(f"warband_service.hosting.streams.{limit}", 4)
    games = [HostedGame.create(inner) for _ in range(logs)]
    with ExitStack() as stack:
        streams = [sent_events(stack.enter_context(games[n % logs].stream())) for n in range(4)]
        assert [next(stream)[0] for stream in streams] == [0] * 4
        assert metric(inner, "warband_open_streams") == 4
        assert refused(games[0].get("/stream"), 429, "too-many-streams")
    assert soon(lambda: metric(inner, "warband_open_streams") == 0)
    with games[0].stream() as again:
        assert again.status_code == 200
