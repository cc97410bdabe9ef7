"""What a player is told: names, cards, prompts, a coming end and the result."""

import math
import random
import re

import msgspec
import pytest

from tests.plugins.first_blood.table import AWAY, Table, lone, skirmish
from tests.plugins.warband.battle import refused
from tests.support.messages import mentions
from warband_core import LocalGame, Plan
from warband_rules.bridge import plugin as bridge
from warband_rules.first_blood import deployment
from warband_rules.reported import combat

IDS = re.compile(r"\b[ab]1?-[0-9]|\bm[0-9]\b|[Zz]one [AB]\b")
HELD_AND_SLAIN = {"holders": {"m1": "a"}, "losses": {"b-2": 1}}
NOT_READ = ("action", "path", "piece", "id", "value")


def words_in(value):
    if isinstance(value, dict):
        return [w for key, each in value.items() if key not in NOT_READ for w in words_in(each)]
    if isinstance(value, list | tuple):
        return [words for each in value for words in words_in(each)]
    return [value] if isinstance(value, str) else []


def labels(game, viewer):
    plan = next(scene for scene in game.game.scenes(viewer) if isinstance(scene, Plan))
    return [shape.label for shape in plan.shapes if shape.role in ("token", "figure")]


@pytest.mark.parametrize("rules", [["first-blood"], ["first-blood", "warband"]], ids="+".join)
def test_nothing_that_a_player_reads_has_an_id_or_a_lettered_zone(rules):
    game = LocalGame(rules, options={"first-blood": {"scenario": "barrow-mist"}}, seed=2)
    picker, read = random.Random(2), []
    while not game.result:
        offers = game.offers(seat := picker.choice(game.waiting_for))
        read += words_in(msgspec.to_builtins([offers, game.scenes(seat)]))
        game.act(seat, picker.choice([o for o in offers if not o.needs_narration]).action)
    assert any("marker 2" in words.lower() for words in read)
    assert [words for words in {*read, *game.story()} if IDS.search(words)] == []


@pytest.mark.parametrize(
    ("scenario", "zones"),
    [
        ("the-ford", ["south", "north"]),
        ("blood-feud", ["west", "east"]),
        ("barrow-mist", ["south-west", "north-east"]),
    ],
)
def test_a_zone_goes_by_where_it_lies(scenario, zones):
    offers = Table(scenario=scenario).muster().roll(6, 1).offers("a")
    assert [offer.action.zone for offer in offers] == ["A", "B"]
    assert all(mentions(offer.label, zone) for offer, zone in zip(offers, zones, strict=True))


def test_a_card_has_a_number_only_where_two_share_a_name_and_hides_its_name_face_down():
    game = Table().prepare(["scout", "trio", "scout"]).place("a", 4, 4, profile=2)
    game.place("b", *AWAY).place("a", 14, 4, profile=1)
    assert labels(game, "a1") == ["Scout 2", "1", "Trio"]
    assert labels(game, "b1") == ["1", "Scout", "2"]
    game.place("a", 24, 4, profile=0).reveal("a-1", (4, 4))
    assert labels(game, None) == ["Scout 2", "1", "2", "3"]


def test_cards_whose_titles_coincide_are_both_in_the_way():
    namesake = {"name": "Scout 2", "points": 1, "warriors": 1, "base_mm": 27}
    game = Table().prepare(["scout", "scout", namesake, "trio"]).place("a", 4, 4)
    game.place("b", *AWAY).place("a", 14, 4).place("a", 24, 4)
    for x in (14, 24):
        with refused("F10"):
            game.place("a", x, 4)


def test_a_list_shows_its_profiles_and_one_that_costs_too_much_says_so():
    held = {each.steps[0].label: each for each in deployment.hand(Table(points=499).view, "a1")}
    raiders = held["Fen Raiders"]
    parts = raiders.steps[0].face.parts
    assert [part.title for part in parts] == ["Ogre", "Riders", "Reaver", "Ranger"]
    assert [dict(part.numbers)["Warriors"] for part in parts] == [1, 2, 5, 4]
    assert mentions(raiders.refusal.detail, 500, 499)
    assert held["Patrol"].refusal is None


def test_the_tactic_that_was_taken_stays_in_view_and_says_why_not():
    game = Table(scenario="the-ford").muster().roll(6, 1).do("a", "choose-zone", zone="A")
    hand = deployment.hand(game.do("a", "choose-tactic", tactic="sworn-guard").view, "b1")
    assert [held.refusal and held.refusal.rule for held in hand] == [None, "F6", None]
    assert [held.steps for held in hand if not held.refusal] == [o.steps for o in game.offers("b")]
    assert all(held.steps[0].face.text for held in hand)


def test_a_bridged_game_shows_what_profiles_and_tactics_are_in_warband():
    game = Table(bridged=True, scenario="the-ford")
    ogre = next(pick.face for pick in game.offers("a")[0].inputs[0].items if pick.value == "ogre")
    fielded = skirmish(["ogre"], bridged=True).totals("a-1")
    assert [dict(ogre.numbers)[name] for name in ("POWER", "ARMOUR", "Points")] == [*fielded, 175]
    assert ogre.parts[0].title == "Greataxe"
    game.muster().roll(6, 1).do("a", "choose-zone", zone="A")
    assert "FURY" in game.offers("a")[0].steps[0].face.text


def test_a_bridged_battle_opens_by_saying_where_its_marker_is_held():
    game = skirmish(bridged=True).lanes().roll(1, 6)
    assert mentions(*bridge.announce(game.view), "POWER", "CLOSE")
    assert not bridge.announce(game.finish_round().roll(1, 6).view)


def test_the_first_step_says_how_the_scenario_is_won():
    assert mentions(deployment.prompt(Table(points=300).view, "a1"), 300, 6, 2, 1)


def test_the_last_round_is_announced_with_how_it_would_end():
    game = skirmish(["trio"], ["trio"])
    for _ in range(5):
        assert deployment.announce(game.view) == []
        game.fight()
    [before], [during] = deployment.announce(game.view), deployment.announce(game.roll(1, 6).view)
    assert before == during
    assert mentions(during, 6, "draw")


def test_a_side_with_one_card_left_is_warned():
    [warning] = deployment.announce(skirmish(b=["scout", "trio"]).fight(losses={"b-1": 1}).view)
    assert mentions(warning, "{b}", "Trio")


@pytest.mark.parametrize(
    ("b", "report", "reason", "values"),
    [
        (["trio", "scout"], HELD_AND_SLAIN, "victory-points", ["{a}", 3, 1, 1, 2, "markers"]),
        (["ogre"], {}, "surviving-points", ["{b}", 175, 10]),
        (["scout"], {}, "level", [10]),
        (["scout"], {"losses": {"b-1": 1}}, "wipe-out", ["{b}", "{a}", 1]),
    ],
)
def test_the_result_says_why_and_what_the_score_counts(b, report, reason, values):
    game = skirmish(b=b).fight(**report, ends=True)
    told = deployment.explain(game.view, game.result)
    assert game.result.reason == reason
    assert mentions(told.why, *values)
    assert mentions(told.counts, "VP")


def test_the_result_adds_up_a_marker_that_was_held_for_several_rounds():
    game = skirmish(b=["trio", "scout"]).fight(**HELD_AND_SLAIN).fight(holders={"m1": "a"})
    game.fight(holders={"m1": "b"}, ends=True)
    assert mentions(deployment.explain(game.view, game.result).why, "{a}", 5, 1, 4, "{b}", 2, 2)


def test_whoever_has_said_who_has_supremacy_is_offered_only_to_give_way():
    game = skirmish().do("a", "choose-supremacy", side="a")

    def sides(side):
        return [o.action.side for o in game.offers(side) if hasattr(o.action, "side")]

    assert (sides("a"), sides("b")) == ([], ["a", "b"])
    game.do("b", "choose-supremacy", side="b")
    assert (sides("a"), sides("b")) == (["b"], ["a"])


def test_at_a_real_table_a_twist_is_told_in_the_round_that_it_starts():
    game, told = skirmish(scenario="barrow-mist", tactics=("dug-in", "outriders")), []
    for _ in range(4):
        view = game.roll(1, 6).view
        said = [*combat.announce(view), combat.prompt(view, "a1")]
        told.append([n for n in ("Dawn Mist", "Weary Arms") if all(n in each for each in said)])
        game.report().confirm()
    assert told == [["Dawn Mist"], [], ["Weary Arms"], []]


def test_a_bridged_battle_tells_of_the_opening_score_the_defender_and_each_twist():
    game = Table(bridged=True, scenario="the-ford")
    game.deploy([("levy", (24, 18.25))], [("levy", AWAY)], tactics=("blood-oath", "outriders"))
    assert mentions(bridge.prompt(game.lanes().view, "a1"), "{a}", 2, "VP", 2, "ARMOUR", "B5")
    game.roll(1, 6).finish_round()
    assert "Weary Arms" not in bridge.prompt(game.view, "a1")
    game.roll(1, 6).finish_round()
    assert mentions(bridge.prompt(game.view, "a1"), "Rising Water", 1, "Weary Arms", 3)
    assert mentions(*bridge.announce(game.roll(1, 6).view), "Rising Water", "Weary Arms")


def test_the_suggested_reveal_goes_for_a_marker_in_reach():
    game = lone("pikes")
    [offer] = game.offers("a")
    assert all(math.dist(each, (24, 24)) < 4.5 for each in offer.action.warriors)
    assert game.act("a", offer.action).act("b", game.offers("b")[0].action).vp == (2, 0)
