"""A client that openapi-python-client makes from the document, with no settings for our sake."""

import io
import subprocess
import sys
from importlib import import_module

import pytest

from tests.support.duel import MUSTER


@pytest.mark.process
def test_a_generated_client_has_every_route_and_plays_a_move(server, tmp_path, monkeypatch):
    document = server.http.get("/openapi.json")
    (tmp_path / "openapi.json").write_bytes(document.content)
    (tmp_path / "config.yml").write_text("post_hooks: []")  # They only tidy the source.
    flags = "--path openapi.json --config config.yml --meta none --fail-on-warning"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    routes = {
        name: import_module(f"warband_client.api.default.{name}")
        for methods in document.json()["paths"].values()
        for name in (operation["operationId"] for operation in methods.values())
    }
    models, types = (import_module(f"warband_client.{name}") for name in ("models", "types"))
    client = import_module("warband_client").Client("").set_httpx_client(server.client())

    def call(name, *path, **more):
        answer = routes[name].sync_detailed(*path, client=client, **more)
        assert answer.status_code < 300, answer.content
        return answer.parsed

    game = call("create_game", body=models.NewGameBody(rules=["warband"], sides=[["Ann"], ["Bo"]]))
    client.get_httpx_client().headers.update({"Authorization": f"Bearer {game.tokens['a1']}"})
    assert call("get_offers", game.id).offers
    assert (
        call("take_action", game.id, body=models.ActionBody.from_dict({"action": MUSTER})).seq == 1
    )
    assert call("get_game", game.id).waiting_for == ["b1"]
    assert call("get_game_log", game.id).entries[1].action["type"] == MUSTER["type"]
    assert call("get_board", game.id).payload.read().startswith(b"<svg")
    assert "warband_entries_total" in call("get_metrics")
    archive = types.File(io.BytesIO(call("export_game", game.id).payload.read()))
    assert call("import_game", body=archive).seq == 1
