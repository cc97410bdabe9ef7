"""With the key lost, old logs stay readable and checkable, and new ones get a new key."""

import json
from types import SimpleNamespace

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament
from warband_core.errors import Malformed


@pytest.fixture
def lost(tmp_path):
    with Server(tmp_path) as server:
        game, event = duel(server), HostedTournament.create(server, 2, rules=["warband"])
        event.pair()
        key = succeeded(server.http.get("/v1/key"))["key"]
    file = (server.data / "signing.key").rename(tmp_path / "found.key")
    return SimpleNamespace(server=server, game=game, event=event, key=key, file=file)


def told(*arguments):
    done = warband(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def reads_old_and_writes_new(server, lost):
    lost.game.server = lost.event.server = server
    assert lost.game.view("a1")["you"] == "a1"
    for log in (lost.game, lost.event):
        report = succeeded(log.get("/audit"))
        assert (report["complete"], report["key"], bool(log.export())) == (True, lost.key, True)
    refused(lost.game.post("/actions", "a1", {"action": STRIKE}), 409, "key-lost")
    refused(lost.event.post("/players", "organiser", {"name": "Cy"}), 409, "key-lost")
    cookie = {"Cookie": f"t-{lost.event.id}=organiser.{lost.event.tokens['organiser']}"}
    assert server.http.get(f"/tournaments/{lost.event.id}/settings", headers=cookie).is_success
    fork = HostedGame(server, succeeded(lost.game.post("/forks", "a1")))
    fork.act("a1", STRIKE)
    assert fork.view()["key"] == duel(server).view()["key"] != lost.key


def test_the_service_starts_once_the_key_is_given_up_and_plays_on_if_it_turns_up(lost):
    server = lost.server
    with pytest.raises(Malformed) as refusal:
        server.start()
    assert (refusal.value.code, (server.data / "signing.key").exists()) == ("missing-key", False)
    given_up = warband("new-key", *server.store)
    assert (given_up.returncode, lost.key in given_up.stderr) == (0, True)
    with server:
        reads_old_and_writes_new(server, lost)
    file = server.data / "signing.key"
    file.write_text(lost.file.read_text() + file.read_text())
    with server:
        assert lost.game.act("a1", STRIKE)["seq"] == 5


def test_the_store_is_verified_backed_up_and_restored_without_the_key(lost, tmp_path):
    report, warning = told("verify", *lost.server.store)
    assert (report["ok"], report["logs"], lost.key in warning) == (True, 3, True)
    assert told("backup", tmp_path / "backup", *lost.server.store)[0]["lost_keys"] == [lost.key]
    assert not (lost.server.data / "signing.key").exists()
    restored = Server(tmp_path / "restored")
    assert told("restore", tmp_path / "backup", *restored.store)[0]["damaged"] == []
    with restored:
        reads_old_and_writes_new(restored, lost)
        assert not lost.game.view()["imported"]
    assert warband("token", lost.game.id, "a1", *lost.server.store).returncode == 2
