"""An event with a bonus and soft scores, by pages alone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph
from tests.support.local_tournament import installed
from warband_core.log.evidence import read_evidence
from warband_core.verify import verify_evidence

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_from_the_form_through_the_grid_to_verified_awards(visitors, server):
    desk = visitors.laptop(server.url)
    desk.get_by_label("Name of the event").fill("Brush Cup")
    desk.get_by_label("Rounds (optional)").fill("1")
    desk.get_by_text("Painting, sportsmanship and other awards").click()
    for name, weight in (("Painting", "0,5"), ("Sport", "1")):
        press(desk, "Add a category")
        desk.keyboard.type(name)
        expect(desk.get_by_label("Weight").last).to_have_value("0")
        desk.get_by_label("Also counts").last.check()
        desk.get_by_label("Weight").last.fill(weight)
    photograph(desk, "scores-form")
    press(desk, "Start the tournament")
    desk.wait_for_url("**/tournaments/*")
    home = desk.url
    for number, name in enumerate(("Ann", "Bo", "Cy"), 1):
        desk.get_by_label("Name", exact=True).fill(name)
        desk.keyboard.press("Enter")
        expect(desk.locator("#heading")).to_contain_text(f"{number} player")
    press(desk, "Draft round 1")
    press(desk, "Publish round 1")
    desk.locator("#table-1-1").get_by_role("spinbutton").first.focus()
    desk.keyboard.type("5\n3\n")
    expect(desk.locator("#next-title")).to_have_text("Finish the tournament")

    follow(desk, "Enter the scores")
    desk.get_by_label("Painting: Ann").click()
    desk.keyboard.type("20\n20\nlots\n")
    expect(desk.get_by_label("Painting: Cy")).to_have_attribute("aria-invalid", "true")
    expect(desk.locator("[data-state=saved]")).to_have_count(2)
    photograph(desk, "scores-grid-laptop")
    desk.get_by_label("Painting: Cy").fill("755")
    desk.keyboard.press("Enter")
    expect(desk.locator("#score-p3-painting")).to_have_attribute("data-state", "unlikely")
    desk.get_by_label("Painting: Cy").fill("7,5")
    desk.keyboard.press("Enter")
    expect(desk.locator("[data-state=saved]")).to_have_count(3)

    follow(desk, "Settings")
    desk.get_by_label("Judge's name").fill("Jo")
    press(desk, "Appoint")
    desk.locator("#judge-j1 > summary").click()
    phone = visitors.phone(desk.locator("#judge-j1 input[readonly]").input_value())
    press(phone, "Take this seat")
    follow(phone, "Scores")
    expect(phone.get_by_label("Painting: Cy")).to_have_value("7.5")
    phone.get_by_label("Sport: Bo").fill("3")
    phone.get_by_label("Sport: Cy").click()
    expect(phone.locator("[data-state=saved]")).to_have_count(1)
    assert_accessible(phone)
    photograph(phone, "scores-grid-phone")
    phone.goto(f"{home}/players/p2")
    phone.get_by_text("Give a bonus").click()
    phone.get_by_label("Points to add").fill("2")
    phone.locator("#give-bonus").get_by_label("Reason").fill("Secret mission")
    press(phone, "Add the bonus")
    expect(phone.locator("#bonuses")).to_contain_text("+2")
    photograph(phone, "scores-player")

    desk.get_by_text("Painting, sportsmanship and other awards").click()
    desk.get_by_label("Weight").last.fill("2")
    desk.locator("#recategorise").get_by_label("Reason").fill("As advertised")
    press(desk, "Save the categories")
    expect(desk.locator("#terms .facts")).to_contain_text("Sport (weight 2)")
    follow(desk, "Desk")
    press(desk, "Finish the tournament")
    press(desk.get_by_role("alertdialog"), "Finish the tournament")
    with desk.expect_download() as download:
        press(desk, "Save the event to a file")

    follow(phone, "Awards")
    # A bonus of 2 + 20 / 2 + 3 × 2, and the 3 or 0 points that the draw brought Bo.
    expect(phone.locator("#total-p2 .ranks")).to_have_text(re.compile("^(18|21)$"))
    expect(phone.locator("#total-p2 .num:visible")).to_have_count(2)
    assert_accessible(phone)
    photograph(phone, "scores-awards")
    for path in ("awards", "projector", "print/awards"):
        desk.goto(f"{home}/{path}")
        expect(desk.locator("[data-award=total] b")).to_have_text(["Bo"])
        shared = desk.locator("[data-award=painting] b").all_inner_texts()
        assert sorted(shared) == ["Ann", "Bo"]
        photograph(desk, f"scores-{path.replace('/', '-')}-laptop")
    report = verify_evidence(read_evidence(Path(download.value.path()).read_bytes()), installed())
    assert (report.complete, report.finished, len(report.awards)) == (True, True, 3)
