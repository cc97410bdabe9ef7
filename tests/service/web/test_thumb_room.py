"""On a phone, Confirm hides nothing, and nothing moves or changes its meaning under a thumb."""

from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import at_game
from tests.service.web.test_offers import looks_right, skirmish
from tests.support.playing import button, one_entry, piece, seated, tap


def strike(game, unit, card, target, aim="power"):
    play = {"unit": unit, "card": card, "target": target, "aim": aim}
    game.act(unit[:2], {"type": "warband.play", **play})


def bottom(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def top(element):
    return element.bounding_box()["y"]


def touch(element):
    """Where it is now, without the scrolling that a test's tap may do first."""
    page, box = element.page, element.bounding_box()
    expect(page.locator(".tap-shield, [data-unsettled]")).to_have_count(0)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 8)


def test_a_kill_moves_no_piece_and_a_strike_with_fury_fits_the_screen(server, visitors):
    game = skirmish(server)
    strike(game, "a1-1", "hatchet", "b1-2")
    page = at_game(visitors.phone, game, "a1")
    page.emulate_media(reduced_motion="reduce")
    places = [each.bounding_box() for each in page.locator(".piece").all()]
    with one_entry(page):
        strike(game, "a1-1", "dirk", "b1-2")
    expect(page.locator(".piece.spent")).to_have_attribute("data-piece", "b1-2")
    assert [each.bounding_box() for each in page.locator(".piece").all()] == places
    assert bottom(piece(page, "b1-2").locator(".gains")) <= bottom(piece(page, "b1-2"))
    with one_entry(page):
        strike(game, "a1-2", "arming-sword", "b1-1", "armour")
    for unit in ("a1-2", "a1-3", "b1-1", "b1-3"):
        with one_entry(page):
            game.act(unit[:2], {"type": "warband.pass", "unit": unit})

    tap(piece(page, "a1-1"))
    tap(button(page, "End turn"))
    confirm = page.locator(".confirm")
    foot = bottom(confirm)
    tap(button(page, "Hatchet"))
    tap(piece(page, "b1-3"))
    tap(button(page, "At ARMOUR"))
    touch(button(page, "+1 FURY"))
    assert bottom(page.locator("[aria-pressed=true]")) <= top(confirm)
    assert (page.evaluate("scrollY"), round(bottom(confirm))) == (0, round(foot))
    looks_right(page, "fury")


def test_the_only_aim_is_shown_chosen_so_a_tap_from_habit_changes_nothing(server, visitors):
    game = skirmish(server)
    strike(game, "a1-2", "arming-sword", "b1-3", "armour")
    game.act("a1", {"type": "warband.pass", "unit": "a1-2"})
    page = seated(visitors.phone, game, "a1")
    tap(piece(page, "a1-3"))
    tap(button(page, "Longbow"))
    tap(piece(page, "b1-3"))
    expect(page.locator(".choices button")).to_have_attribute("aria-pressed", "true")
    tap(button(page, "At POWER"))
    with one_entry(page):
        tap(button(page, "Confirm"))
    assert game.entries()[-1]["action"]["target"] == "b1-3"


def test_a_choice_at_the_foot_of_the_screen_is_not_left_under_confirm(server, visitors):
    page = seated(visitors.phone, skirmish(server), "a1")
    page.set_viewport_size({"width": 360, "height": 600})
    tap(piece(page, "a1-1"))
    tap(button(page, "Hatchet"))
    tap(piece(page, "b1-1"))
    page.evaluate("scrollTo(0, 0)")
    touch(button(page, "At POWER"))
    expect(button(page, "Confirm")).to_be_in_viewport(ratio=0.99)
    assert bottom(page.locator("[aria-pressed=true]")) <= top(page.locator(".confirm"))


def test_confirm_comes_after_a_forms_last_row_and_a_tap_near_the_foot_scrolls_nothing(
    server, visitors
):
    game = table.placing(server)
    seat = game.play(until=lambda view: view["stage"] == "combat")["waiting_for"][0]
    page = at_game(visitors.phone, game, seat)
    tap(button(page, "Report losses"))
    option = page.locator("#offers .option").nth(1)
    page.evaluate("by => scrollBy(0, by)", bottom(option) - 700)
    place = top(option)
    assert place > 600
    assert top(page.locator(".confirm")) >= bottom(page.locator("#offers .line").last)
    touch(option)
    expect(option.get_by_role("radio")).to_be_checked()
    assert top(option) == place
