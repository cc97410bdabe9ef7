"""The replay that plays by itself. The page's clock is the test's."""

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.duel import CONCEDE, STRIKE, passing

LONG = "The hatchet came down, and the ford ran red to the mill. " * 12


@pytest.fixture
def told(game):
    """Round 1 begins with move 4, and round 2 with move 7."""
    game.act("a1", STRIKE, narration=LONG)
    for seat in ("a1", "b1"):
        game.act(seat, passing(seat))
    succeeded(game.post("/story", "b1", {"text": "Dawn at the ford.", "about": 1}))
    return game


def shows(page, move):
    expect(page.locator("#scrubber")).to_have_attribute("value", str(move))


def stop_time(page):
    page.wait_for_load_state()
    page.clock.install(time=0)
    page.clock.pause_at(1000)


def stays(page, move, milliseconds):
    page.clock.run_for(milliseconds)
    assert page.locator("#scrubber").input_value() == str(move)


def test_it_plays_pauses_and_steps_by_round_with_the_story_in_sight(visitors, told):
    told.act("b1", CONCEDE)
    page = at_game(visitors.phone, told, "a1")
    stop_time(page)
    page.get_by_role("link", name="Replay from the start").click()
    expect(page.locator("body")).to_contain_class("playing")
    shows(page, 0)
    stays(page, 0, 500)
    page.clock.run_for(2000)
    shows(page, 1)
    expect(page.locator("#passages blockquote")).to_be_in_viewport(ratio=1)
    press(page, "Pause")
    stays(page, 1, 60_000)
    for way, move in [("on", 4), ("on", 7), ("on", 8), ("back", 7), ("back", 4)]:
        press(page, f"One round {way}")
        shows(page, move)
    press(page, "Replay")
    page.clock.run_for(4000)
    shows(page, 5)
    photograph(page, "replay", whole=False)
    stays(page, 5, 20_000)  # There is much to read.
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(12_000)
    shows(page, 6)
    page.clock.resume()
    shows(page, 8)
    expect(page.locator("#play-pause")).to_have_accessible_name("Replay")
    assert_accessible(page)
    press(page, "Close the replay")
    expect(page.locator("#result")).to_be_visible()


def test_a_link_plays_it_unless_less_motion_is_asked_for_and_play_goes_on_after(visitors, told):
    link = f"{told.server.url}/games/{told.id}?move=5&watch=1"
    expect(visitors.phone(link).locator("body")).to_contain_class("playing")
    [due] = told.view()["waiting_for"]
    page = at_game(visitors.laptop, told, due, reduced_motion="reduce")
    page.goto(link)
    expect(page.locator("#player")).to_be_visible()
    expect(page.locator("body")).not_to_contain_class("playing")
    board, story = (page.locator(each).bounding_box() for each in ("#scenes", "#story"))
    assert story["x"] >= board["x"] + board["width"]
    photograph(page, "replay", whole=False)
    stop_time(page)
    press(page, "Replay")
    for move in (6, 7):
        page.clock.run_for(60_000)
        shows(page, move)
    page.clock.run_for(60_000)
    expect(page.locator("#offers button").first).to_be_visible()
