"""A judge's rulings, and endings that seats propose."""

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, STRIKE, position

WIN = {"winner": "b", "reason": "Out of time", "score": {"a": 1, "b": 2}}


def test_a_ruling_without_a_result_is_only_noted(game):
    before = position(game.view())
    assert succeeded(game.post("/rulings", "judge", {"reason": "First warning"}))["seq"] == 5
    assert position(game.view()) == before
    assert "First warning" in game.entries()[5]["text"]


def test_a_judge_ends_a_game_and_may_correct_the_result(game):
    succeeded(game.post("/rulings", "judge", {"reason": "Slow play", "result": WIN}))
    assert game.view()["result"] == WIN
    refused(game.post("/actions", "a1", {"action": STRIKE}), 422, "game-over")
    succeeded(game.post("/rulings", "judge", {"reason": "My slip", "result": {"winner": None}}))
    assert game.view()["result"] == {"winner": None, "reason": "ruling", "score": {"a": 0, "b": 0}}
    assert game.view(at=5)["result"] == WIN
    assert succeeded(game.get("/audit"))["complete"]
    assert b"Out of time" not in b"".join(game.lines())


def test_only_a_judge_reverses_a_ruling(game):
    game.post("/rulings", "judge", {"reason": "Slow play", "result": WIN})
    refused(game.post("/undo", "a1", {"to": 4}), 403, "judge-only")
    succeeded(game.post("/undo", "judge", {"reason": "Wrong table"}))
    assert game.view()["result"] is None


def test_a_ruling_needs_a_reason_and_a_result_that_makes_sense(game):
    refused(game.post("/rulings", "judge", {"result": WIN}), 400, "reason-required")
    for result in ({"winner": "a1"}, {"score": {"c": 1}}, {"score": {"a": 10**30}}, "a"):
        refused(game.post("/rulings", "judge", {"reason": "Why", "result": result}), 400)
    assert game.view()["seq"] == 4


def test_a_seat_proposes_an_ending_which_the_other_side_accepts(game):
    asked = succeeded(game.post("/rulings", "b1", {"reason": "Parley?", "result": WIN}))
    assert (asked["status"], asked["seq"], game.view()["result"]) == ("requested", 5, None)
    refused(game.post("/rulings/5/accept", "b1"), 403)
    assert succeeded(game.post("/rulings/5/accept", "a1"))["status"] == "done"
    assert game.view()["result"] == WIN
    assert succeeded(game.get("/audit"))["complete"]


def test_a_proposal_with_no_result_is_a_draw(game):
    game.post("/rulings", "a1", {"reason": "It is late"})
    game.post("/rulings/5/accept", "b1")
    assert game.view()["result"]["winner"] is None


def test_a_proposal_ends_when_it_is_declined_or_play_moves_on(game):
    game.post("/rulings", "b1", {"reason": "Draw?"})
    assert succeeded(game.post("/rulings/5/decline", "a1"))["status"] == "declined"
    game.post("/rulings", "b1", {"reason": "Please?"})
    game.act("a1", STRIKE)
    for seq in (5, 7):
        refused(game.post(f"/rulings/{seq}/accept", "a1"), 409, "request-lapsed")
    assert game.view()["result"] is None


def test_a_finished_game_takes_no_proposal(game):
    game.act("a1", CONCEDE)
    refused(game.post("/rulings", "b1", {"reason": "Draw?"}), 409, "game-over")
