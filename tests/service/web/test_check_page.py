"""The check page and `verify` vouch for no more than the file in hand shows."""

import json

import pytest
from playwright.sync_api import expect

from tests.service.cli.archives import run
from tests.service.web.seats import press
from tests.support.duel import CONCEDE
from tests.support.forgery import zipped
from warband_core.log.archive import read_archive


def evidence_of(game):
    data = game.export()
    archive = read_archive(data)
    kept = {"key.txt": archive.key.encode(), "receipts.txt": archive.checkpoint.encode()}
    return zipped({"game.warband": data} | kept)


def choose(page, data):
    file = {"name": "evidence.zip", "mimeType": "application/zip", "buffer": data}
    page.locator('[name="@file"]').set_input_files(file)


@pytest.fixture
def page(visitors, server):
    return visitors.laptop(f"{server.url}/check")


def test_a_key_inside_the_evidence_is_not_one_that_you_gave(page, game, tmp_path):
    evidence, key = evidence_of(game), game.view()["key"]
    alone, keyed = (
        json.loads(run(tmp_path, "verify", evidence, "--json", *flags).stdout)
        for flags in ((), ("--key", key))
    )
    (only_with_key,) = set(keyed["proved"]) - set(alone["proved"])
    (only_without,) = set(alone["not_proved"]) - set(keyed["not_proved"])
    assert (alone["key_given"], keyed["key_given"]) == (False, True)
    choose(page, evidence)
    press(page, "Check it")
    expect(page.locator("#report")).to_contain_text(only_without)
    expect(page.locator("#report")).not_to_contain_text(only_with_key)


def test_an_unfinished_game_is_called_so(page, game):
    choose(page, evidence_of(game))
    press(page, "Check it")
    expect(page.locator(".verdict #unfinished")).to_be_visible()
    game.act("a1", CONCEDE)
    choose(page, evidence_of(game))
    press(page, "Check it")
    expect(page.locator(".verdict.good")).to_be_visible()
    expect(page.locator("#unfinished")).to_have_count(0)


def test_choosing_another_file_takes_the_verdict_away(page, game):
    choose(page, evidence_of(game))
    press(page, "Check it")
    expect(page.locator(".verdict.good")).to_be_visible()
    choose(page, b"a photograph")
    expect(page.locator(".verdict")).to_have_count(0)


def test_a_verdict_that_arrives_after_another_file_was_chosen_is_not_shown(page, game):
    held = []
    page.route("**/check", lambda route: held.append(route))
    choose(page, evidence_of(game))
    with page.expect_request("**/check"):
        page.get_by_role("button", name="Check it").click()
    choose(page, b"a photograph")
    held[0].fulfill(json={"html": '<p class="verdict good">'})
    expect(page.locator("#check")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(".verdict")).to_have_count(0)
