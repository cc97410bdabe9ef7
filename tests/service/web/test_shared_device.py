"""Both sides at one device, which must keep their secrets from each other."""

import pytest
from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import at_game, page_of, part, press
from tests.support.browser import assert_accessible
from tests.support.client import succeeded
from tests.support.duel import passing
from tests.support.playing import one_entry

BOTH = ("a1", "b1")


@pytest.fixture
def placed(server):
    """Each side has a card face down. The log is at entry 9, and Ann is to place."""
    game = table.placing(server)
    game.act("a1", table.card(0))
    game.act("b1", table.card(0, y=40))
    return game


def secrets(html):
    """What the moves that placed those cards tell of them."""
    return [
        card for card, seq in (("Ogre", 8), ("Riders", 9)) if card in part(html, f"entry-{seq}")
    ]


@pytest.mark.parametrize(
    "query",
    [{}, {"as": "a1"}, {"as": "b1"}, {"look": "a1"}, {"look": "b1", "since": 9}, {"pass_to": "b1"}],
)
def test_no_address_uncovers_a_secret(placed, query):
    html = page_of(placed, *BOTH, **query)
    assert part(html, "hand-over")
    assert secrets(html) == []
    assert 'data-role="spectator"' in html


@pytest.mark.parametrize(
    ("look", "since", "shown"), [("a1", 7, ["Ogre"]), ("b1", 9, ["Riders"]), ("b1", 8, [])]
)
def test_a_look_lasts_for_a_turn_or_until_anything_happens(placed, look, since, shown):
    html = page_of(placed, *BOTH, by_script=True, look=look, since=since)
    assert secrets(html) == shown
    assert bool(part(html, "hand-over")) == (not shown)


def test_a_look_is_only_for_the_devices_own_seats(placed):
    assert secrets(page_of(placed, "a1", by_script=True, look="b1", since=9)) == ["Ogre"]


def test_a_list_is_hidden_as_soon_as_it_is_chosen_and_after_it_is_taken_back(server):
    game = table.created(server)
    game.act("a1", table.muster(*table.ANNS))
    assert "Ogre" in page_of(game, "a1")
    assert part(page_of(game, *BOTH), "hand-over")
    assert "Ogre" not in page_of(game, *BOTH)
    succeeded(game.post("/undo", "a1"))
    assert not part(page_of(game, *BOTH), "hand-over")
    assert "Ogre" not in page_of(game, *BOTH)


def test_no_hand_over_is_asked_for_once_every_card_is_revealed(placed):
    view = placed.play(until=lambda view: view["state"]["first-blood"]["phase"] == "supremacy")
    html = page_of(placed, *BOTH)
    assert not part(html, "hand-over")
    assert f'data-role="{view["waiting_for"][0]}"' in html


def test_without_secrets_the_screen_follows_the_turn(game):
    assert 'data-role="a1"' in page_of(game, *BOTH)
    game.act("a1", passing("a1"))
    assert 'data-role="b1"' in page_of(game, *BOTH)
    assert part(page_of(game, *BOTH), "to-play-b1")
    pinned = page_of(game, *BOTH, **{"as": "a1"})
    assert part(pinned, "follow")
    assert not part(pinned, "hand-over")


def test_a_secret_shows_from_a_tap_until_the_turn_ends_or_the_page_is_left(visitors, placed):
    page = at_game(visitors.phone, placed, *BOTH)
    hand_over = page.locator("#hand-over")

    def is_covered():
        expect(hand_over).to_be_in_viewport(ratio=1)
        return secrets(page.content()) == []

    def takes(name):
        press(page, f"Pass the device: I am {name}")
        expect(page.locator("#status")).to_have_text(f"Your turn, {name}")
        return secrets(page.content())

    assert is_covered()  # Even on Ann's turn: the device may be in anybody's hand.
    assert_accessible(page)
    assert takes("Ann") == ["Ogre"]
    page.reload()
    assert is_covered()
    takes("Ann")
    page.locator("#rules").click()
    page.wait_for_url("**/rules/*")
    page.go_back()
    assert is_covered()

    takes("Ann")  # As a browser does that keeps the page for Back.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(page.locator("main")).to_be_hidden()
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert is_covered()

    takes("Ann")
    placed.act("a1", table.card(1, x=30))
    assert is_covered()
    succeeded(placed.post("/undo", "a1"))
    expect(hand_over).to_contain_text("Ann")
    assert is_covered()

    press(page, "Pass the device to Bo")
    expect(hand_over).to_contain_text("Bo")
    assert is_covered()
    expect(page.locator("#looked-b1")).to_be_hidden()
    hand_over.click()
    expect(hand_over).to_have_count(0)
    assert secrets(page.content()) == ["Riders"]
    page.locator("#more").scroll_into_view_if_needed()
    page.reload()
    assert is_covered()

    told = page.locator("#looked-b1")  # Until Bo has had the device, and moved.
    expect(told).to_be_visible()
    placed.act("a1", table.card(1, x=30))
    takes("Bo")
    expect(told).to_be_visible()
    placed.act("b1", table.card(1, x=30, y=40))
    assert is_covered()
    expect(told).to_be_hidden()


def test_back_from_a_dialog_does_not_return_to_a_look(visitors, placed):
    page = at_game(visitors.phone, placed, *BOTH)
    press(page, "Pass the device: I am Ann")
    press(page, "Concede")
    press(page, "Cancel")
    press(page, "Hide the secrets")
    expect(page.locator("#hand-over")).to_be_visible()
    page.locator("#read-news").click()
    page.go_back()
    expect(page.locator("#all-news")).to_be_hidden()
    with one_entry(page):
        succeeded(placed.post("/rulings", "judge", {"reason": "Play on"}))
    assert secrets(page.content()) == []


def test_an_undo_names_nobody_where_either_side_may_have_pressed_it(game):
    game.act("a1", passing("a1"))
    succeeded(game.post("/undo", "a1"))
    assert "Ann" in part(page_of(game, "b1"), "entry-6")
    assert "Ann" not in part(page_of(game, *BOTH), "entry-6")
