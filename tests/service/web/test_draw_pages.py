"""A player's browser gives nonces unasked, and their page says why they have their opponent."""

from playwright.sync_api import expect

from tests.service.web.seats import press
from tests.service.web.test_tournament_tasks import join
from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.tournament import HostedTournament


def test_a_phone_gives_a_nonce_at_each_step_and_is_told_why_this_opponent(visitors, server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy"], registration=True, check_in=True)
    base = f"{server.url}/tournaments/{event.id}"
    ann = visitors.phone(f"{base}/join#{event.tokens['p1']}")
    ann.get_by_role("button", name="Take this seat").click()
    ann.get_by_role("button", name="Check in").click()
    expect(ann.get_by_text("Checked in", exact=True)).to_be_visible()
    di = visitors.phone(f"{base}/sign-up")
    di.get_by_label("Name").fill("Di")
    di.get_by_role("button", name="Sign me up").click()
    expect(di.get_by_role("button", name="Check in")).to_be_visible()
    for player in ("p2", "p3", "p4"):
        event.do(f"/players/{player}/check-in")
    tables = event.pair()["tables"]
    ann.get_by_label("I won", exact=True).check()
    ann.get_by_role("button", name="Report the result").click()
    expect(ann.locator("#reported")).to_be_visible()
    for table in tables:
        event.result(1, table["table"], table["players"][0])
    event.pair()
    ann.locator("#why-2 summary").click()
    expect(ann.locator("#why-2")).to_contain_text("same score group")
    photograph(ann, "why-this-opponent")
    assert_accessible(ann)
    ann.goto(f"{base}/players/p1")
    expect(ann.locator("#opponents")).to_contain_text("All 4 players")
    photograph(ann, "why-these-opponents")
    assert_accessible(ann)
    assert [draw["nonces"] for draw in succeeded(event.get("/audit"))["draws"]] == [3, 4]


def test_drafting_again_says_what_it_did_and_the_saved_event_has_its_name(visitors, server):
    event = HostedTournament.create(server, 4, name="Höhe/Cup: 2027", rounds=1)
    one, other = (table["players"][0] for table in event.pair(draft=True)["tables"])
    desk = join(visitors.phone, event)
    press(desk, "Draft again")
    expect(desk.locator(".toast")).to_contain_text("the same")
    swap = event.do("/rounds/1/swap", players=[one, other])
    expect(desk.locator("#pair-1[data-ask]")).to_be_attached()
    press(desk, "Draft again")
    expect(desk.get_by_role("alertdialog")).to_be_visible()
    assert event.view()["seq"] == swap["seq"]
    press(desk, "Lose the swaps")
    expect(desk.locator(".toast")).to_contain_text("2 pairs")
    event.play_round()
    event.do("/finish")
    with desk.expect_download() as saved:
        press(desk, "Save the event to a file")
    assert saved.value.suggested_filename == f"Höhe-Cup-2027-{event.id}-evidence.zip"
