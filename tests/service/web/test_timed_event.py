"""A tournament against the clock, by pages alone. The host's time is set ahead, not waited for."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import agree, press
from tests.support.browser import assert_accessible, photograph
from tests.support.process import ServerProcess, warband_process

SKIPPING = Path(__file__).parents[1] / "skipping.py"


@pytest.fixture
def host(tmp_path, child_processes):
    (skipped := tmp_path / "skipped").write_text("0")
    with ServerProcess(tmp_path, "--plugin", SKIPPING, variables={"SKIPPED": str(skipped)}) as host:
        yield host


def test_an_event_goes_from_its_form_to_a_verified_archive_with_a_claim(host, visitors, tmp_path):
    desk = create(visitors, host)
    home = desk.url
    sheet = {"name": "players.csv", "mimeType": "text/csv", "buffer": b"Name\nAnn\nBo\n"}
    desk.get_by_label("Sign-up sheet").set_input_files(sheet)
    press(desk, "Enter 2 players")
    desk.get_by_role("link", name="Send or print the players' links").click()
    ann = visitors.phone(desk.locator(".slip", has_text="Ann").locator("code").inner_text())
    press(ann, "Take this seat")
    desk.goto(home)
    press(desk, "Draft round 1")
    press(desk, "Publish round 1")
    expect(ann.locator("[data-game-clock]")).to_contain_text("7.5 minutes")
    photograph(ann, "timed-mine")
    ann.clock.install()
    ann.get_by_role("link", name="Go to my game").click()
    expect(ann.locator(".clock b")).to_have_text(["7:30", "7:30"])
    expect(ann.locator(".clock[data-running]")).to_have_count(0)
    photograph(ann, "timed-waiting", whole=False)
    photograph(desk, "timed-desk")

    press(desk, "Start the clock")
    expect(ann.locator(".clock[data-running]")).to_have_count(2)
    ann.get_by_role("button", name="Muster Reaver").click()
    expect(ann.locator(".clock[data-running]")).to_have_count(1)
    (tmp_path / "skipped").write_text("450")
    ann.clock.fast_forward(450_000)
    press(ann, "Claim the win")
    agree(ann)
    expect(desk.locator("#table-1-1")).to_contain_text("Ann won")

    desk.goto(f"{home}/settings")
    expect(desk.get_by_label("Minutes a side")).to_have_value("7.5")
    photograph(desk, "timed-settings")
    desk.get_by_label("Clocks in hosted games").select_option(label="No clock")
    with desk.expect_response("**/settings?*"):
        press(desk, "Save the clocks")
    api = home.replace(host.url, "/v1")
    assert "clock" not in host.http.get(api).json()["settings"]
    (archive := tmp_path / "event.warband").write_bytes(host.http.get(f"{api}/export").content)
    report = json.loads(warband_process("verify", archive, "--json").stdout)
    assert report["complete"]
    assert "time-claimed" in [note["code"] for note in report["notes"]]


def create(visitors, host):
    page = visitors.phone(host.url + "/#tournament")
    page.get_by_label("Name of the event").fill("Blitz night")
    page.get_by_text("The game, and how results arrive").click()
    form = page.locator("#tournament-form")
    expect(form.get_by_label("Clocks in hosted games")).to_be_hidden()
    form.locator("""[type=radio][value='["warband"]']""").check()
    form.get_by_label("Clocks in hosted games").select_option(label="Minutes for each side")
    form.get_by_label("Minutes a side").fill("0.001")
    form.get_by_label("Extra seconds").fill("5")
    press(page, "Start the tournament")
    expect(form.get_by_label("Minutes a side")).to_have_attribute("aria-invalid", "true")
    photograph(page, "timed-form", whole=False)
    form.get_by_label("Minutes a side").fill("7,5")
    assert_accessible(page)
    press(page, "Start the tournament")
    page.wait_for_url("**/tournaments/*")
    return page
