"""The service's own log."""

import json
import os
import re
import signal
import subprocess

import httpx
import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import MUSTER
from tests.support.process import WARBAND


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
