"""The service's own log."""

import json
import os
import re
import signal
import subprocess

import httpx
import pytest

from tests.service.limits.watching import metric
from tests.service.web.seats import OWN_PAGE, headers_of
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import MUSTER
from tests.support.process import WARBAND
from tests.support.server import Server
from warband_service.hosting.streams import Streams


@pytest.fixture
def server(server_process):
    """It is the command that sets logging up."""
    return server_process


@pytest.fixture
def own_server(own_process):
    return own_process


def test_off_a_terminal_a_request_is_a_json_line_under_its_id(server, game):
    answer = game.post("/redo", "a1")
    line = server.logged(answer.headers["x-request-id"])
    assert (line["method"], line["route"]) == ("POST", "/v1/games/{id}/redo")
    assert (line["status"], line["code"], line["log"]) == (409, "nothing-to-redo", game.id)


@pytest.mark.parametrize(("action", "status"), [("envelope.tear", 503), ("nonsense", 400)])
def test_a_pages_failure_is_logged_and_counted_as_what_it_is(
    own_server, secret_game, action, status
):
    labels = f'method="POST",route="/games/{{id}}/api/actions",status="{status}"'
    before = metric(own_server, counter := f"warband_request_seconds_count{{{labels}}}")
    path, headers = f"/games/{secret_game.id}/api/actions", OWN_PAGE | headers_of(secret_game, "a1")
    answer = own_server.http.post(path, json={"action": {"type": action}}, headers=headers)
    line = own_server.logged(answer.headers["x-request-id"])
    assert (answer.json()["status"], line["status"]) == (status, status)
    assert ("envelope.py" in line.get("exception", "")) == (status == 503)
    assert metric(own_server, counter) == before + 1


def test_a_callers_request_id_is_kept_only_if_it_is_plain(server):
    def echoed(sent):
        return server.http.get("/healthz", headers={"X-Request-ID": sent}).headers["x-request-id"]

    assert echoed("trace-7") == "trace-7"
    assert re.fullmatch("[0-9a-f]{16}", echoed('"} not plain'))


def test_the_log_never_holds_a_token_name_or_secret(own_server, secret_game):
    game, token = secret_game, secret_game.tokens["a1"]
    game.act("a1", MUSTER, narration="For Wessex")
    game.request("GET", "", "a1", params={"token": token}, headers={"Cookie": f"seat={token}"})
    for path in (f"/{token}", f"/v1/games/{token}", f"{game.path}/seats/{token}/token"):
        own_server.http.post(path)
    refused(game.post("/actions", "a1", {"action": {"type": "swordfish"}}), 400)
    new_token = succeeded(game.post("/seats/b1/token", "b1"))["token"]
    crash = game.post("/actions", "a1", {"action": {"type": "envelope.tear"}})
    line = own_server.logged(crash.headers["x-request-id"])
    assert (line["level"], line["plugin"]) == ("error", "envelope")
    assert "envelope.py" in line["exception"]
    text = own_server.log_file.read_text()
    private = [*game.tokens.values(), new_token, "Annabel", "Wessex", "swordfish", "PRIVATE"]
    assert [word for word in private if word in text] == []
    assert all("timestamp" in json.loads(line) for line in text.splitlines())


def test_a_stream_that_breaks_is_logged_as_a_failure(tmp_path, monkeypatch):
    with Server(tmp_path) as server:
        game = HostedGame.create(server)
        monkeypatch.setattr(Streams, "follow", lambda *_: 1 / 0)
        with pytest.raises(httpx.ReadError):
            game.request("GET", "/stream", headers={"X-Request-ID": "broken"})
        line = server.logged("broken")
    assert (line["level"], line["status"]) == ("error", 500)
    assert "ZeroDivisionError" in line["exception"]


@pytest.mark.process
def test_on_a_terminal_the_log_is_readable(tmp_path):
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [WARBAND, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            httpx.get(f"{url}/healthz", headers={"X-Request-ID": "seen"}, trust_env=False)
            shown = ""
            while "seen" not in shown:
                shown += os.read(screen, 4096).decode()
        finally:
            process.send_signal(signal.SIGINT)
    for descriptor in (screen, terminal):
        os.close(descriptor)
    plain = re.sub(r"\x1b\[[0-9;]*m", "", shown)
    assert re.search(r"request +method=GET route=/healthz status=200 .*request_id=seen", plain)


@pytest.mark.process
def test_the_log_is_json_to_its_end_when_a_service_with_workers_is_killed(tmp_path):
    command = [WARBAND, "serve", "--port", "0", "--data", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                terms = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
                game = succeeded(http.post("/v1/games", json=terms))
                succeeded(http.get(f"/v1/games/{game['id']}/audit"))
        finally:
            process.kill()
        lines = process.stderr.readlines()  # Until the last of its children has ended.
    assert lines
    assert all("timestamp" in json.loads(line) for line in lines)
