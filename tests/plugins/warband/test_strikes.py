"""Strikes, reach and FURY (W6, W10–W16)."""

import pytest

from tests.plugins.warband.battle import at, battle, duel, dummy, invented, refused
from warband_rules.warband import Struck


@pytest.mark.parametrize("zone", ["close", "near", "far"])
def test_zones_are_shared_and_lanes_do_not_matter(zone):
    game = duel(at("reaver", zone, "fast"), at("mender", zone, "slow"))
    assert game.strike("a1-1", "hatchet", "b1-1").unit("b1-1").power == 3


def test_a_card_reaches_any_distance_up_to_its_reach():
    game = battle(["mender"], [at("reaver", "far"), at("reaver", "near"), "reaver"])
    with refused("W6", 1, "Reaver", 2):
        game.strike("a1-1", "ash-staff", "b1-1")
    game.strike("a1-1", "ash-staff", "b2-1").finish_round().strike("a1-1", "ash-staff", "b3-1")
    assert [game.unit(unit).power for unit in ("b1-1", "b2-1", "b3-1")] == [11, 6, 6]


def test_an_incapacitated_unit_stays_listed_and_is_out_of_everything():
    game = battle(["reaver"], [dummy(2), "mender"]).strike("a1-1", "hatchet", "b1-1")
    assert (game.unit("b1-1").power, game.unit("b1-1").fate) == (0, "incapacitated")
    with refused("W10"):
        game.strike("a1-1", "dirk", "b1-1")
    assert game.passes("a1-1").waiting_for == ["b2"]
    with refused("W10"):
        game.passes("b1-1")
    with refused("W10"):
        game.play("b2-1", "salve", "b1-1")


@pytest.mark.parametrize("target", ["a1-1", "a2-1", "b9-9", None])
def test_a_strike_is_at_an_enemy(target):
    with refused("W11", "Hatchet", "enemy"):
        battle(["reaver", "reaver"], ["reaver"]).strike("a1-1", "hatchet", target)


def test_a_strike_needs_an_aim():
    with refused("W11", "power", "armour"):
        duel("reaver", "reaver").play("a1-1", "hatchet", "b1-1")


def test_strength_is_never_below_0():
    game = duel(["dirk"], dummy(5, 1)).strike("a1-1", "dirk", "b1-1", "armour")
    assert game.latest(Struck).strength == 0
    assert game.totals("b1-1") == (5, 1)


def test_an_armour_strike_loses_its_excess_and_needs_armour():
    game = duel("reaver", "ranger").strike("a1-1", "hatchet", "b1-1", "armour")
    assert game.totals("b1-1") == (9, 0)
    with refused("W13"):
        game.strike("a1-1", "dirk", "b1-1", "armour")


def test_half_an_armour_strike_is_rounded_up():
    game = duel("reaver", "bulwark", armour_strike="half")
    assert game.strike("a1-1", "hatchet", "b1-1", "armour").unit("b1-1").armour == 9 - 6


def test_a_plain_strike_has_no_reach_and_comes_once_a_round():
    game = battle([["mail", "chain-hook"]], [dummy(20), at(dummy(20), "near")])
    with refused("W6"):
        game.strike("a1-1", "chain-hook", "b2-1")
    assert game.strike("a1-1", "chain-hook", "b1-1").unit("b1-1").power == 15
    with refused("W11", "one plain strike"):
        game.strike("a1-1", "mail", "b1-1")
    assert game.finish_round().strike("a1-1", "mail", "b1-1").unit("b1-1").power == 10


def test_a_unit_with_a_reusable_strike_makes_no_plain_one():
    with refused("W11", "Reaver", "Hatchet"):
        duel("reaver", "reaver").strike("a1-1", "padded-jack", "b1-1")


def test_a_one_use_strike_leaves_the_plain_strike():
    game = duel(["mail", "firepot"], dummy(20))
    game.strike("a1-1", "firepot", "b1-1").strike("a1-1", "mail", "b1-1")
    assert game.unit("b1-1").power == 14


def test_a_one_use_card_played_plain_drops_its_modifier_and_is_used_up():
    dart = invented("Dart", power=5, effect="strike", modifier=-2, one_use=True)
    game = duel([dart], dummy(20)).strike("a1-1", "dart", "b1-1", plain=True).finish_round()
    assert game.unit("b1-1").power == 15
    with refused("W20", "used up"):
        game.strike("a1-1", "dart", "b1-1")


def test_fury_goes_to_the_striker_and_lasts_for_one_strike_of_either_kind():
    game = battle(["reaver", "reaver"], [dummy(1), dummy(30, 30)]).strike("a1-1", "dirk", "b1-1")
    assert (game.unit("a1-1").fury, game.unit("a2-1").fury) == (1, 0)
    with refused("W15", "Reaver", 1, "FURY"):
        game.strike("a1-1", "hatchet", "b2-1", fury=2)
    with refused("W15", "FURY", "Salve"):
        game.play("a1-1", "salve", fury=1)
    assert game.strike("a1-1", "hatchet", "b2-1", "armour", fury=1).unit("b2-1").armour == 18
    assert (game.unit("a1-1").fury, game.unit("a1-1").power) == (0, 11)


def test_offers_tell_the_outcome():
    game = battle(["reaver"], [dummy(1), "mender"])
    assert "Reaver: Hatchet at Mender's POWER (6 damage)" in game.labels("a1")
    assert "Reaver: Dirk at Straw Unit's POWER (1 damage, incapacitates)" in game.labels("a1")
    game.strike("a1-1", "dirk", "b1-1")
    assert "Reaver: Hatchet at Mender's POWER, spending 1 FURY (7 damage)" in game.labels("a1")


def test_the_plain_strike_that_is_offered_spares_useful_cards():
    labels = duel(["salve", "round-shield", "mail"], dummy(9)).labels("a1")
    assert [label for label in labels if "plain" in label] == [
        "Mail Unit: plain strike with Mail at Straw Unit's POWER (4 damage)"
    ]
