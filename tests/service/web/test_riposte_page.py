"""Riposte plays in the pages, with no HTML of its own."""

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.support.browser import assert_accessible, photograph
from tests.support.duel import STRIKE, duel
from tests.support.interrupts import RIPOSTE
from tests.support.playing import button, offers, one_entry, take, tap
from tests.support.process import ServerProcess

RULES = ["warband", "riposte"]


@pytest.fixture(scope="module")
def host(tmp_path_factory, child_processes):
    with ServerProcess(tmp_path_factory.mktemp("riposte"), "--plugin", RIPOSTE) as running:
        yield running


def strike(page):
    among = offers(page)
    take(page, next(offer for offer in among if offer["action"] == STRIKE), among)


def test_the_attacker_reads_who_is_asked_about_what_and_the_target_answers(visitors, host):
    game = duel(host, rules=RULES)
    ann, bo = (at_game(visitors.phone, game, seat) for seat in ("a1", "b1"))
    with one_entry(ann, bo):
        strike(ann)
    question = game.get("/offers", "b1").json()["prompt"]
    expect(ann.locator("#status")).to_contain_text("Bo")
    expect(ann.locator("#news")).to_contain_text(question)
    expect(ann.locator("#offers button")).to_have_count(0)
    expect(bo.locator("#offers")).to_contain_text(question)
    assert_accessible(bo)
    photograph(ann, "riposte-waiting", whole=False)
    photograph(bo, "riposte-asked", whole=False)
    with one_entry(ann, bo):
        tap(button(bo, "Riposte"))
        photograph(bo, "riposte-picked", whole=False)
        tap(button(bo, "Confirm"))
    photograph(ann, "riposte-answered", whole=False)
    assert game.entries()[-1]["action"] == {"type": "riposte.riposte"}
    expect(ann.locator("#turn.mine")).to_be_visible()


def test_a_shared_device_goes_to_the_target_and_back(visitors, host):
    game = duel(host, rules=RULES)
    page = at_game(visitors.phone, game, "a1", "b1")
    with one_entry(page):
        strike(page)
    expect(page.locator("main")).to_have_attribute("data-role", "b1")
    with one_entry(page):
        tap(button(page, "Take the blow"))
        tap(button(page, "Confirm"))
    expect(page.locator("main")).to_have_attribute("data-role", "a1")
    assert [entry["by"] for entry in game.entries()[-2:]] == ["a1", "b1"]
