"""Every ruleset plays to a result over HTTP from offers alone, and its archive verifies."""

import random
from itertools import product

import pytest

from tests.service.first_blood.table import BRIDGED, REPORTED
from tests.support.client import HostedGame, succeeded
from tests.support.dice import checked_rolls
from warband_core import LocalGame
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

SCENARIOS = ["the-ford", "barrow-mist", "blood-feud"]
TABLES = [24, 36, 48]
HOSTED = list(zip(SCENARIOS, TABLES, strict=True))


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


@pytest.mark.parametrize(("scenario", "table"), HOSTED)
@pytest.mark.parametrize("rules", [REPORTED, BRIDGED], ids=["reported", "bridged"])
def test_first_blood_plays_to_a_result(server, rules, scenario, table):
    options = {"first-blood": {"scenario": scenario, "table": table}}
    _, rolls = played_and_verified(server, rules, options, f"{scenario} {table}")
    assert {rolled["purpose"] for rolled in rolls} == {"First Player", "Supremacy"}


@pytest.mark.parametrize(("scenario", "table"), sorted({*product(SCENARIOS, TABLES)} - {*HOSTED}))
@pytest.mark.parametrize("rules", [REPORTED, BRIDGED], ids=["reported", "bridged"])
def test_so_does_each_scenario_on_the_other_tables_with_no_host(rules, scenario, table):
    game = LocalGame(rules, options={"first-blood": {"scenario": scenario, "table": table}})
    picker = random.Random(f"{scenario} {table}")
    while not game.result:
        assert game.seq < 2000
        seat = picker.choice(game.waiting_for)
        offers = [offer for offer in game.offers(seat) if not offer.needs_narration]
        game.act(seat, picker.choice(offers).action)
    assert game.audit().complete


def test_warband_plays_to_a_result_without_dice(server):
    assert played_and_verified(server, ["warband"], {}, 0)[1] == []


@pytest.mark.parametrize("positions", ["tracked", "untracked"])
def test_a_game_with_physical_dice_plays_to_a_result(server, positions):
    options = {"first-blood": {"dice": "entered", "positions": positions}}
    game, rolls = played_and_verified(server, REPORTED, options, 0)
    assert rolls == []
    events = [event for entry in game.entries() for event in entry["events"]]
    assert {event["source"] for event in events if event.get("type") == "rolled"} == {"entered"}
    assert succeeded(game.get("/audit"))["complete"]
