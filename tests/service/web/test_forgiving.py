"""What every page gets by default: drafts, refusals, asking first, copying, and a steady place."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, custom_game
from tests.service.web.test_tournament_day import press
from tests.service.web.test_tournament_tasks import join, unfold, visit
from tests.support.browser import assert_accessible, photograph, slow_network
from tests.support.duel import duel
from tests.support.playing import caught_up
from tests.support.tournament import HostedTournament


def keeps_up(page, event):
    caught_up(page, event.view()["seq"])


def test_a_draft_survives_a_reload_and_a_redraw_until_it_is_accepted(visitors, server):
    event = HostedTournament.create(server, ["Ann"])
    desk = join(visitors.laptop, event)
    name, club = desk.locator("#add [name=name]"), desk.locator("#add [name=club]")
    name.fill("Bo")
    club.fill("Harbour")
    desk.reload()
    expect(name).to_have_value("Bo")
    club.focus()
    event.enter("Cy")
    keeps_up(desk, event)
    expect(club).to_be_focused()
    press(desk, "Add the player")
    expect(name).to_have_value("")
    assert [(p["name"], p.get("club")) for p in event.players().values()][-1] == ("Bo", "Harbour")
    desk.reload()
    expect(name).to_have_value("")
    assert desk.evaluate("Object.keys(sessionStorage)") == ["last-tap"]


def test_a_draft_comes_back_with_its_form_but_not_to_another_seat(visitors, server):
    game = duel(server)
    page = at_game(visitors.phone, game, "a1", "b1")
    reason = page.locator("#proposing .field [name=reason]")
    page.goto(f"/games/{game.id}?as=a1")
    page.locator("#proposing summary").click()
    reason.fill("Only Ann's")
    page.goto(f"/games/{game.id}?as=b1")
    expect(reason).to_have_value("")
    page.goto(f"/games/{game.id}?as=a1")
    expect(reason).to_be_visible()
    expect(reason).to_have_value("Only Ann's")
    page.locator("#back").click()
    expect(reason).to_have_count(0)
    page.locator("#on").click()
    expect(reason).to_have_value("Only Ann's")


def test_a_new_games_rules_and_options_survive_a_reload(visitors, server):
    page = visitors.laptop(server.url)
    form = custom_game(page)
    form.get_by_role("radio", name=re.compile("^First Blood")).first.check()
    form.get_by_text("Options and content").click()
    option = form.locator("[data-options] [type=number]").first
    option.fill("7")
    page.reload()
    expect(option).to_have_value("7")


def test_no_key_is_kept_as_a_draft(visitors, server):
    page = visitors.laptop(f"{server.url}/check")
    fields = '<input type="password" name="@key"><input name="plain">'
    page.locator("#check").evaluate(
        "(form, html) => form.insertAdjacentHTML('beforeend', html)", fields
    )
    page.locator("[name='@key']").fill("sesame")
    page.locator("[name=plain]").fill("barley")
    kept = page.evaluate("JSON.stringify({...sessionStorage, ...localStorage})")
    assert ("barley" in kept, "sesame" in kept) == (True, False)


def test_a_refusal_stands_at_its_field_and_goes_when_that_is_changed(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo"])
    event.pair([["p1", "p2"]])
    page = join(visitors.phone, event, "p1")
    theirs, problem = page.get_by_label("VP of Bo"), page.locator(".problem")
    press(page, "Report the result")  # The browser's own check: no winner is chosen.
    expect(page.locator("fieldset + .problem")).to_be_visible()
    page.get_by_label("I won").check()
    expect(problem).to_have_count(0)

    page.get_by_label("My VP").fill("3")
    theirs.fill("1e30")
    press(page, "Report the result")
    press(page, "Record: Ann won 3–1e+30")  # A win with fewer VP.
    expect(problem).to_contain_text("VP of Bo")
    expect(problem).not_to_contain_text(re.compile(r"[`$]|vp\.p2|Expected"))
    expect(theirs).to_be_focused()
    expect(theirs).to_have_accessible_description(re.compile("VP of Bo"))
    field, box = theirs.bounding_box(), problem.bounding_box()
    assert 0 <= box["y"] - field["y"] - field["height"] < 20
    assert_accessible(page)
    photograph(page, "refusal")
    theirs.fill("1")
    expect(problem).to_have_count(0)
    expect(theirs).not_to_have_attribute("aria-invalid", "true")
    press(page, "Report the result")
    expect(page.locator("#reported")).to_be_visible()
    assert event.table(1, 1)["reports"]["p1"]["vp"] == {"p1": 3, "p2": 1}


def test_a_refusal_about_no_field_goes_when_the_log_moves_on_or_it_is_dismissed(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo"], cap=2)
    desk = join(visitors.laptop, event)
    desk.clock.install()
    problem = desk.locator("#add .problem")
    desk.locator("#add [name=name]").fill("Cy")
    press(desk, "Add the player")
    press(problem, "Dismiss")
    expect(problem).to_have_count(0)
    press(desk, "Add the player")
    expect(problem).to_be_visible()
    event.do("/settings", cap=3)
    keeps_up(desk, event)
    desk.clock.fast_forward(5000)
    expect(problem).to_have_count(0)
    expect(desk.locator("#add [name=name]")).to_have_value("Cy")


def test_a_dismissed_notice_stays_away_until_it_says_something_else(visitors, server):
    event = HostedTournament.create(server, 4, check_in=True)
    desk = join(visitors.laptop, event)
    notice = desk.locator("#absent")
    press(notice, "Dismiss")
    desk.reload()
    expect(notice).to_be_hidden()
    event.do("/players/p1/check-in")
    expect(notice).to_be_visible()


def test_cutting_off_a_link_asks_first_and_the_new_one_is_really_copied(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo"])
    desk = join(visitors.phone, event)
    visit(desk, event, "/players/p2")
    part, dialog = unfold(desk, "Their link"), desk.get_by_role("alertdialog")
    link = part.get_by_role("textbox")
    before = event.view()["seq"]
    press(part, "Make a new link")
    expect(dialog).to_contain_text("Bo")
    expect(dialog.get_by_role("button", name="Cancel")).to_be_focused()
    assert_accessible(desk)
    photograph(desk, "ask-first", whole=False)
    desk.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    press(part, "Make a new link")
    press(dialog, "Make a new link")
    expect(link).to_be_visible()
    assert event.view()["seq"] == before + 1

    desk.evaluate("delete Navigator.prototype.clipboard")  # As over plain http.
    press(part, "Copy")
    expect(desk.locator(".toast")).to_contain_text("Copied")
    name = unfold(desk, "Edit name").get_by_label("Club")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(link.input_value()[:100])


def test_neither_a_redraw_nor_a_banner_moves_what_is_being_used(visitors, server):
    event = HostedTournament.create(server, 2, check_in=True)
    desk = join(visitors.phone, event)
    # Safari has no scroll anchoring of its own.
    desk.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    desk.evaluate("document.body.style.overflowAnchor = 'none'")
    button = desk.get_by_role("button", name="Add the player")
    button.hover()
    place, scrolled = button.bounding_box(), desk.evaluate("scrollY")
    for number in range(3):
        event.enter(f"Somebody with a rather long name, number {number}")
    keeps_up(desk, event)
    assert desk.evaluate("scrollY") > scrolled
    assert button.bounding_box() == pytest.approx(place, abs=1)

    desk.evaluate("scrollTo(0, 0)")
    place = button.bounding_box()
    with visitors.server_down():
        desk.context.set_offline(True)
        banner = desk.locator("#connection")
        expect(banner).to_be_visible()
        assert button.bounding_box() == place
        assert banner.bounding_box()["height"] <= desk.locator("header").bounding_box()["y"]
        photograph(desk, "banner", whole=False)
        desk.context.set_offline(False)
        expect(banner).to_be_hidden()


def test_the_desk_takes_results_typed_faster_than_the_network(visitors, server):
    event = HostedTournament.create(server, 6)
    event.pair([["p1", "p2"], ["p3", "p4"], ["p5", "p6"]])
    desk = join(visitors.laptop, event)
    desk.locator("#search input").focus()
    slow_network(desk, 350)
    desk.keyboard.type("1\n2\n0\n" + "3\n5\n5\n\n" + "2\n4\n11\n")
    expect(desk.locator("#next-title")).not_to_contain_text("Collect")
    results = [table["result"] for table in event.round(1)["tables"]]
    assert [(result["winner"], result["vp"]) for result in results] == [
        ("p1", {"p1": 2, "p2": 0}),
        ("p4", {"p3": 4, "p4": 11}),
        (None, {"p5": 5, "p6": 5}),
    ]
