"""A page's one connection, on good networks and bad."""

from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.service.web.wire import Wire
from tests.support.client import succeeded
from tests.support.duel import STEP_BACK, STRIKE
from tests.support.playing import button, caught_up, one_entry


def end_turn(page):
    for name in ("End turn", "Confirm"):
        button(page, name).click()
    expect(page.locator("#status")).to_have_text("Waiting for Bo")


def test_eight_tabs_all_follow_the_game(visitors, game):
    first = at_game(visitors.laptop, game, "b1")
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(first.url)
    with one_entry(*tabs):
        game.act("a1", STRIKE)


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(visitors, game):
    page = at_game(visitors.phone, game, "a1")
    wire = Wire(page)
    wire.loses_answers = True
    with page.expect_response("**/actions?*") as again:
        end_turn(page)
    assert [sent["key"] for sent in wire.actions] == [
        again.value.request.headers["idempotency-key"]
    ]
    assert again.value.json()["seq"] == game.view()["seq"] == 5
    expect(page.locator("#connection")).to_be_hidden()


def test_a_connection_that_only_falls_silent_is_noticed_and_mended(visitors, game):
    page = at_game(visitors.phone, game, "b1")
    page.clock.install()
    wire = Wire(page)
    wire.is_silent = True
    game.act("a1", STRIKE)
    page.clock.run_for(50_000)
    expect(page.locator("#connection")).to_be_visible()
    game.act("a1", STEP_BACK)
    wire.is_silent = False
    page.clock.run_for(20_000)
    caught_up(page, 6)
    expect(page.locator("#connection")).to_be_hidden()


def test_a_page_plays_on_behind_a_proxy_that_lets_no_socket_through(visitors, game):
    page = at_game(visitors.phone, game, "a1")
    page.route_web_socket("**/socket?*", lambda socket: socket.close())
    with page.expect_request("**/stream?*"):
        page.reload()
    with one_entry(page):
        game.act("a1", STRIKE)
    end_turn(page)
    expect(page.locator("#connection")).to_be_hidden()


def test_a_page_whose_token_is_replaced_goes_on_watching(visitors, game):
    page = at_game(visitors.phone, game, "b1")
    succeeded(game.post("/seats/b1/token", "judge"))
    expect(page.locator("main")).to_have_attribute("data-role", "spectator")
    with one_entry(page):
        game.act("a1", STRIKE)
    expect(page.locator("#connection")).to_be_hidden()
