"""The form that starts a tournament asks only what the kind of event needs."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph

pytestmark = pytest.mark.browser


def start(page):
    """Gives what the form sent."""
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.get_by_role("button", name="Start the tournament").click()
    body = sent.value.post_data_json
    page.wait_for_url("**/tournaments/*")
    return body


def test_a_hidden_section_sends_nothing_and_blocks_nothing(visitors, server):
    page = visitors.phone(server.url + "/#tournament")
    page.get_by_label("Name of the event").fill("Cup")
    page.get_by_label("Rounds (optional)").fill("0")
    assert_accessible(page)
    photograph(page, "new-tournament", whole=False)
    page.get_by_role("radio", name="Round robin").check()
    page.reload()
    expect(page.get_by_role("radio", name="Round robin")).to_be_checked()
    expect(page.get_by_label("Rounds (optional)")).to_be_hidden()
    body = start(page)
    assert (body["system"], "rounds" in body) == ("round-robin", False)


def test_a_margin_table_has_any_length_here_and_in_the_settings(visitors, server):
    page = visitors.phone(server.url + "/#tournament")
    page.get_by_label("Name of the event").fill("Cup")
    page.get_by_text("Points and tiebreaks").click()
    page.get_by_role("radio", name="20–0").check()
    expect(page.locator(".bands dd:visible")).to_have_text(
        [f"{10 + n}–{10 - n}" for n in range(11)]
    )
    page.locator(".bands:visible").evaluate("bands => bands.scrollIntoView({block: 'center'})")
    photograph(page, "twenty-nil", whole=False)
    page.get_by_role("button", name="Change these numbers").click()
    page.get_by_role("button", name="Remove this row").first.click()
    page.get_by_role("button", name="Add a margin").click()
    for typed in ("99", "20,5", "-1"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    photograph(page, "own-scoring", whole=False)
    page.reload()
    assert_accessible(page)
    scoring = start(page)["scoring"]
    assert [margin["from"] for margin in scoring["margins"]] == [*range(11, 52, 5), 99]
    assert (scoring["margins"][-1]["points"], scoring["bye"]) == ([20.5, -1], 20)

    page.get_by_role("link", name="Settings").click()
    page.get_by_text("Change the points or tiebreaks").click()
    expect(page.get_by_label("From VP")).to_have_count(10)
    page.get_by_role("button", name="Remove this row").nth(4).click()
    page.get_by_label("Draw", exact=True).fill("1,000")
    page.get_by_role("button", name="Save points and tiebreaks").click()
    expect(page.get_by_label("Draw", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Draw", exact=True).fill("9")
    with page.expect_response("**/settings?*"):
        page.get_by_role("button", name="Save points and tiebreaks").click()
    view = server.http.get("/v1" + page.locator("main").get_attribute("data-base")).json()
    del scoring["margins"][4]
    assert view["scoring"] == scoring | {"draw": 9}
