"""The organiser chooses on the form, and changes their mind at the desk."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph
from tests.support.process import ServerProcess

pytestmark = pytest.mark.browser


def test_the_organiser_switches_notifications_on_and_off(visitors, tmp_path, channel):
    with ServerProcess(tmp_path, "--notify", channel.address) as host:
        page = visitors.phone(host.url + "/#tournament")
        page.get_by_label("Name of the event").fill("Cup")
        page.get_by_label("Send news to this host's channel").check()
        photograph(page, "notify-form", whole=False)
        page.get_by_role("button", name="Start the tournament").click()
        page.wait_for_url("**/tournaments/*")
        view = "/v1/tournaments/" + page.url.rpartition("/")[2]
        assert host.http.get(view).json()["settings"]["notify"] is True
        assert_accessible(page)
        photograph(page, "notify-desk")
        page.get_by_role("button", name="Stop sending news").click()
        expect(page.get_by_role("button", name="Send news to the channel")).to_be_visible()
        assert "notify" not in host.http.get(view).json()["settings"]
        page.close()
