"""What is half entered in an offer's form belongs to one seat."""

from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.support.client import HostedGame, succeeded
from tests.support.playing import button, one_entry, tap


def test_one_seats_draft_is_not_shown_to_the_other_on_a_shared_device(server, visitors):
    game = HostedGame.create(server)
    page = at_game(visitors.phone, game, "a1", "b1")
    story, picked = page.get_by_label("Story (narration)"), page.locator(".names")

    for name in ("Muster a Unit", "Clear", "Add Pike"):
        tap(button(page, name))
    tap(page.get_by_text("Add a line of story"))
    story.fill("Ann's plan")
    # The screen follows the turn, with no reload, while Ann's form is open.
    with one_entry(page):
        game.act("a1", {"type": "warband.muster", "loadout": "reaver"})
    expect(page.locator("main")).to_have_attribute("data-role", "b1")
    for _ in range(2):
        tap(button(page, "Muster a Unit"))
        expect(picked).to_contain_text("Arming Sword")
        expect(story).to_have_value("")
        page.reload()

    with one_entry(page):
        succeeded(game.post("/undo", "a1"))
    expect(picked).to_have_text("Pike")
    expect(story).to_have_value("Ann's plan")
