"""Undo, Redo and requests on a game's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import agree, at_game, page_of, part, press, undo
from tests.support.browser import assert_accessible
from tests.support.client import HostedGame, succeeded
from tests.support.duel import MUSTER, STEP_BACK, STRIKE, duel, passing, position
from tests.support.playing import caught_up, one_entry


def listed_moves(html):
    return [int(seq) for seq in re.findall(r'<li data-seq="(\d+)"', html)]


def would_undo(game, *holders):
    """As whom the page's Undo acts, and the moves that it says will go."""
    html = part(page_of(game, *holders), "undoing")
    return html and (re.search(r"/undo\?as=(\w+)", html)[1], listed_moves(html))


@pytest.fixture
def bos_turn(game):
    game.act("a1", STRIKE)
    game.act("a1", STEP_BACK)
    return game


def test_undo_lists_the_last_move_made_at_this_device_and_all_since(bos_turn):
    assert would_undo(bos_turn, "a1") == ("a1", [6])
    assert would_undo(bos_turn, "b1") == ("b1", [4, 5, 6])
    assert would_undo(bos_turn, "a1", "b1") == ("a1", [6])
    assert not would_undo(bos_turn)
    assert not would_undo(bos_turn, "judge")


def test_there_is_no_undo_where_only_a_judge_may_go_back(server, game):
    assert not would_undo(duel(server, undo="judge"), "b1")
    succeeded(game.post("/rulings", "judge", {"reason": "Time", "result": {"winner": "a"}}))
    assert not would_undo(game, "b1")


def test_redo_shows_only_to_those_who_may(bos_turn):
    def may_redo():
        return [seat for seat in ("a1", "b1") if part(page_of(bos_turn, seat), "redoing")]

    assert may_redo() == []
    succeeded(bos_turn.post("/undo", "a1"))
    assert may_redo() == ["a1"]
    succeeded(bos_turn.post("/undo", "judge", {"reason": "Too fast"}))
    assert may_redo() == []


def test_a_request_shows_its_moves_and_its_reason_even_during_a_replay(bos_turn):
    succeeded(bos_turn.post("/undo", "b1", {"reason": "Wrong lane"}))
    for query in ({}, {"at": 2}):
        request = part(page_of(bos_turn, "a1", **query), "request-7")
        assert listed_moves(request) == [4, 5, 6]
        assert "Wrong lane" in request
        assert "/undo/7/accept?as=a1" in request
    assert "/accept" not in page_of(bos_turn, "b1") + page_of(bos_turn)


@pytest.mark.parametrize(
    ("by", "path", "body", "fate"),
    [
        ("a1", "/undo/5/decline", {}, "declined"),
        ("a1", "/actions", {"action": STRIKE}, "lapsed"),
        ("a1", "/undo/5/accept", {}, None),
        ("b1", "/undo/5/decline", {}, None),
    ],
)
def test_only_the_asker_is_told_that_a_request_came_to_nothing(game, by, path, body, fate):
    def told(seat):
        return next(iter(re.findall(r'data-fate="(\w+)"', page_of(game, seat))), None)

    succeeded(game.post("/undo", "b1", {"to": 2}))
    succeeded(game.post(path, by, body))
    assert (told("b1"), told("a1")) == (fate, None)
    if fate:
        game.act("a1", passing("a1"))
        assert told("b1") == fate
        game.act("b1", passing("b1"))
        assert told("b1") is None


def test_moves_are_numbered_without_requests_and_what_was_taken_back(game):
    game.act("a1", STRIKE)
    succeeded(game.post("/undo", "a1"))
    succeeded(game.post("/rulings", "judge", {"reason": "Play on"}))
    game.act("a1", STEP_BACK)
    game.act("a1", passing("a1"))
    html = page_of(game)
    numbered = re.findall(r'data-at="(\d+)" aria-label="[^"]*">(\d+)<', html)[::-1]
    assert [(int(seq), int(move)) for seq, move in numbered][4:] == [(4, 4), (5, 5), (8, 5), (9, 6)]
    assert "?at=8" in part(page_of(game, move=5), "forking")
    assert "?at=9" in part(page_of(game, move=99), "forking")
    assert not re.search(r"\b[Ee]ntr(y|ies)\b", re.sub(r"<[^>]*>", "", html))


def test_ones_own_move_is_undone_struck_through_and_redone(visitors, game):
    game.act("a1", STRIKE)
    struck, ann = position(game.view()), at_game(visitors.phone, game, "a1")
    ann.locator("#undoing summary").click()
    expect(ann.locator("#undoing li")).to_contain_text(["Hatchet"])
    assert_accessible(ann)
    press(ann, "Take back 1 move")
    expect(ann.locator("#entry-5 del")).to_contain_text("Hatchet")
    press(ann, "Redo")
    expect(ann.locator("#entries del")).to_have_count(0)
    assert position(game.view()) == struck


def test_one_device_takes_back_a_roll_without_asking_itself(visitors, server):
    game = table.mustered(server)
    game.act("a1", {"type": "roll", "die": 6})
    undo(page := at_game(visitors.phone, game, "a1", "b1"), "Take back 1 move")
    caught_up(page, 5)
    assert position(game.view()) == position(game.view(at=2))


def test_against_a_bot_a_move_goes_with_the_bots_replies(visitors, server):
    game = HostedGame.create(server, bots={"b1": "random"})
    page = at_game(visitors.phone, game, "a1")
    caught_up(page, 1)
    game.act("a1", MUSTER)
    game.act("a1", game.offers("a1")[0]["action"])
    expect(page.locator("#entry-4")).to_be_attached()
    while game.view()["waiting_for"] != ["a1"]:
        page.wait_for_timeout(50)
    latest = game.view()["seq"]
    caught_up(page, latest)
    undo(page, f"Take back {latest - 2} moves")
    caught_up(page, latest + 2)
    assert position(game.view()) == position(game.view(at=2))


def test_a_request_stays_in_view_until_it_is_withdrawn_declined_or_accepted(visitors, game):
    ann, bo = at_game(visitors.laptop, game, "a1"), at_game(visitors.phone, game, "b1")
    for page, answer in ((ann, "Withdraw"), (bo, "Decline"), (bo, "Accept")):
        assert position(game.view()) == position(game.view(at=4))
        ann.get_by_role("link", name="Show move 2", exact=True).click()
        with one_entry(ann, bo):
            press(ann, "Ask to go back to here")
            agree(ann)
        bo.locator("#more").scroll_into_view_if_needed()
        expect(bo.locator("#requests li")).to_have_count(2)
        expect(bo.locator("#requests")).to_be_in_viewport(ratio=1)
        expect(ann.get_by_role("button", name="Accept")).to_have_count(0)
        if answer == "Decline":
            assert_accessible(bo)
        with one_entry(ann, bo):
            press(page, answer)
    assert position(game.view()) == position(game.view(at=2))


def test_an_undo_whose_answer_is_lost_happens_once(visitors, bos_turn):
    page = at_game(visitors.phone, bos_turn, "a1")

    def lose_the_answer(route):
        assert route.fetch().ok
        route.abort()

    page.route("**/undo?*", lose_the_answer, times=1)
    with visitors.server_down(), page.expect_response("**/undo?*") as retried:
        undo(page, "Take back 1 move")
    assert retried.value.json()["seq"] == succeeded(bos_turn.get("/log"))["seq"] == 7
