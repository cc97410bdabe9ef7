"""A league, and a round robin with all rounds open, by pages alone."""

import re

from playwright.sync_api import expect

from tests.service.web.test_tournament_day import (
    agree,
    choose_sheet,
    expect_next,
    follow,
    inspect,
    press,
    report,
)
from tests.service.web.test_tournament_tasks import give_reason, unfold
from tests.support.server import warband


def assert_evidence_verifies(phone, folder):
    with phone.expect_download() as download:
        press(phone, "Download the evidence")
    download.value.save_as(file := folder / "evidence.warband")
    verified = warband("verify", file)
    assert verified.returncode == 0, verified.stdout


def test_a_league_goes_from_the_form_to_a_verified_archive(visitors, server, tmp_path):
    desk = visitors.phone(server.url)
    desk.get_by_label("Name of the event").fill("Winter League")
    desk.get_by_role("radio", name="League").check()
    press(desk, "Start the tournament")
    expect_next(desk, "Enter the players")
    home = desk.url
    press(desk, "Open registration")
    link = desk.get_by_role("textbox", name="Link for signing up").input_value()

    def sign_up(name):
        phone = visitors.phone(link)
        phone.get_by_label("Name", exact=True).fill(name)
        phone.keyboard.press("Enter")
        expect(phone.locator("#arranging")).to_be_visible()
        return phone

    def pick(phone, task, opponent):
        follow(phone, task)
        phone.get_by_role("button", name=opponent).dblclick()
        expect(phone.locator("#arranged")).to_be_visible()

    ann, bo = sign_up("Ann"), sign_up("Bo")
    pick(ann, "Report a game", "Bo")
    inspect(ann, "league-game")
    report(ann, "I won", 7, 3)
    expect(bo.locator("#open-1-1")).to_contain_text("Ann won 7–3")
    inspect(bo, "league-mine")
    press(bo, "Confirm the result against Ann")
    expect(ann.locator("#final")).to_contain_text("Ann won 7–3")

    cy = sign_up("Cy")
    follow(bo, "Arrange a game")
    expect(bo.locator("#opponent-p1")).to_have_attribute("data-why", "most-against")
    inspect(bo, "league-opponents")
    bo.get_by_role("button", name="Cy").click()
    press(unfold(bo, "Call off this game"), "Call it off")
    expect(bo.locator("#called-off")).to_be_visible()
    expect(cy.locator("[data-kind=called-off]")).to_be_visible()
    pick(cy, "Arrange a game", "Ann")

    expect(desk.locator("#game-1-3")).to_be_visible()
    inspect(desk, "league-desk")
    wall = visitors.laptop(f"{home}/projector")
    expect(wall.locator("#game-1-1")).to_contain_text("Ann won 7–3")
    inspect(wall, "league-projector")
    wall.goto(f"{home}/print/tables")
    expect(wall.locator(".games li")).to_have_count(2)

    give_reason(desk, "Call off 1 unplayed game", "Call them off")
    press(unfold(desk, "Play a knockout"), "Make the cut")
    expect(desk.get_by_role("alertdialog")).to_contain_text("Ann v Cy, Bo v Cy")
    agree(desk, "Make the cut")
    expect_next(desk, "Pair the final")
    expect(desk.locator("#next-title")).to_be_in_viewport()
    press(desk, "Draft the final")
    press(desk, "Publish the final")
    follow(bo, "Back to my page")
    report(bo, "A draw", 9, 9)
    expect(bo.get_by_role("alertdialog")).to_contain_text("Ann")
    agree(bo, "Cancel")
    report(bo, "I won", 6, 5)
    follow(ann, "My page")
    press(ann, "Confirm this result")
    press(desk, "Finish the tournament")
    agree(desk, "Finish the tournament")
    expect(bo.locator("#now h2")).to_have_text("Champion! You ranked 1 of 2")
    follow(ann, "Standings")
    inspect(ann, "league-final-standings")

    assert_evidence_verifies(bo, tmp_path)
    follow(bo, "Audit")
    expect(bo.locator(".verdict")).to_have_class(re.compile("good"))


def test_an_open_round_robin_is_played_in_any_order(visitors, server, tmp_path):
    desk = visitors.laptop(server.url)
    desk.get_by_label("Name of the event").fill("Ladder")
    desk.get_by_role("radio", name="Round robin").check()
    desk.get_by_label("Open all rounds at once").locator("visible=true").check()
    press(desk, "Start the tournament")
    choose_sheet(desk, "Name\nAnn\nBo\nCy\n")
    press(desk, "Enter 3 players")
    press(desk, "Open the rounds")
    agree(desk, "Open the rounds")
    expect(desk.locator("#open-games li")).to_have_count(3)
    follow(desk, "Send or print the players' links")
    ann, bo = (visitors.phone(link) for link in desk.locator(".slip code").all_inner_texts()[:2])
    follow(desk, "Back")
    for phone in (ann, bo):
        press(phone, "Take this seat")
    expect(ann.locator("#open-games li")).to_have_count(2)
    inspect(ann, "open-rounds-mine")
    follow(ann, "Bo")
    report(ann, "I won", 4, 1)
    press(bo, "Confirm the result against Ann")

    follow(desk, "Players")
    follow(desk, "Cy")
    press(desk, "Drop from later rounds")
    follow(desk, "Desk")
    press(desk, "Record the forfeits of Cy")
    desk.get_by_role("alertdialog").get_by_role("button", name="Record the forfeits").click()
    press(desk, "Finish the tournament")
    agree(desk, "Finish the tournament")
    expect(bo.locator("#now h2")).to_have_text("You ranked 2 of 3")
    assert_evidence_verifies(bo, tmp_path)
