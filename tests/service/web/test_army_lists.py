"""Handing in an army list from a phone."""

from playwright.sync_api import expect

from tests.service.sheets.test_list_kinds import FILES
from tests.service.web.test_tournament_day import inspect, press
from tests.service.web.test_tournament_tasks import join
from tests.support.tournament import HostedTournament


def test_a_player_pastes_a_list_sees_what_was_read_and_seals_it(visitors, server):
    event = HostedTournament.create(server, ["Ann"], rules=["first-blood"], lists=True)
    phone = join(visitors.phone, event, "p1")
    box, preview = (
        phone.get_by_label("Type or paste the list"),
        phone.locator(".list-preview").first,
    )
    pasted = (FILES / "builder-text.txt").read_text()
    names = ["Chieftain", "Axemen", "Axemen", "Hounds"]

    box.fill(pasted.replace("[140]", "[120]"))
    press(phone, "Check the list")
    expect(phone.get_by_role("alert")).to_contain_text("480")
    phone.get_by_label("Or choose a file").set_input_files(FILES / "total.csv")
    expect(preview.locator(".army b")).to_have_text(["Levy", "Levy", "Ogre"])
    box.fill(pasted)
    expect(preview).to_be_hidden()
    press(phone, "Check the list")
    expect(preview.locator(".army b")).to_have_text(names)
    expect(preview.locator(".army-total")).to_contain_text("500")
    inspect(phone, "list-preview")
    assert not event.players()["p1"]["has_list"]

    press(phone, "Seal this list")
    expect(phone.locator("#list > .army b")).to_have_text(names)
    expect(phone.locator("#list > .army-total")).to_contain_text("500")
    inspect(phone, "list-sealed")

    event.do("/settings", text_lists=True)
    phone.get_by_text("Replace my list").click()
    box.fill("<b>Orcs</b>\n  20 Boyz")
    press(phone, "Check the list")
    press(phone, "Seal this list")
    assert phone.locator("#list > .list-text").inner_text() == "<b>Orcs</b>\n  20 Boyz"
    inspect(phone, "list-text")
