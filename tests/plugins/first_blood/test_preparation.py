"""From creating a game to the choice of Tactics (F1–F6)."""

import pytest

from tests.plugins.first_blood.table import Table, block, circle, house, polygon
from tests.plugins.warband.battle import refused
from warband_core import LocalGame, Refusal, Rolled
from warband_core.errors import Malformed
from warband_rules.first_blood import State, markers_of

SPEARMEN = {"name": "Spearmen", "points": 90, "warriors": 6, "base_mm": 27}
IN_INCHES = """
[first-blood.layouts.far-tower]
name = "Far Tower"
pieces = [{ shape = "circle", x = 40, y = 40, radius = 2 }]

[first-blood.scenarios.tower]
name = "Tower"
zone_a = { y = [0, 4] }
zone_b = { y = [26, 30] }
tactics = ["feint", "bluff"]
layout = "far-tower"
"""


def test_f1_a_list_has_1_to_24_cards_and_keeps_to_the_points():
    game = Table(points=240)
    with refused("F1", 1, 24, 0):
        game.do("a", "muster", profiles=[])
    with refused("F1", 1, 24, 25):
        game.do("a", "muster", profiles=[SPEARMEN | {"points": 0}] * 25)
    with refused("F1", 245, 240):
        game.do("a", "muster", profiles=["riders", "scout", "scout", "mender"])
    with refused("F1", "ogre"):
        game.do("a", "muster", profiles=["ogr"])
    with refused("F1", "profiles", "list"):
        game.do("a", "muster", profiles=["scout"], list="patrol")
    game.muster(["scout"] * 24, [SPEARMEN, "riders"])
    assert [len(game.state.lists[side]) for side in "ab"] == [24, 2]
    assert [(p.id, p.warriors) for p in game.state.lists["b"]] == [(None, 6), ("riders", 2)]


def test_f1_a_list_is_secret_until_both_are_in():
    game = Table().do("b", "muster", profiles=["ogre"])
    seen = {
        viewer: list(game.game.view(viewer).state(State).lists) for viewer in ("a1", "b1", None)
    }
    assert seen == {"a1": [], "b1": ["b"], None: []}
    with refused("F1", "Ann"):
        game.do("b", "muster", profiles=["scout"])
    game.do("a", "muster", list="patrol")
    names = {side: [p.name for p in profiles] for side, profiles in game.state.lists.items()}
    assert names == {"a": ["Scout", "Trio"], "b": ["Ogre"]}


def test_f1_lists_with_one_name_are_both_offered():
    twin = '[first-blood.lists]\npatrol-2 = { name = "Patrol", profiles = ["scout"] }'
    offers = Table(points=40, packs=[twin]).offers("a")
    assert {offer.action.profiles for offer in offers} == {("scout", "trio"), ("scout",)}
    assert len({offer.steps[0].label for offer in offers}) == 2


def test_f1_something_is_offered_however_few_the_points():
    assert Table(points=10).labels("a") == ["Muster a small force (10 points)"]
    assert Table(points=1).labels("a") == ["Muster a small force (0 points)"]


def test_f2_a_zone_may_be_any_polygon():
    game = Table(scenario="elbows").prepare()
    with refused("F8", "corner", 1.25):
        game.place("a", 12, 20)
    with refused("F8", 0.51):
        game.place("a", 11.62, 11.62, 45)
    assert game.place("a", 6, 30).waiting_for == ["b1"]


@pytest.mark.parametrize(("table", "edge"), [(24, 10), (36, 15), (48, 20)])
def test_f3_zones_and_markers_scale_and_distances_do_not(table, edge):
    game = Table(table=table).prepare()
    assert markers_of(game.view) == {"m1": (table / 2, table / 2)}
    with refused("F8", 0.01, "zone"):
        game.place("a", 12, edge - 1.74)
    game.place("a", 12, edge - 1.75)
    with refused("F9", 9, "card 1", 9):
        game.place("b", 12, edge + 10.75)
    game.place("b", 12, edge + 10.76)
    with refused("F12", '3"'):
        game.reveal("a-1", (12, edge + 2.48))


def test_f4_terrain_is_proposed_replaced_and_accepted():
    game = Table(terrain=None).muster()
    assert game.waiting_for == ["a1", "b1"]
    with refused("F4", "No terrain has been proposed"):
        game.do("a", "accept-terrain")
    game.do("a", "propose-terrain", pieces=[circle(9, 9, 2)])
    with refused("F4", "Bo"):
        game.do("a", "accept-terrain")
    game.do("b", "propose-terrain", pieces=[circle(2, 2, 2)] * 24).do("a", "accept-terrain")
    assert [piece.x for piece in game.state.terrain] == [2] * 24
    assert game.state.phase == "roll-off"


@pytest.mark.parametrize(
    ("pieces", "rule", "values"),
    [
        ([circle(9, 9, 1)] * 25, "F4", [24, 25]),
        ([circle(9, 9, 1), circle(47, 9, 1.5)], "F4", [2, 0.5, 48]),
        ([block(0, 4, 0, 4) | {"angle": 45}], "F4", [1, 0.83, 48]),
        ([polygon((1, 1), (5, 5), (5, 1), (1, 5))], "F4", [1, "corners"]),
        ([polygon((1, 1), (2, 2), (3, 3))], "F4", [1, "corners"]),
        ([circle(9.005, 9, 1)], "G1", [0.01, 9.005]),
    ],
)
def test_f4_bad_terrain_is_refused_from_a_player_or_an_organiser(pieces, rule, values):
    with refused(rule, *values):
        Table(terrain=None).muster().do("a", "propose-terrain", pieces=pieces)
    with pytest.raises(Malformed) if len(pieces) > 24 else refused(rule, *values):
        Table(terrain=pieces)


def test_f4_terrain_that_an_organiser_fixed_is_not_discussed():
    game = Table(terrain="Far Tower", packs=[IN_INCHES]).muster()
    assert (game.state.phase, game.state.terrain[0].x) == ("roll-off", 40)


def test_f4_players_can_propose_their_own_where_the_suggested_layout_does_not_fit():
    game = Table(scenario="tower", table=36, terrain=None, packs=[IN_INCHES]).muster()
    assert [(o.label, o.open_ended) for o in game.offers("a")] == [("Propose open ground", True)]


def test_f5_the_first_player_picks_a_zone_and_places_first():
    game = Table().muster().roll(3, 3).roll(3, 4)
    assert [roll.faces["b"] for roll in game.all(Rolled)] == [(3,), (4,)]
    with refused("F5", "Bo"):
        game.do("a", "choose-zone", zone="A")
    with refused("F5", "A", "B"):
        game.do("b", "choose-zone", zone="C")
    with refused("F6", "Tactic", "zone"):
        game.do("b", "choose-tactic", tactic="feint")
    assert game.do("b", "choose-zone", zone="A").state.zones == {"b": "A", "a": "B"}
    game.do("b", "choose-tactic", tactic="feint").do("a", "choose-tactic", tactic="bluff")
    assert game.waiting_for == ["b1"]


def test_f5_rolled_dice_decide_the_same_way():
    ties = 0
    for seed in range(12):
        game = Table(dice="rolled", seed=seed).muster()
        while game.state.phase == "roll-off":
            game.act("a", {"type": "roll"}).act("b", {"type": "roll"})
        *tied, last = [roll.faces for roll in game.all(Rolled)]
        assert all(faces["a"] == faces["b"] for faces in tied)
        assert last[game.state.first_player] > min(last.values())
        ties += len(tied)
    assert ties


def test_f6_each_takes_a_different_tactic_first_player_first():
    game = Table().muster().roll(6, 1).do("a", "choose-zone", zone="A")
    with refused("F6", "Ann"):
        game.do("b", "choose-tactic", tactic="feint")
    with refused("F6", "outriders", "feint", "bluff"):
        game.do("a", "choose-tactic", tactic="outriders")
    game.do("a", "choose-tactic", tactic="feint")
    assert game.labels("b") == ["Take the Tactic Bluff"]
    with refused("F6", "Ann"):
        game.do("b", "choose-tactic", tactic="feint")
    with refused("F7", "card", "Tactic"):
        game.place("a", 4, 4)
    assert game.state.tactics == {"a": "feint"}


def test_ids_in_another_letter_case_just_work():
    game = Table(scenario="FORD").do("a", "muster", list="PATROL")
    game.do("b", "muster", profiles=["Scout"]).roll(6, 1).do("a", "choose-zone", zone="a")
    game.do("a", "choose-tactic", tactic="FEINT").do("b", "choose-tactic", tactic="Bluff")
    game.place("a", 4, 4).place("b", 44, 44).place("a", 14, 4).reveal("A-1", (4, 4))
    assert game.state.tactics == {"a": "feint", "b": "bluff"}
    assert (game.state.lists["b"][0].id, game.state.cards["a-1"].remaining) == ("scout", 1)


@pytest.mark.parametrize(
    ("terms", "rule", "values"),
    [
        ({"scenario": "frod"}, "F2", ["frod", "ford"]),
        ({"scenario": "tower", "table": 24}, "F3", [24]),
        ({"terrain": "far-towre"}, "F4", ["far-tower"]),
        ({"terrain": "far-tower", "table": 36}, "F4", [1, 6, 36]),
        ({"terrain": [block(0, 48, 28, 48)]}, "F8", ["north"]),
        ({"scenario": "tower", "card_size": [5, 5]}, "F8", ["south"]),
        ({"bridged": True, "points": 9}, "F1", [9]),
        ({"bridged": True, "positions": "untracked"}, "R0", ["positions"]),
        ({"rule": house(first_blood_tactics=lambda: ["feint"])}, "F6", ["Tactics"]),
        ({"rule": house(first_blood_profile_refusal=lambda: Refusal("H", "No"))}, "F1", [500]),
    ],
)
def test_a_game_that_could_not_be_played_is_refused_at_creation(terms, rule, values):
    with refused(rule, *values):
        Table(packs=[IN_INCHES], **terms)


def test_f1_there_are_exactly_two_players():
    with refused("F1", "exactly two players"):
        LocalGame(["first-blood"], [["Ann", "Al"], ["Bo"]])


@pytest.mark.parametrize(
    "option",
    [{"table": 23}, {"table": 49}, {"table": 30.5}, {"points": 0}, {"card_size": [0.9, 5]}],
)
def test_an_option_out_of_range_is_named(option):
    with pytest.raises(Malformed, match=next(iter(option))):
        Table(**option)
