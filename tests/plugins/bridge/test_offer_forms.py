"""What the bundled games tell a page about their offers."""

import random

import msgspec
import pytest

from tests.plugins.first_blood.table import house
from tests.plugins.warband.battle import Battle
from warband_core import Illegal, LocalGame, Refusal, Tile

RULESETS = [["warband"], ["first-blood"], ["first-blood", "warband"]]


def builder(game):
    return next(offer for offer in game.offers("a1") if offer.open_ended).inputs[0]


@pytest.mark.parametrize("rules", RULESETS, ids="+".join)
def test_steps_tell_offers_apart_and_inputs_set_fields_that_exist(rules):
    game, picker, seen = LocalGame(rules, seed=1), random.Random(1), 0
    while not game.result:
        offers = game.offers(seat := picker.choice(game.waiting_for))
        paths = [offer.steps for offer in offers if offer.steps]
        assert len(set(paths)) == len(paths)
        for offer in offers:
            fields = {field.encode_name for field in msgspec.structs.fields(offer.action)}
            assert bool(offer.inputs) == offer.open_ended
            for each in offer.inputs:
                assert ({"x", "y", "angle"} if type(each) is Tile else {each.path[0]}) <= fields
                seen += 1
        game.act(seat, picker.choice([o for o in offers if not o.needs_narration]).action)
    assert seen


def test_a_builder_takes_ones_own_only_where_the_rules_do():
    assert builder(LocalGame(["warband"])).own
    assert not builder(LocalGame(["warband"], options={"warband": {"own_cards": False}})).own
    assert builder(LocalGame(["first-blood"])).own
    assert not builder(LocalGame(["first-blood", "warband"])).own


def test_a_builder_shows_the_limits_of_house_rules():
    rule = house(warband_slot_bonus=lambda: 1, warband_points_bonus=lambda: 20)
    meters = dict(builder(LocalGame(["warband", "house"], plugins=[rule])).meters)
    assert (meters["Points"], meters["HAND"], meters["BODY"]) == (120, 3, 2)


def test_offers_are_the_same_whichever_card_the_enemy_laid_face_down():
    def offers_after(profile):
        options = {"first-blood": {"dice": "entered", "terrain": []}}
        game = LocalGame(["first-blood"], options=options)
        game.act("a1", {"type": "first-blood.muster", "profiles": ["ogre", "levy"]})
        game.act("b1", {"type": "first-blood.muster", "profiles": ["ranger", "ranger"]})
        game.act("a1", {"type": "roll", "die": 6})
        game.act("b1", {"type": "roll", "die": 1})
        for seat in ("a1", "a1", "b1"):
            game.act(seat, game.offers(seat)[0].action)
        game.act("a1", {"type": "first-blood.place-card", "profile": profile, "x": 24, "y": 10})
        return game.offers("b1")

    offers = offers_after(0)
    assert offers == offers_after(1)
    assert {offer.steps[0].label for offer in offers} == {"Place Ranger 1", "Place Ranger 2"}
    guides = offers[0].inputs[0].guides
    assert [(guide.keep_out, guide.margin) for guide in guides] == [(False, 0), (True, 9)]


def test_units_are_named_in_any_case_and_house_rules_see_their_ids():
    def check(action):
        return Refusal("H1", "No") if getattr(action, "target", None) == "a1-1" else None

    battle = Battle(house={"house": house(check=check)}).muster("a1", "reaver")
    battle.muster("b1", "reaver")
    for seat in ("a1", "b1"):
        place = {"unit": f"{seat.upper()}-1", "zone": "close", "lane": "fast"}
        battle.act(seat, {"type": "warband.place", **place})
    strike = {"type": "warband.play", "card": "Hatchet", "aim": "power"}
    battle.act("a1", strike | {"unit": "A1-1", "target": "B1-1"})
    assert battle.unit("b1-1").power < battle.unit("b1-1").max_power
    with pytest.raises(Illegal, match="H1"):
        battle.act("b1", strike | {"unit": "B1-1", "target": "A1-1"})
    battle.act("b1", {"type": "warband.move", "unit": "B1-1", "zone": "near"})
    battle.act("a1", {"type": "warband.pass", "unit": "A1-1"})
    assert (battle.unit("b1-1").zone, battle.waiting_for) == ("near", ["b1"])
