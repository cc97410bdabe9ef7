"""Starting a story, naming a hero and inventing a card, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.playing import button, one_entry, piece, tap


def test_three_start_a_story_and_muster_heroes(server, visitors):
    page = visitors.phone(server.url)
    tap(page.locator("#preset-story").get_by_role("button", name="On one device"))
    page.get_by_label("Your allies").fill("Al\n")
    photograph(page, "story-start", whole=False)
    tap(page.locator("#starting").get_by_role("button", name="Start"))

    name = page.get_by_label("Name your hero")
    name.fill("<b>Ulf</b>")
    page.reload()
    photograph(page, "naming", whole=False)
    with one_entry(page):
        tap(button(page, "Muster Reaver"))
    expect(piece(page, "a1-1")).to_contain_text("<b>Ulf</b>")

    expect(name).to_have_value("")
    tap(button(page, "Muster a Unit"))
    name.fill("Brunhild")
    tap(page.get_by_text("Invent a card"))
    page.get_by_label("Name", exact=True).fill("Ember")
    page.locator("#offers").get_by_label("Text").fill("Forged at dusk.\nIt remembers.")
    photograph(page, "inventing")
    assert_accessible(page)
    tap(button(page, "Add it"))
    expect(page.locator(".pick.held .face-flavour")).to_be_in_viewport()
    expect(page.locator(".pick.held:has(.face-flavour) .face-text")).to_contain_text("strike")
    tap(page.get_by_text("Invent a card"))
    page.get_by_label("Name", exact=True).fill("Crwo")
    tap(button(page, "Add it"))
    tap(page.get_by_role("button", name="Change Crwo"))
    page.get_by_label("Name", exact=True).fill("Crow")
    tap(button(page, "Add it"))
    photograph(page, "invented-card", whole=False)
    with one_entry(page):
        tap(button(page, "Confirm"))

    tap(piece(page, "a2-1"))
    sheet = page.get_by_role("dialog", name="Brunhild")
    assert sheet.locator(".face-flavour").inner_text() == "Forged at dusk.\nIt remembers."
    expect(sheet.locator(".face-title b").last).to_have_text("Crow")
    expect(sheet).not_to_contain_text("Crwo")
    photograph(page, "hero-sheet", whole=False)
    view = succeeded(server.http.get("/v1/games/" + page.url.split("/")[4].split("?")[0]))
    assert ([seat["seat"] for seat in view["seats"]], view["undo"]) == (["a1", "a2", "b1"], "free")
