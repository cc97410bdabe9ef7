"""Games that come from other games."""

import io
import zipfile

import pytest

from tests.support.client import HostedGame, bearer, refused, succeeded
from tests.support.duel import CONCEDE, STEP_BACK, STRIKE, duel, position


def fork(game, by=None, **body):
    response = game.post("/forks", by, body)
    assert response.status_code == 201, response.text
    return HostedGame(game.server, response.json())


def take_in(server, archive):
    response = server.http.post("/v1/imports", content=archive)
    assert response.status_code == 201, response.text
    return HostedGame(server, response.json())


def test_a_fork_names_its_parent_and_plays_on_alone(game):
    game.act("a1", STRIKE)
    before, child = game.lines(), fork(game, at=4)
    parent = child.view()["parent"]
    assert (parent["log"], parent["at"]) == (game.id, 4)
    assert parent["checkpoint"] == succeeded(game.get("/log"))["receipt"]
    assert position(child.view()) == position(game.view(at=4))
    assert set(child.tokens) == {"a1", "b1", "judge"}
    refused(child.request("GET", "", headers=bearer(game.tokens["a1"])), 401)
    assert child.play()["result"]
    assert succeeded(child.get("/audit"))["complete"]
    assert game.lines() == before


def test_a_fork_inherits_what_stands_without_names_or_reasons(game):
    game.act("a1", STEP_BACK)
    game.post("/undo", "a1")
    game.act("judge", STRIKE, narration="Thwack", **{"for": "a1", "reason": "Asleep"})
    child = fork(game, at=7)
    entries = child.entries()
    assert [entry.get("inherited") for entry in entries] == [None, *[True] * 5]
    assert position(child.view()) == position(game.view())
    assert not [word for word in ("Ann", "Asleep") if word in str(entries)]
    assert entries[-1]["narration"] == "Thwack"
    assert succeeded(child.get("/audit"))["complete"]


def test_a_fork_may_have_its_own_names_and_policy(game):
    child = fork(game, at=4, sides=[["Cy"], ["Di"]], undo="free")
    assert [seat["name"] for seat in child.view()["seats"]] == ["Cy", "Di"]
    assert succeeded(child.post("/undo", "a1", {"to": 0}))["status"] == "done"
    refused(game.post("/forks", None, {"sides": [["Cy", "Di"], ["Ed"]]}), 400)


def test_an_agreed_ending_survives_a_fork_of_a_fork(game):
    game.post("/rulings", "a1", {"reason": "Draw?"})
    game.post("/rulings/5/accept", "b1")
    grandchild = fork(fork(game))
    assert grandchild.view()["result"] == game.view()["result"]
    assert succeeded(grandchild.get("/audit"))["complete"]


@pytest.mark.parametrize("at", [-1, 5, 10**30])
def test_a_fork_needs_an_entry_of_the_log(game, at):
    refused(game.post("/forks", "a1", {"at": at}), 409, "no-such-entry")


def test_a_position_with_anothers_secret_is_forked_only_after_the_result(secret_game):
    for by in ("b1", "judge", None):
        refused(secret_game.post("/forks", by, {"at": 1}), 409, "holds-secrets")
    assert fork(secret_game, "b1", at=0).view()["seq"] == 0
    secret_game.act("b1", CONCEDE)
    child = fork(secret_game, "b1", at=1)
    assert child.view("a1")["state"]["envelope"]["words"] == {"a1": "swordfish"}
    assert child.view("b1")["state"]["envelope"]["words"] == {}


def test_an_import_is_another_hosts_read_only_log_that_can_be_forked(game, own_server):
    archive = game.export()
    copy = take_in(own_server, archive)
    own_server.kill_and_restart()
    view = copy.view()
    assert copy.id == view["id"] != game.id
    assert (view["imported"], view["key"]) == (True, game.view()["key"])
    assert position(view) == position(game.view())
    assert copy.entries() == game.entries()
    assert succeeded(copy.get("/audit"))["complete"]
    for path, body in [("/actions", {"action": STRIKE}), ("/undo", {}), ("/seats/a1/token", {})]:
        refused(copy.post(path, None, body), 409, "imported")
    child = fork(copy, at=4)
    child.act("a1", STRIKE)
    assert child.view()["key"] == succeeded(own_server.http.get("/v1/key"))["key"] != view["key"]
    assert copy.export() == archive


def test_importing_a_game_of_this_host_leaves_the_original_alone(server, game):
    copy = take_in(server, game.export())
    game.act("a1", STRIKE)
    assert (game.view()["seq"], copy.view()["seq"]) == (5, 4)
    refused(copy.request("GET", "", headers=bearer(game.tokens["a1"])), 401)


def test_an_archive_that_is_damaged_or_changed_is_not_imported(server):
    archive, changed = duel(server).export(), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as honest, zipfile.ZipFile(changed, "w") as file:
        for name in honest.namelist():
            file.writestr(name, honest.read(name).replace(b'"zone":"close"', b'"zone":"far"'))
    before = server.sql("SELECT count(*) FROM logs")
    for content in (b"", b"{}", archive[:-40]):
        refused(server.http.post("/v1/imports", content=content), 400, "damaged-archive")
    refused(server.http.post("/v1/imports", content=changed.getvalue()), 422, "archive-fails-audit")
    assert server.sql("SELECT count(*) FROM logs") == before
