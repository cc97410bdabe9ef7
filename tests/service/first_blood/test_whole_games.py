"""Every ruleset plays to a result over HTTP from offers alone, and its archive verifies."""

import pytest

from tests.service.first_blood.table import BRIDGED, REPORTED
from tests.support.client import HostedGame, succeeded
from tests.support.dice import checked_rolls
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

SCENARIOS = ["the-ford", "barrow-mist", "blood-feud"]


def played_and_verified(server, rules, options, seed):
    game = HostedGame.create(server, rules, options=options)
    view = game.play(seed)
    assert (view["stage"], view["waiting_for"]) == ("ended", [])
    archive = game.export()
    report = verify(read_archive(archive), Catalogue.installed())
    assert (report.ok, report.complete, report.seq) == (True, True, view["seq"]), report
    assert game.get("/board.svg").text.startswith("<svg")
    return game, checked_rolls(archive)


def test_every_starter_scenario_is_played_here(server):
    view = HostedGame.create(server, REPORTED).entries()[0]
    assert sorted(view["action"]["content"]["first-blood"]["scenarios"]) == sorted(SCENARIOS)


@pytest.mark.parametrize("table", [24, 36, 48])
@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("rules", [REPORTED, BRIDGED], ids=["reported", "bridged"])
def test_first_blood_plays_to_a_result(server, rules, scenario, table):
    options = {"first-blood": {"scenario": scenario, "table": table}}
    _, rolls = played_and_verified(server, rules, options, f"{scenario} {table}")
    assert {rolled["purpose"] for rolled in rolls} == {"First Player", "Supremacy"}


def test_warband_plays_to_a_result_without_dice(server):
    assert played_and_verified(server, ["warband"], {}, 0)[1] == []


@pytest.mark.parametrize("positions", ["tracked", "untracked"])
def test_a_game_with_physical_dice_plays_to_a_result(server, positions):
    options = {"first-blood": {"dice": "entered", "positions": positions}}
    game, rolls = played_and_verified(server, REPORTED, options, 0)
    assert rolls == []
    assert any("The entered dice" in entry["text"] for entry in game.entries())
    assert succeeded(game.get("/audit"))["complete"]
