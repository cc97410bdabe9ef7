"""On a phone, what matters is whole and on the screen, and Back closes what is open."""

import re

from playwright.sync_api import expect

from tests.service.web.seats import agree, at_game, page_of, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.duel import STEP_BACK, STRIKE, duel, passing
from tests.support.playing import one_entry

IS_WHOLE = "part => part.scrollWidth <= part.clientWidth && part.scrollHeight <= part.clientHeight"


def test_the_news_shows_the_latest_from_its_start_and_all_on_a_tap(visitors, game):
    game.act("a1", STRIKE)
    game.act("a1", STEP_BACK, reason="A long tale. " * 20)
    page = at_game(visitors.phone, game, "b1")
    box, latest = (page.locator(each).bounding_box() for each in ("#news", "#news-6"))
    assert box["y"] <= latest["y"] <= box["y"] + 2
    expect(page.locator("#news-5")).not_to_be_in_viewport()
    assert all(each.evaluate(IS_WHOLE) for each in page.locator(".team > span").all())
    board = page.locator("#scenes").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    for seq in (4, 5, 6):
        expect(page.locator(f"#told-{seq}")).to_be_in_viewport(ratio=1)
    assert page.locator("#scenes").bounding_box() == board
    assert_accessible(page)
    photograph(page, "news", whole=False)


def test_back_closes_what_is_open_and_only_then_leaves(visitors, game):
    game.act("a1", STRIKE)
    page = at_game(visitors.phone, game, "a1")
    address = page.url
    page.goto("/rules")
    page.goto(address)
    for opener, opened in [
        ("#read-news", "dialog[open]"),
        ("#conceding button", "dialog[open]"),
        ("#undoing summary", "#undoing[open]"),
        ("#offers >> role=button[name='Move']", "#offers [data-back]"),
    ]:
        page.locator(opener).click()
        expect(page.locator(opened)).to_be_visible()
        page.go_back()
        expect(page.locator(opened)).to_have_count(0)
        assert page.url == address
    press(page, "Concede")
    press(page, "Cancel")
    page.evaluate("history.back()")
    page.wait_for_url("**/rules")
    assert game.view()["seq"] == 5


def test_a_draw_is_offered_without_typing_and_its_result_comes_into_view(visitors, game):
    bo, ann = at_game(visitors.phone, game, "b1"), at_game(visitors.phone, game, "a1")
    expect(bo.locator("#ending > .buttons")).to_be_in_viewport(ratio=1)
    photograph(bo, "waiting", whole=False)
    turn = ann.locator("#status").inner_text()
    with one_entry(ann, bo):
        press(bo, "Offer a draw")
        agree(bo)
    expect(ann.locator("#status")).not_to_have_text(turn)
    request, board = (ann.locator(each).bounding_box() for each in (".request", "#scenes"))
    assert request["y"] + request["height"] <= board["y"] + 8
    photograph(ann, "request", whole=False)
    bo.locator("#about").scroll_into_view_if_needed()
    press(ann, "Accept")
    expect(bo.locator("#result")).to_be_in_viewport(ratio=1)
    assert game.view()["result"]["winner"] is None
    assert_accessible(bo)
    photograph(bo, "result", whole=False)


def test_each_round_heads_the_moves_once_after_an_undo(game):
    for seat in ("a1", "b1"):
        game.act(seat, passing(seat))
    assert "Round 2" in page_of(game)
    succeeded(game.post("/undo", "judge", {"to": 4, "reason": "Too soon"}))
    game.act("a1", STRIKE)
    assert re.findall(r'id="round-to-\d+">Round (\d+)', page_of(game)) == ["1"]


def test_a_long_warning_is_shown_whole_and_covers_nothing(visitors, server):
    game = duel(server, options={"warband": {"quiet_rounds": 2, "hold_close": True}})
    for seat in ("a1", "b1"):
        game.act(seat, passing(seat))
    page = at_game(visitors.phone, game, "a1")
    warning = page.locator("#goal.warn")
    assert warning.evaluate(IS_WHOLE)
    box = warning.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".turn").bounding_box()["y"]
    photograph(page, "warning", whole=False)
