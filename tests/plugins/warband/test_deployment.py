"""Mustering and placing (W2–W9)."""

import pytest

from tests.plugins.warband.battle import Battle, duel, invented, refused
from warband_core import Malformed, RoundBegan


def test_players_muster_in_any_order_and_their_units_are_numbered():
    game = Battle((2, 1), units_per_player={"b1": 2})
    game.muster("b1", "ranger").muster("a2", "reaver").muster("b1", "mender")
    assert list(game.state.units) == ["b1-1", "a2-1", "b1-2"]
    assert game.waiting_for == ["a1"]
    with refused("W2", 2):
        game.muster("b1", "ranger")


def test_a_side_fields_at_most_64_units():
    Battle((2, 1), units_per_player=32)
    with refused("W2", 65, 64):
        Battle((2, 1), units_per_player={"a1": 64})


def test_units_are_given_only_to_seats_of_the_game():
    with refused("W2", "'b2'"):
        Battle(units_per_player={"b2": 2})


def test_only_its_player_commands_a_unit():
    game = Battle((2, 1)).muster("a1", "reaver").muster("a2", "reaver").muster("b1", "reaver")
    place = {"type": "warband.place", "zone": "far", "lane": "fast"}
    with refused("W2", "Al", "Reaver"):
        game.act("a1", place | {"unit": "a2-1"})
    with refused("W2", "a1-7", "a1-1"):
        game.act("a1", place | {"unit": "a1-7"})


def test_all_muster_then_the_aggressor_places_then_the_defender():
    game = Battle(units_per_player={"a1": 2}).muster("a1", "reaver").muster("a1", "ranger")
    with refused("W4", "Bo"):
        game.place("a1-1")
    game.muster("b1", "bulwark").place("a1-2", "far", "fast")
    with refused("W4", "Aggressor", "Reaver"):
        game.place("b1-1")
    with refused("W4", "Ranger"):
        game.place("a1-2", "near")
    with refused("W17", "No round"):
        game.passes("a1-2")
    assert game.place("a1-1").waiting_for == ["b1"]
    assert game.place("b1-1", "far").latest(RoundBegan) == RoundBegan(1, "a")
    assert (game.unit("a1-2").zone, game.unit("a1-2").lane) == ("far", "fast")


def test_defender_armour_raises_the_defenders_start_and_maximum():
    game = duel("reaver", "reaver", defender_armour=2)
    assert (game.unit("a1-1").armour, game.unit("b1-1").armour) == (4, 6)
    assert game.unit("b1-1").max_armour == 6


@pytest.mark.parametrize(("card_type", "slots"), [("HAND", 2), ("Ring", 2), ("bag", 3), ("PET", 1)])
def test_each_type_has_its_slots(card_type, slots):
    game = Battle().muster("a1", [invented(type=card_type)] * slots)
    assert game.unit("a1-1").power == slots
    with refused("W7", slots, slots + 1, 1):
        game.muster("b1", [invented(type=card_type)] * (slots + 1))


def test_an_invented_type_is_the_same_type_in_any_spelling():
    with refused("W8"):
        Battle().muster("a1", ["dirk", invented(type="Two Handed")])


def test_a_loadout_costs_at_most_unit_points():
    with refused("W7", 105, 100):
        Battle().muster("a1", ["arming-sword", "plate", "iron-helm"])
    for unit_points in (105, None):
        game = Battle(unit_points=unit_points).muster("a1", ["arming-sword", "plate", "iron-helm"])
        assert game.totals("a1-1") == (9, 9)


def test_an_invented_card_is_free_unless_it_names_a_price():
    game = Battle(unit_points=1).muster("a1", [invented(power=50, armour=7)])
    assert game.totals("a1-1") == (50, 7)
    with refused("W7", 2, 1):
        game.muster("b1", [invented(points=2)])


def test_invented_cards_can_be_forbidden():
    with refused("W7", "Fist"):
        Battle(own_cards=False).muster("a1", [invented()])


def test_an_invented_card_may_have_an_effect():
    game = duel([invented("Old Lance", power=6, effect="Strike", modifier=2)], "reaver")
    assert game.strike("a1-1", "Old Lance", "b1-1").unit("b1-1").power == 7


@pytest.mark.parametrize(
    ("choice", "values"),
    [
        ("raever", ["'reaver'"]),
        (["hachet"], ["'hatchet'"]),
        ([], ["loadout", "cards"]),
        ([invented(effect="strik")], ["'strike'"]),
        (["dirk", invented("Dirk")], ["'Dirk'"]),
    ],
)
def test_a_muster_that_cannot_be_understood_says_what_to_change(choice, values):
    with refused("W7", *values):
        Battle().muster("a1", choice)


def test_a_muster_is_a_loadout_or_cards_and_not_both():
    with refused("W7", "loadout", "cards"):
        Battle().act("a1", {"type": "warband.muster", "loadout": "reaver", "cards": ["dirk"]})


@pytest.mark.parametrize(
    "fields",
    [{"power": 10**30}, {"armour": -1}, {"reach": 3}]
    + [{"name": name} for name in ("", " ", "Fist\n", "F\0", "{b1}", "F" * 81)],
)
def test_an_invented_card_is_bounded(fields):
    with pytest.raises(Malformed):
        Battle().muster("a1", [invented(**fields)])


def test_cards_and_loadouts_go_by_id_or_name_in_any_case():
    game = Battle().muster("a1", "REAVER").muster("b1", ["Arming Sword", "MAIL"])
    assert (game.totals("a1-1"), game.totals("b1-1")) == ((11, 4), (7, 5))


def test_one_muster_offer_is_open_ended():
    offers = Battle().game.offers("a1")
    assert "Muster Reaver (POWER 11, ARMOUR 4, 100 points)" in [o.label for o in offers]
    assert sum(offer.open_ended for offer in offers) == 1


@pytest.mark.parametrize(("unit_points", "own_cards"), [(40, False), (10, False), (1, True)])
def test_a_loadout_is_suggested_when_no_ready_made_one_is_affordable(unit_points, own_cards):
    game = Battle(unit_points=unit_points, own_cards=own_cards)
    (offer,) = game.game.offers("a1")
    assert game.act("a1", offer.action).unit("a1-1").power


def test_a_game_with_no_legal_loadout_is_refused():
    with refused("W7", "a1", "unit_points"):
        Battle(unit_points=1, own_cards=False)
