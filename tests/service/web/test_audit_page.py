"""What the audit page tells a player first, and an event that is opened from the pages."""

import pytest
from playwright.sync_api import expect

from tests.service.cli.test_keeping import CUPS, roll
from tests.service.web.seats import part, press
from tests.service.web.test_check_page import choose
from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, bearer, succeeded
from tests.support.duel import STRIKE
from tests.support.server import Server
from tests.support.tournament import HostedTournament


@pytest.fixture
def event(server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di"], rules=["warband"])
    event.play_round([["p1", "p2"], ["p3", "p4"]], reason="Travelled together")
    event.result(1, 2, "p4", reason="Slip misread")
    event.do("/penalties", player="p1", points=1, reason="Late again")
    event.play_round()
    event.do("/finish")
    return event


def audit_page(log, kind, holder):
    headers = bearer(log.tokens[holder]) if holder else {}
    return log.server.http.get(f"/{kind}/{log.id}/audit", headers=headers).text


def test_all_see_what_staff_changed_and_each_player_what_is_about_them(event):
    reasons = {"Slip misread", "Late again"}

    def said(html, section):
        return {reason for reason in reasons if reason in part(html, section)}

    for player, theirs in ("p1", {"Late again"}), ("p2", set()), ("p3", {"Slip misread"}):
        html = audit_page(event, "tournaments", player)
        assert (said(html, "changes"), said(html, "mine")) == (reasons, theirs)
    for holder in None, "organiser":
        assert 'id="mine"' not in audit_page(event, "tournaments", holder)


def test_a_judge_who_acts_for_a_seat_concerns_that_seat(game):
    game.act("judge", STRIKE, **{"for": "a1", "reason": "Asleep"})
    told = ["Asleep" in part(audit_page(game, "games", seat), "mine") for seat in ("a1", "b1")]
    assert told == [True, False]


def test_dice_are_vouched_for_once_the_host_has_rolled_some(tmp_path):
    with Server(tmp_path, *CUPS) as host:
        game = HostedGame.create(host, ["warband", "cups"])
        seen = []
        for _ in range(2):
            vouched = bool(part(audit_page(game, "games", "a1"), "chance-checked"))
            seen.append((succeeded(game.get("/audit"))["chances"], vouched))
            roll(game)
    assert seen == [(0, False), (1, True)]


def test_an_event_is_checked_and_opened_on_a_phone(visitors, server, event):
    page = visitors.phone(f"{server.url}/check")
    choose(page, event.export())
    press(page, "Check it")
    expect(page.locator("#changes")).to_contain_text("Slip misread")
    expect(page.get_by_text(event.view()["key"])).to_be_hidden()
    assert_accessible(page)
    photograph(page, "check-report")
    answer = page.locator("#signer").inner_text()
    press(page, "Open it here")
    expect(page.locator("#imported")).to_contain_text(answer)
    expect(page.locator("#standings")).to_contain_text("Ann")
    assert_accessible(page)
    photograph(page, "imported-tournament")
    page.get_by_role("link", name="See its audit").click()
    expect(page.locator("#signer")).to_have_text(answer)
    expect(page.locator("#kept")).to_be_hidden()
    page.go_back()
    page.get_by_role("link", name="Pairings").click()
    page.get_by_role("link", name="Game").first.click()
    expect(page.locator("#about")).to_contain_text("Spring Open")

    own = visitors.phone(f"{server.url}/check", extra_http_headers=bearer(event.tokens["p3"]))
    own.goto(f"/tournaments/{event.id}/audit")
    expect(own.locator("#mine")).to_contain_text("Slip misread")
    assert_accessible(own)
    photograph(own, "audit-of-a-player")
