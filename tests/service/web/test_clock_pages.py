"""Clocks in a browser. No test waits for one: the phone's time is handed to it, and a side that
must be out begins with a millisecond."""

import re

from playwright.sync_api import expect

from tests.service.web.seats import agree, at_game, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, succeeded
from tests.support.duel import MUSTER, duel


def test_a_clock_is_chosen_for_a_friend_and_starts_when_they_join(visitors, server):
    ann = visitors.phone(server.url)
    ann.wait_for_load_state()
    ann.locator("#preset-duel [data-way=friend]").click()
    form = ann.locator("#preset-form")
    form.get_by_label("Clock").select_option(label="3 days a move")
    photograph(ann, "clock-choice", whole=False)
    press(ann, "Start")
    link = ann.locator("#invite-b1 input[readonly]").input_value()
    ann.get_by_role("link", name="Go to the game").click()
    expect(ann.locator(".clock b")).to_have_text(["3d 0h", "3d 0h"])
    expect(ann.locator(".clock[data-running]")).to_have_count(0)
    photograph(ann, "clock-waiting", whole=False)
    bo = visitors.phone(link)
    expect(bo.locator("[data-game-clock]")).to_contain_text("3 days")
    press(bo, "Take this seat")
    expect(ann.locator(".clock[data-running]")).to_have_count(2)


def test_a_clock_ticks_in_sight_whatever_the_phones_time_of_day_and_warns(visitors, server):
    page = at_game(visitors.phone, duel(server, clock={"seconds": 18_000}), "a1")
    page.clock.install()
    page.reload()
    own, warning = page.locator("#clock-a"), page.locator("#time-low")
    expect(own).to_contain_text(re.compile(r"4:5\d:\d\d"))
    others = page.locator("#clock-b b").inner_text()
    page.clock.set_system_time("2040-01-01")
    page.clock.fast_forward("01:00:00")
    expect(own).to_contain_text(re.compile(r"3:5\d:\d\d"))
    expect(warning).to_be_hidden()
    photograph(page, "clock-running", whole=False)
    page.clock.fast_forward("03:40:00")
    expect(warning).to_be_visible()
    expect(page.locator("#clock-b b")).to_have_text(others)
    page.mouse.wheel(0, 600)
    expect(own).to_be_in_viewport(ratio=1)
    photograph(page, "clock-low", whole=False)
    # At zero it asks the host, whose figure stands.
    page.clock.fast_forward("01:00:00")
    expect(own).to_contain_text(re.compile(r"4:5\d:\d\d"))


def test_a_claim_is_made_explained_and_reversed_by_the_judge(visitors, server):
    game = HostedGame.create(server, clock={"seconds": 0.001})
    game.act("a1", MUSTER)
    ann = at_game(visitors.phone, game, "a1")
    judge = at_game(visitors.laptop, game, "judge")
    expect(ann.locator("#claiming")).to_have_count(0)
    succeeded(game.post("/clock", "judge", {"do": "extend", "side": "a", "seconds": 600}))
    expect(ann.locator("#claiming")).to_be_in_viewport()
    expect(ann.locator("#clock-note")).to_have_attribute("data-plight", "may-claim")
    bo = at_game(visitors.phone, game, "b1")
    expect(bo.locator("#clock-note")).to_have_attribute("data-plight", "late")
    photograph(bo, "clock-late", whole=False)
    assert_accessible(ann)
    photograph(ann, "clock-claim", whole=False)
    press(ann, "Claim the win")
    agree(ann)
    expect(ann.locator("#why")).to_contain_text("time")
    expect(ann.locator("#status")).not_to_contain_text("0–0")
    photograph(ann, "clock-claimed", whole=False)
    assert game.view()["result"]["winner"] == "a"

    expect(judge.locator("#reversing-claim")).to_be_visible()
    photograph(judge, "clock-judge")
    judge.get_by_label("Time", exact=False).and_(judge.locator("select")).select_option("900")
    press(judge, "Add the time")
    expect(judge.locator("#clock-b b")).to_have_text("15:00")
    judge.locator("#reversing-claim summary").click()
    judge.locator("#reversing-claim").get_by_label("Reason").fill("The wifi failed")
    press(judge, "Let the game go on")
    expect(ann.locator("#clock-b")).to_have_attribute("data-running", "")
    press(judge, "Pause the clocks")
    expect(ann.locator(".clock[data-running]")).to_have_count(0)
    assert succeeded(game.get("/audit"))["complete"]
