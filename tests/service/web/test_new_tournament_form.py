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
