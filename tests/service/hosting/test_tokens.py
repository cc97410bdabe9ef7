"""Replacing a token, over HTTP and from the data folder."""

import json

import pytest

from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.duel import STRIKE
from tests.support.server import warband


@pytest.mark.parametrize(("by", "flagged"), [("a1", False), ("judge", True)])
def test_a_new_token_ends_the_old_one_at_once_and_is_logged(game, by, flagged):
    answer = succeeded(game.post("/seats/a1/token", by))
    assert answer["seq"] == 5
    refused(game.get("", "a1"), 401, "bad-token")
    game.tokens["a1"] = answer["token"]
    game.act("a1", STRIKE)
    assert "token" in game.entries("b1")[5]["text"]
    (note,) = succeeded(game.get("/audit"))["notes"]
    assert (note["seq"], note["kind"], note["flagged"]) == (5, "token", flagged)


def test_a_seat_replaces_only_its_own_token(game):
    refused(game.post("/seats/a1/token", "b1"), 403, "not-yours")
    refused(game.post("/seats/judge/token", "b1"), 403, "not-yours")
    refused(game.post("/seats/a2/token", "judge"), 404, "no-such-seat")
    assert game.view("a1")["seq"] == 4


def test_undo_never_brings_an_old_token_back(game):
    game.post("/seats/a1/token", "a1")
    succeeded(game.post("/undo", "judge", {"to": 0, "reason": "Again"}))
    refused(game.get("", "a1"), 401)


def test_the_command_issues_a_token_while_the_service_runs(server, game):
    with game.stream("a1", 4) as lost, game.stream("b1", 4) as other:
        done = warband("token", game.id, "a1", "--data", server.data)
        assert done.returncode == 0, done.stderr
        assert list(sent_events(lost)) == []
        assert next(sent_events(other))[1]["events"] == [{"type": "token-replaced", "holder": "a1"}]
    refused(game.get("", "a1"), 401)
    game.tokens["a1"] = done.stdout.strip().partition("#")[2]
    assert game.act("a1", STRIKE)["seq"] == 6
    assert succeeded(game.get("/audit"))["complete"]


def test_the_command_needs_none_of_the_games_plugins(own_server, secret_game):
    done = warband("token", secret_game.id, "judge", "--data", own_server.data, "--json")
    secret_game.tokens["judge"] = json.loads(done.stdout)["token"]
    assert secret_game.view("judge")["you"] == "judge"


def test_the_command_says_what_it_cannot_find(server, tmp_path):
    game = HostedGame.create(server, judge=False)
    for log, holder, data, named in [
        (game.id, "judge", server.data, "a1, b1"),
        ("nope", "a1", server.data, "no game"),
        (game.id, "a1", tmp_path, "--data"),
    ]:
        done = warband("token", log, holder, "--data", data)
        assert (done.returncode, done.stdout) == (2, "")
        assert named in done.stderr
    assert (game.view()["seq"], list(tmp_path.iterdir())) == (0, [])
