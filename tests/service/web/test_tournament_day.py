"""A whole event, by pages alone."""

import re
import zipfile

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, assert_accessible, photograph
from tests.support.process import warband_process

SHEET = """Spring Open sign-ups

First name;Last name;Club;Army;Email
Zoë;Müller;North Gate;Nords;zoe@example.org
Sam;O'Neil;North Gate;Spires;sam@example.org
Sam;O'Neil;Harbour;Nords;other.sam@example.org
<b>Bo</b>;Lind;Harbour;;
Ann;Achterberg-Featherstonehaugh;;Dweghom;
Kofi;Mensah;Harbour;Spires;
Ines;Duarte;;;
Piet;Smit;Old Mill;Nords;
Yuki;Mori;Old Mill;;
"""


def inspect(page, name):
    """At 360 px, where a page is likeliest to fail; and at both sizes for the screenshots."""
    own = page.viewport_size
    for device in (LAPTOP, PHONE):
        page.set_viewport_size(device["viewport"])
        photograph(page, f"tournament-{name}")
    assert_accessible(page)
    page.set_viewport_size(own)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def agree(page, name):
    press(page.get_by_role("alertdialog"), name)


def follow(place, name):
    place.get_by_role("link", name=name, exact=True).first.click()


def expect_next(desk, step):
    expect(desk.locator("#next-title")).to_have_text(step)


def choose_sheet(desk, text):
    sheet = {"name": "players.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    desk.get_by_label("Sign-up sheet").set_input_files(sheet)


def publish(desk, number):
    press(desk, f"Draft round {number}")
    press(desk, f"Publish round {number}")
    expect_next(desk, re.compile("Collect"))


def type_results(desk, number, tables):
    """By keyboard alone. The second player wins each."""
    for table in tables:
        desk.get_by_role("searchbox").fill(str(table))
        desk.keyboard.press("Enter")
        row = desk.locator(f"#table-{number}-{table}")
        expect(row.get_by_role("spinbutton").first).to_be_focused()
        desk.keyboard.type(f"{table}\n{10 + number}\n")
        expect(row).to_contain_text(f"won {10 + number}–{table}")
        expect(desk.get_by_role("searchbox")).to_have_value("")


def report(phone, winner, mine, theirs):
    phone.get_by_role("radio", name=winner, exact=True).check()
    phone.get_by_label("My VP").fill(str(mine))
    phone.get_by_label("VP of").fill(str(theirs))
    press(phone, "Report the result")


def test_nine_players_go_from_spreadsheet_to_printed_standings(visitors, server, tmp_path):
    desk = visitors.laptop(server.url)
    desk.get_by_label("Name of the event").fill("Spring Open")
    desk.get_by_label("Rounds (optional)").fill("2")
    press(desk, "Start the tournament")
    expect_next(desk, "Enter the players")
    home = desk.url

    choose_sheet(desk, SHEET + ";;Harbour;Nords;\n")
    expect(desk.locator("#import-row-13")).to_have_attribute("data-verdict", "error")
    choose_sheet(desk, SHEET)
    expect(desk.locator("#import-row-13")).to_have_count(0)
    expect(desk.locator("#import [data-verdict=new]")).to_have_count(9)
    inspect(desk, "desk-import")
    press(desk, "Enter 9 players")
    expect_next(desk, "Pair round 1")

    follow(desk, "Send or print the players' links")
    expect(desk.locator(".slip")).to_have_count(9)
    names, links = (desk.locator(f".slip {part}").all_inner_texts() for part in ("h3", "code"))
    slips = dict(zip(names, links, strict=True))
    assert {"Sam O'Neil (Harbour)", "Sam O'Neil (North Gate)", "<b>Bo</b> Lind"} < slips.keys()
    inspect(desk, "print-slips")
    follow(desk, "Back")

    press(desk, "Draft round 1")
    expect(desk.locator("#draft tbody tr")).to_have_count(5)
    inspect(desk, "desk-draft")
    wall = visitors.laptop(f"{home}/projector")
    expect(wall.locator("#pairings")).to_contain_text("The first round will appear here")
    press(desk, "Publish round 1")
    expect(wall.locator(".seats li")).to_have_count(9)
    press(desk, "Start the clock")
    expect(wall.get_by_role("timer")).to_contain_text(re.compile(r"59:[0-5]\d left"))
    assert_accessible(wall)
    inspect(wall, "projector")

    def phones_at(table):
        buttons = desk.locator(f"#table-1-{table} button").all_text_contents()
        for name in (text.removesuffix(" won") for text in buttons[:2]):
            phone = visitors.phone(slips[name])
            press(phone, "Take this seat")
            expect(phone.locator("#now h2")).to_have_text(f"Table {table}")
            yield name, phone

    (winner, first), (_, second) = phones_at(1)
    inspect(first, "mine-report")
    report(first, "I won", 7, 3)
    expect(second.locator("#confirm")).to_contain_text(f"{winner} won 7–3")
    inspect(second, "mine-confirm")
    inspect(desk, "desk-results")
    press(second, "Confirm this result")
    expect(first.locator("#final")).to_have_text(f"Final: {winner} won 7–3.")

    (_, third), (wronged, fourth) = phones_at(2)
    report(third, "I won", 5, 4)
    fourth.get_by_text("Report a different result").click()
    report(fourth, "I won", 6, 5)
    expect_next(desk, "Rule on 1 dispute")
    inspect(desk, "desk-dispute")
    follow(desk, "Rule on table 2")
    desk.get_by_text(f"Accept the report of {wronged}").click()
    ruling = desk.locator("details[open]")
    ruling.get_by_label("Reason").fill("Counted the objectives again")
    inspect(desk, "table")
    press(ruling, "Accept it")
    expect(third.locator("#final")).to_have_text(f"Final: {wronged} won 6–5.")
    follow(desk, "Desk")
    type_results(desk, 1, [3, 4])

    publish(desk, 2)
    expect(first.locator("#now")).to_contain_text("Round 2")
    type_results(desk, 2, [1, 2, 3, 4])
    expect_next(desk, "Finish the tournament")
    inspect(desk, "desk-cut")
    desk.locator("#knockout summary").click()
    press(desk, "Make the cut")
    expect(desk.locator("#seeds .who")).to_have_count(4)
    expect(first.locator("#cut")).to_contain_text("in the top 4")
    desk.get_by_text("Take back the cut").click()
    press(desk, "Take it back")
    expect(first.locator("#cut")).to_have_count(0)
    desk.locator("#knockout summary").click()
    press(desk, "Make the cut")
    publish(desk, 3)
    type_results(desk, 3, [1, 2])
    publish(desk, 4)
    finalist = desk.locator("#table-4-1 button").nth(1)
    champion = finalist.text_content().removesuffix(" won")
    finalist.click()
    expect(wall.locator(".bracket section").last.locator(".through")).to_contain_text(champion)
    inspect(wall, "projector-cut")
    press(desk, "Finish the tournament")
    agree(desk, "Finish the tournament")
    expect_next(desk, f"{champion} won")

    follow(desk, "Print the standings")
    expect(desk.locator("h2")).to_have_text("Final standings")
    final = server.http.get(f"/v1{home.removeprefix(server.url)}/standings").json()["standings"]
    rows = desk.locator("tbody tr")
    assert rows.evaluate_all("rows => rows.map(row => row.id)") == [
        f"rank-{row['player']}" for row in final
    ]
    expect(rows.first).to_contain_text(champion)
    assert sum(row["points"] for row in final) == 2 * 5 * 3
    printed = desk.locator("#checkpoint").text_content()
    inspect(desk, "print-standings")
    desk.emulate_media(media="print")
    expect(desk.get_by_role("img", name="QR code of the checkpoint")).to_be_visible()
    expect(desk.get_by_role("button", name="Print")).to_be_hidden()
    desk.emulate_media(media="screen")

    expect(first.locator("#now h2")).to_contain_text("You ranked")
    with first.expect_download() as download:
        press(first, "Download the evidence")
    download.value.save_as(evidence := tmp_path / "evidence.zip")
    assert printed in zipfile.ZipFile(evidence).read("receipts.txt").decode()
    assert warband_process("verify", evidence).returncode == 0

    for path in (
        *("players", "players/p1", "players/p1/erase", "pairings", "standings", "bracket", "log"),
        *("settings", "move", "sign-up", "print", "print/tables", "print/names", "print/results"),
    ):
        desk.goto(f"{home}/{path}?round=2")
        inspect(desk, path.replace("/", "-"))
