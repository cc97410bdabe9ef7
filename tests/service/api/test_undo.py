"""Going back and forward, under each policy."""

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE, duel, passing, position


def status(response):
    return succeeded(response)["status"]


def stands_as_after(game, seq):
    return position(game.view()) == position(game.view(at=seq))


def test_undo_appends_and_earlier_entries_stay_byte_for_byte(game):
    game.act("a1", STRIKE)
    before = game.lines()
    answer = succeeded(game.post("/undo", "a1"))
    assert (answer["status"], answer["seq"]) == ("done", 6)
    assert answer["receipt"].split("\n")[1] == "7"
    assert game.lines()[:-1] == before
    assert stands_as_after(game, 4)
    assert [entry["seq"] for entry in game.entries() if entry["undone"]] == [5]


def test_every_legal_action_undone_restores_the_same_state_fury_included(server):
    game = HostedGame.create(server, sides=[["Ann"], ["Bo", "Bea"]], undo="free")
    game.act("a1", MUSTER)
    for seat in ("b1", "b2"):
        frail = {"name": "Twig", "type": "hand", "power": 1, "armour": 0}
        game.act(seat, {"type": "warband.muster", "cards": [frail]})
    for seat in ("a1", "b1", "b2"):
        game.act(
            seat, {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        )
    tried = []
    for fury in (0, 1):
        before = position(game.view())
        assert before["state"]["warband"]["units"]["a1-1"]["fury"] == fury
        for offer in game.offers("a1"):
            game.act("a1", offer["action"])
            assert position(game.view()) != before
            succeeded(game.post("/undo", "a1"))
            assert position(game.view()) == before
            tried.append(offer["action"])
        game.act("a1", passing("a1") if fury else STRIKE)
    assert any(action.get("fury") for action in tried)


def test_undo_to_the_very_start_leaves_a_playable_game(server):
    game = duel(server, undo="free")
    succeeded(game.post("/undo", "b1", {"to": 0}))
    assert stands_as_after(game, 0)
    refused(game.post("/undo", "b1"), 409, "nothing-to-undo")
    assert game.play()["result"]
    assert succeeded(game.get("/audit"))["complete"]


@pytest.mark.parametrize("to", [-1, 4, 5, 10**30])
def test_undo_needs_an_earlier_entry(game, to):
    refused(game.post("/undo", "a1", {"to": to}), 409)
    assert game.view()["seq"] == 4


def test_own_latest_actions_are_undone_and_redone_alone_in_turn(game):
    game.act("a1", STRIKE)
    game.act("a1", STEP_BACK)
    for path, seq in [("/undo", 5), ("/undo", 4), ("/redo", 5), ("/redo", 6)]:
        assert status(game.post(path, "a1")) == "done"
        assert stands_as_after(game, seq)
    refused(game.post("/redo", "a1"), 409, "nothing-to-redo")
    assert not any(entry["undone"] for entry in game.entries())


def test_nobody_else_redoes_what_a_seat_took_back_alone(game):
    game.act("a1", STRIKE)
    game.post("/undo", "a1")
    assert "Only Ann" in refused(game.post("/redo", "b1"), 403)["detail"]
    assert status(game.post("/undo", "b1", {"to": 5})) == "requested"
    assert stands_as_after(game, 4)


def test_redo_ends_with_the_next_action_but_not_with_a_new_token(game):
    game.act("a1", STRIKE)
    game.post("/undo", "a1")
    succeeded(game.post("/seats/b1/token", "b1"))
    assert status(game.post("/redo", "a1")) == "done"
    game.post("/undo", "a1")
    game.act("a1", STEP_BACK)
    refused(game.post("/redo", "a1"), 409, "nothing-to-redo")


def test_going_back_over_anothers_action_needs_the_other_side_and_so_does_its_redo(game):
    game.act("a1", STRIKE)
    asked = succeeded(game.post("/undo", "b1", {"to": 4, "reason": "Too harsh"}))
    assert (asked["status"], asked["seq"]) == ("requested", 6)
    assert stands_as_after(game, 5)
    assert game.view()["requests"] == [
        {"seq": 6, "kind": "undo", "by": "b1", "to": 4, "result": None}
    ]
    refused(game.post("/undo/6/accept", "b1"), 403)
    assert status(game.post("/undo/6/accept", "a1")) == "done"
    assert stands_as_after(game, 4)
    assert status(game.post("/redo", "a1")) == "requested"
    assert stands_as_after(game, 4)
    assert status(game.post("/undo/8/accept", "b1")) == "done"
    assert stands_as_after(game, 5)


def test_a_teammate_cannot_consent(server):
    game = HostedGame.create(server, sides=[["Ann", "Al"], ["Bo"]])
    game.act("a1", MUSTER)
    game.act("a2", MUSTER)
    assert status(game.post("/undo", "a1")) == "requested"
    refused(game.post("/undo/3/accept", "a2"), 403)
    succeeded(game.post("/undo/3/accept", "b1"))
    assert stands_as_after(game, 0)


@pytest.mark.parametrize("by", ["a1", "b1"], ids=["withdrawn", "declined"])
def test_a_declined_request_cannot_be_accepted(game, by):
    game.post("/undo", "a1", {"to": 1})
    assert status(game.post("/undo/5/decline", by)) == "declined"
    refused(game.post("/undo/5/accept", "b1"), 409, "request-lapsed")
    assert stands_as_after(game, 4)


def test_a_request_lapses_when_play_moves_on_and_accepting_it_changes_nothing(game):
    game.post("/undo", "b1", {"to": 1})
    game.act("a1", STRIKE)
    refused(game.post("/undo/5/accept", "a1"), 409, "request-lapsed")
    assert (game.view()["seq"], game.view()["requests"]) == (6, [])
    game.post("/undo", "a1")
    refused(game.post("/undo/5/accept", "a1"), 409, "request-lapsed")


def test_a_request_outlives_entries_that_are_not_play(game):
    game.post("/undo", "b1", {"to": 1})
    succeeded(game.post("/rulings", "judge", {"reason": "Mind the clock"}))
    succeeded(game.post("/seats/b1/token", "b1"))
    succeeded(game.post("/undo/5/accept", "a1"))
    assert stands_as_after(game, 1)


@pytest.mark.parametrize("path", ["/undo/2", "/undo/99", "/undo/-1", "/rulings/5"])
def test_only_a_request_of_that_kind_can_be_answered(game, path):
    game.post("/undo", "b1", {"to": 1})
    refused(game.post(f"{path}/accept", "a1"), 404, "no-such-request")


def test_nobody_undoes_a_result_alone_and_the_audit_flags_it(game):
    game.act("a1", CONCEDE)
    assert status(game.post("/undo", "a1")) == "requested"
    succeeded(game.post("/undo/6/accept", "b1"))
    assert game.view()["result"] is None
    (note,) = succeeded(game.get("/audit"))["notes"]
    assert (note["seq"], note["kind"], note["flagged"]) == (7, "undo", True)


def test_nobody_undoes_a_reveal_alone_though_the_plugin_flagged_nothing(secret_game):
    secret_game.act("a1", MUSTER)
    assert status(secret_game.post("/undo", "a1")) == "done"
    secret_game.act("a1", {"type": "envelope.open"})
    assert status(secret_game.post("/undo", "a1")) == "requested"


def test_under_free_any_seat_goes_anywhere(server):
    game = duel(server, undo="free")
    game.act("a1", CONCEDE)
    for by, path, body, seq in [
        ("b1", "/undo", {"to": 1}, 1),
        ("a1", "/redo", {}, 5),
        ("a1", "/undo", {"to": 2}, 2),
        ("b1", "/undo", {"to": 4}, 4),
    ]:
        assert status(game.post(path, by, body)) == "done"
        assert stands_as_after(game, seq)


def test_under_judge_only_a_judge_goes_back(server):
    game = duel(server, undo="judge", judge=None)
    refused(game.post("/undo", "b1"), 403, "judge-only")
    assert status(game.post("/undo", "judge", {"reason": "Misplaced"})) == "done"
    assert stands_as_after(game, 3)
    refused(game.post("/redo", "b1"), 403, "judge-only")
    assert status(game.post("/redo", "judge")) == "done"
    assert stands_as_after(game, 4)


@pytest.mark.parametrize("policy", ["consent", "free", "judge"])
def test_a_judge_may_always_rewind_with_a_reason_and_no_seat_redoes_it(server, policy):
    game = duel(server, undo=policy)
    refused(game.post("/undo", "judge", {"to": 1, "reason": " "}), 400, "reason-required")
    assert status(game.post("/undo", "judge", {"to": 1, "reason": "Wrong list"})) == "done"
    assert stands_as_after(game, 1)
    assert "Wrong list" in game.entries()[5]["text"]
    refused(game.post("/redo", "a1"), 403, "judge-only")


def test_seats_cannot_agree_to_reverse_a_judges_rewind(game):
    game.post("/undo", "judge", {"to": 1, "reason": "Wrong list"})
    refused(game.post("/undo", "a1", {"to": 4}), 403, "judge-only")
