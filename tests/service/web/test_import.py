"""Changing what the preview of a sign-up sheet has guessed."""

from playwright.sync_api import expect

from tests.service.sheets.workbooks import xlsx
from tests.support.browser import LAPTOP, PHONE, assert_accessible, photograph
from tests.support.tournament import HostedTournament

SUNDAY = [
    ["Spring Open, second day"],
    ["Name", "Nazwisko", "Klub", "Frakcja", "Status"],
    ["Ann", "Aske", "Old Mill", "Nords", "Paid"],
    ["Bo", "Birk", "Fen", "Spires", "Paid"],
    ["Cy", "Cole", "Fen", "Dweghom", "Waiting list"],
    ["Di", "Dow", "Harbour", "Nords", "Paid"],
    [None, None, "Harbour", "Spires", "Paid"],
    ["Ed", "Achterberg-Featherstonehaugh", "North Gate", "Spires", "Pending"],
]
BOOK = xlsx([["Name", "Club", "Army"], ["Lu Late", "Fen", "Nords"]], Sunday=SUNDAY)


def test_the_tab_the_columns_and_the_rows_can_be_changed(visitors, server):
    event = HostedTournament.create(server)
    event.enter("Ann Aske", club="North Gate", faction="Nords")
    event.enter("Bo Birk", club="Fen", faction="Spires")
    desk = visitors.laptop(f"{server.url}/tournaments/{event.id}/join#{event.tokens['organiser']}")
    desk.get_by_role("button", name="Take this seat").click()
    form = desk.locator("#import")

    def row(number):
        return form.locator(f"#import-row-{number}")

    def choose(label, option):
        form.get_by_role("combobox", name=label).select_option(label=option)

    file = {"name": "sign-ups.xlsx", "mimeType": "application/octet-stream", "buffer": BOOK}
    form.get_by_label("Sign-up sheet").set_input_files(file)
    expect(row(2)).to_contain_text("Lu Late")
    choose("Tab", "Sunday")
    expect(form.locator("[data-code=half-names]")).to_be_visible()
    expect(form.get_by_role("combobox", name="Surname")).to_be_hidden()
    form.get_by_text("Change the columns").click()
    choose("Surname", "B: Nazwisko – Aske")
    expect(row(4)).to_have_attribute("data-verdict", "unchanged")
    choose("Faction", "D: Frakcja – Nords")
    expect(row(7)).to_have_attribute("data-verdict", "error")
    expect(form.locator(".primary")).to_be_disabled()
    for device in (PHONE, LAPTOP):
        desk.set_viewport_size(device["viewport"])
        form.locator("h3").evaluate("title => title.scrollIntoView()")
        photograph(desk, "import-preview", whole=False)
        assert_accessible(desk)

    row(5).get_by_role("checkbox").check()
    row(6).get_by_role("checkbox").uncheck()
    row(7).get_by_role("checkbox").uncheck()
    expect(row(3)).to_have_attribute("data-verdict", "changed")
    choose("Who is row 3?", "Somebody new")
    form.get_by_role("button", name="Enter 3 players", exact=True).click()
    expect(row(3)).to_have_count(0)
    assert [(each["name"], each["club"], each["faction"]) for each in event.players().values()] == [
        ("Ann Aske", "North Gate", "Nords"),
        ("Bo Birk", "Fen", "Spires"),
        ("Ann Aske", "Old Mill", "Nords"),
        ("Cy Cole", "Fen", "Dweghom"),
        ("Ed Achterberg-Featherstonehaugh", "North Gate", "Spires"),
    ]

    form.get_by_text("Or paste a list").click()
    form.get_by_label("One player a line").fill("Who is in?\n1. Bo Birk\n2. Fay Fox\n3.")
    form.get_by_role("button", name="Preview the list").click()
    form.get_by_role("button", name="Enter 1 player", exact=True).click()
    expect(row(3)).to_have_count(0)
    assert event.players()["p6"]["name"] == "Fay Fox"
