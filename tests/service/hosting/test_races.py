"""Requests that arrive together."""

from functools import partial

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import MUSTER, STEP_BACK, STRIKE, at_once, duel


def test_a_double_click_appends_once_and_the_key_fits_no_other_body(game):
    click = partial(game.post, "/actions", "a1", {"action": STRIKE}, "click")
    answers = [succeeded(answer) for answer in at_once([click] * 8)]
    assert answers == [answers[0]] * 8
    other = game.post("/actions", "a1", {"action": STEP_BACK}, "click")
    refused(other, 422, "idempotency-key-reused")
    assert game.view()["seq"] == 5


def test_a_double_click_creates_one_game(server):
    new = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
    key = {"Idempotency-Key": "one-game-however-often"}
    ((before,),) = server.sql("SELECT count(*) FROM logs")
    answers = at_once([partial(server.http.post, "/v1/games", json=new, headers=key)] * 8)
    assert [succeeded(answer) for answer in answers] == [answers[0].json()] * 8
    assert server.sql("SELECT count(*) FROM logs") == [(before + 1,)]
    assert HostedGame(server, answers[0].json()).view("a1")["you"] == "a1"


def test_an_action_meant_for_a_position_that_was_just_undone_is_stale(game):
    seq = game.act("a1", STRIKE)["seq"]
    game.post("/undo", "a1")
    refused(game.post("/actions", "a1", {"action": STEP_BACK, "after": seq}), 409, "stale")
    assert game.view()["seq"] == 6


def test_players_mustering_at_the_same_moment_all_succeed(server):
    game = HostedGame.create(server, sides=[list("ABCD"), list("EFGH")])
    seats = game.view()["waiting_for"]
    answers = at_once([partial(game.act, seat, MUSTER) for seat in seats])
    assert sorted(answer["seq"] for answer in answers) == list(range(1, 9))
    assert len(game.view()["state"]["warband"]["units"]) == 8


def test_of_writers_racing_for_one_position_one_wins(game):
    moves = [partial(game.post, "/actions", "a1", {"action": STEP_BACK, "after": 4})] * 8
    assert sorted(answer.status_code for answer in at_once(moves)) == [201, *[409] * 7]
    assert game.view()["seq"] == 5


def test_of_many_writers_at_once_every_acknowledged_entry_is_in_the_log(server):
    game = duel(server)

    def note(number):
        return succeeded(game.post("/rulings", "judge", {"reason": f"Note {number}"}))["seq"]

    positions = at_once([partial(note, number) for number in range(24)])
    entries = game.entries()
    assert len(entries) == 5 + 24
    assert [entries[seq]["reason"] for seq in positions] == [f"Note {n}" for n in range(24)]
    assert succeeded(game.get("/audit"))["complete"]
