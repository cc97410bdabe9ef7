"""A doubles event and a team event, by pages alone, from creation to a verified archive."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.tournaments.test_team_pages import SHEET, imported
from tests.service.web.test_tournament_day import (
    agree,
    choose_sheet,
    expect_next,
    follow,
    inspect,
    press,
    publish,
)
from tests.service.web.test_tournament_tasks import join, visit
from tests.support.process import warband_process

pytestmark = pytest.mark.browser


def start(desk, kind):
    desk.get_by_label("Name of the event").fill("Club Cup")
    desk.get_by_role("radio", name=kind).check()
    desk.get_by_role("spinbutton", name="Rounds").fill("1")


def finish_and_verify(desk, phone, winner, tmp_path):
    press(desk, "Finish the tournament")
    agree(desk, "Finish the tournament")
    expect_next(desk, f"{winner} won")
    with phone.expect_download() as download:
        press(phone, "Download the evidence")
    download.value.save_as(evidence := tmp_path / "evidence.zip")
    assert warband_process("verify", evidence).returncode == 0


def test_doubles(visitors, server, tmp_path):
    desk = visitors.laptop(server.url + "/#tournament")
    start(desk, "Doubles")
    press(desk, "Start the tournament")
    expect_next(desk, "Enter the pairs")
    home = desk.url
    press(desk, "Open registration")
    expect(desk.get_by_role("button", name="Close registration")).to_be_visible()

    def sign_up(address, name, team=None):
        phone = visitors.phone(address)
        phone.get_by_label("Name", exact=True).fill(name)
        if team:
            phone.get_by_label("Pair's name (optional)").fill(team)
        press(phone, "Sign me up")
        expect(phone.locator("#my-team")).to_be_visible()
        return phone

    ann = sign_up(f"{home}/sign-up", "Ann", "<b>Reds</b>")
    bo = sign_up(ann.get_by_label("Link for your partner", exact=True).input_value(), "Bo")
    expect(ann.locator("#my-team li")).to_have_count(2)
    cy = sign_up(f"{home}/sign-up", "Cy")
    desk.get_by_label("Name", exact=True).fill("Di")
    press(desk, "Add them")
    expect(desk.locator("#teamless .who")).to_have_text(["Cy", "Di"])
    follow(desk, "Put them in pairs")
    desk.get_by_label("Player 1").select_option(label="Cy")
    desk.get_by_label("Player 2").select_option(label="Di")
    inspect(desk, "doubles-teams")
    press(desk, "Make the pair")
    expect(cy.locator("#my-team h2")).to_have_text("Cy & Di")
    follow(desk, "Desk")
    publish(desk, 1)

    expect(ann.locator("#now")).to_contain_text(re.compile(r"With Bo, against Cy\s+and Di"))
    ann.get_by_role("radio", name="We won").check()
    ann.get_by_label("Our VP").fill("7")
    ann.get_by_label("VP of Cy & Di").fill("3")
    inspect(ann, "doubles-mine")
    press(ann, "Report the result")
    expect(bo.locator("#reported")).to_contain_text("<b>Reds</b> won 7–3")
    expect(bo.locator("#confirm")).to_have_count(0)
    inspect(desk, "doubles-desk")
    press(cy, "Confirm this result")
    expect(bo.locator("#final")).to_contain_text("<b>Reds</b> won 7–3")
    finish_and_verify(desk, cy, "<b>Reds</b>", tmp_path)
    expect(cy.locator("#now h2")).to_contain_text("2 of 2")


def test_teams(visitors, server, tmp_path):
    desk = visitors.laptop(server.url + "/#tournament")
    start(desk, "Teams")
    desk.get_by_text("Match points and drawn matches").click()
    desk.get_by_label("Match won").fill("5")
    desk.get_by_label("Margin for a drawn match").fill("2,5")
    inspect(desk, "teams-form")
    press(desk, "Start the tournament")
    expect_next(desk, "Enter the teams")
    home = desk.url
    terms = server.http.get("/v1" + home.removeprefix(server.url)).json()
    assert (terms["teams"]["draw_margin"], terms["tiebreaks"][:2]) == (2.5, ["game-points", "sos"])
    choose_sheet(desk, "Name,Team\nAnn,Reds\nBo,Reds\nCy,Reds\nDi,Blues\nEd,Blues\nFay,Greens\n")
    expect(desk.locator("#import-row-3")).to_contain_text("Reds, board 2")
    inspect(desk, "teams-import")
    desk.locator("#import-row-7 input").uncheck()
    press(desk, "Enter 5 players")
    expect(desk.locator("#short .who")).to_have_text(["Blues"])
    follow(desk, "Send or print the players' links")
    slips = [desk.locator(f"#slip-{player} code").inner_text() for player in ("p3", "p4")]
    cy, di = (visitors.phone(slip) for slip in slips)
    for phone in (cy, di):
        press(phone, "Take this seat")
    follow(desk, "Back")

    press(desk, "Draft round 1")
    follow(desk.locator("#draft"), "Reds")
    lineup = desk.locator("#lineup-1-t1")
    lineup.locator("summary").click()
    lineup.get_by_label("Board 1").select_option(label="Cy")
    expect(lineup.get_by_label("Board 3")).to_have_value("p1")
    inspect(desk, "teams-team")
    press(lineup, "Save the line-up")
    expect(desk.locator("#undo")).to_contain_text("Cy, Bo, Ann")
    follow(desk, "Desk")
    press(desk, "Publish round 1")

    expect(desk.locator("#table-1-3")).to_contain_text("Ann won by forfeit")
    expect(cy.locator("#now")).to_contain_text("Against Di")
    cy.get_by_role("radio", name="I won", exact=True).check()
    press(cy, "Report the result")
    inspect(di, "teams-mine")
    press(di, "Confirm this result")
    wall = visitors.laptop(f"{home}/projector")
    expect(wall.locator("#match-1 .score")).to_have_text(re.compile("6–0|0–6"))
    expect(wall.locator("#rank-t1 .num").first).to_have_text("–")
    inspect(desk, "teams-desk")
    press(desk.locator("#table-1-2"), "Ed won")
    expect(wall.locator("#rank-t1 .num")).to_have_text(["1", "5", "6", "1–0–0"])
    inspect(wall, "teams-projector")
    finish_and_verify(desk, di, "Reds", tmp_path)

    follow(di, "Standings")
    expect(di.locator("#rank-t2.own")).to_be_visible()
    inspect(di, "teams-standings")
    follow(di, "Of players")
    expect(di.locator(".standings tbody tr")).to_have_count(5)
    follow(di, "Pairings")
    assert di.locator(".match-row td").bounding_box()["width"] > 250
    inspect(di, "teams-pairings")


def test_putting_doubles_right_on_a_phone(visitors, server):
    event = imported(server, SHEET + "Ed,Greens\nFay,Greens\nGil,Greys\nHal,Greys\n")
    desk = join(visitors.phone, event)
    desk.get_by_label("Name", exact=True).fill("Max")
    desk.locator("#add [name=team]").fill("reds")
    desk.locator("#add button").click()
    expect(desk.locator("#add .problem")).to_contain_text(re.compile("Reds.*Ann and Bo"))
    expect(desk.locator("#add .problem")).not_to_contain_text("optional")

    visit(desk, event, "/teams/t1")
    desk.locator("#edit-roster summary").click()
    press(desk, "Save the players")
    expect(desk.locator(".toast")).to_contain_text("Nothing changed")
    desk.locator("#edit-roster summary").click()
    desk.get_by_label("Player 2").select_option(label="Cy (Blues)")
    press(desk, "Save the players")
    expect(desk.locator(".members .who")).to_have_text(["Ann", "Cy"])

    visit(desk, event, "")
    publish(desk, 1)
    step = desk.locator(".last-step.floating")
    expect(step).to_be_in_viewport(ratio=1)
    over, first = step.bounding_box(), desk.locator(".quick button").first.bounding_box()
    assert over["y"] + over["height"] <= first["y"] or first["y"] + first["height"] <= over["y"]


def test_a_report_made_offline_says_that_it_was_not_sent_until_it_is(visitors, server):
    event = imported(server)
    event.pair()
    phone = join(visitors.phone, event, "p1")
    phone.clock.install()
    phone.get_by_role("radio", name="We won").check()
    with visitors.server_down():
        phone.context.set_offline(True)
        press(phone, "Report the result")
        expect(phone.locator("#now .problem")).to_be_in_viewport(timeout=10_000)
        phone.context.set_offline(False)
        expect(phone.locator("#connection")).to_be_hidden()
    event.do("/settings", name="Renamed")
    expect(phone.locator("h1")).to_have_text("Renamed")
    phone.clock.run_for(5000)
    expect(phone.locator("#now .problem")).to_be_visible()
    press(phone, "Report the result")
    expect(phone.locator("#reported")).to_be_visible()
    expect(phone.locator(".problem")).to_have_count(0)
