"""Gambit plays in the pages, with no HTML of its own."""

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, succeeded
from tests.support.gambit import GAMBIT, PAIRS
from tests.support.process import ServerProcess


@pytest.fixture(scope="module")
def host(tmp_path_factory, child_processes):
    with ServerProcess(tmp_path_factory.mktemp("gambit"), "--plugin", GAMBIT) as running:
        yield running


def play_a_card(page):
    hand = page.get_by_role("group", name="Cards")
    hand.get_by_role("button").first.click()
    photograph(page, "gambit-picked", whole=False)
    old_hand = hand.element_handle()
    press(page, "Confirm")
    old_hand.wait_for_element_state("hidden")


def test_a_phone_plays_a_bot_to_the_end_and_gives_a_fresh_nonce_with_each_card(visitors, host):
    game = HostedGame.create(host, ["gambit"], bots={"b1": "look-ahead"})
    page = at_game(visitors.phone, game, "a1")
    photograph(page, "gambit-cut", whole=False)
    press(page, "Cut the cards")
    for seq in range(2, 14, 2):
        expect(page.locator(f"#entry-{seq}")).to_be_attached()
        if seq == 4:
            expect(page.get_by_role("group", name="Cards")).to_be_visible()
            for line in (3, 4):  # One's own throw and draw, and the bot's reply.
                expect(page.locator(f"#news-{line}")).to_be_in_viewport(ratio=1)
            assert page.locator("#news-3").evaluate("p => p.scrollHeight <= p.clientHeight + 1")
            assert_accessible(page)
            photograph(page, "gambit-hand", whole=False)
        play_a_card(page)
    expect(page.locator("#entry-14")).to_be_attached()
    photograph(page, "gambit-end", whole=False)
    assert succeeded(game.get("/audit"))["complete"]
    events = [event for entry in game.entries() for event in entry["events"]]
    assert len({e["nonces"]["a"] for e in events if e["type"] == "chance-taken"} - {""}) == 7


def test_back_puts_down_a_card_and_closes_a_look_out_of_turn(visitors, host):
    game = HostedGame.create(host, ["gambit"], PAIRS)
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "roll"})
    page = at_game(visitors.phone, game, "a1", "a2", "b1", "b2")
    page.locator("[data-pass-to=b2]").dispatch_event("click")
    expect(page.locator("#hand-over")).to_contain_text("Di")
    page.go_back()
    expect(page.locator("#hand-over")).to_contain_text("Ann")
    press(page, "Pass the device: I am Ann")
    hand = page.get_by_role("group", name="Cards").get_by_role("button")
    hand.first.click()
    expect(page.locator(".confirm")).to_be_visible()
    if hand.count() > 1:  # A hand of one kind is chosen already.
        page.go_back()
        expect(page.locator(".confirm")).to_have_count(0)
        expect(hand.first).to_be_visible()


def test_four_at_one_device_each_see_only_their_own_hand(visitors, host):
    game = HostedGame.create(host, ["gambit"], PAIRS)
    page = at_game(visitors.phone, game, "a1", "a2", "b1", "b2")
    for seq in (1, 2):
        press(page, "Cut the cards")
        expect(page.locator(f"#entry-{seq}")).to_be_attached()
    for name in ("Ann", "Bo", "Cy", "Di"):
        cover = page.locator("#hand-over")
        expect(cover).to_contain_text(name)
        expect(page.get_by_text(" holds")).to_have_count(0)
        photograph(page, "gambit-cover", whole=False)
        press(page, f"Pass the device: I am {name}")
        expect(page.get_by_text(" holds")).to_have_text(f"{name} holds")
        play_a_card(page)
