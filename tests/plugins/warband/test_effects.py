"""Heal, mend, push and pull."""

from tests.plugins.warband.battle import at, battle, duel, refused


def test_heal_restores_its_amount_to_an_ally_in_reach():
    game = battle([at("reaver", lane="fast")], ["ranger", at("mender", "near")])
    game.strike("a1-1", "hatchet", "b1-1")
    assert "Mender: Mercy Ring on Ranger (+2 POWER)" in game.labels("b2")
    with refused("W6"):
        game.play("b2-1", "salve", "b1-1")
    assert game.play("b2-1", "mercy-ring", "b1-1").unit("b1-1").power == 2 + 2


def test_heal_is_for_hurt_friends():
    game = duel("reaver", "bulwark").strike("a1-1", "hatchet", "b1-1")
    with refused("W20", "Salve", "side"):
        game.play("a1-1", "salve", "b1-1")
    with refused("W9", "Reaver", "POWER"):
        game.play("a1-1", "salve")


def test_mend_restores_armour_up_to_the_maximum():
    game = duel("reaver", ["padded-jack", "warding-ring", "rivet-kit"])
    game.strike("a1-1", "hatchet", "b1-1", "armour").passes("a1-1")
    assert game.play("b1-1", "warding-ring").unit("b1-1").armour == 2
    assert game.play("b1-1", "rivet-kit").unit("b1-1").armour == 4
    with refused("W9", "Unit", "ARMOUR"):
        game.passes("a1-1").play("b1-1", "warding-ring")


def test_push_moves_an_enemy_one_zone_towards_far_and_costs_it_nothing():
    game = duel("bulwark", "reaver").play("a1-1", "round-shield", "b1-1")
    assert (game.unit("b1-1").zone, game.unit("b1-1").actions) == ("near", 2)
    with refused("W6", "Reaver", "FAR"):
        duel(at("bulwark", "far"), at("reaver", "far")).play("a1-1", "round-shield", "b1-1")


def test_pull_moves_an_enemy_one_zone_towards_close():
    game = duel(["chain-hook", "grapnel"], at("ranger", "far"))
    assert game.play("a1-1", "grapnel", "b1-1").unit("b1-1").zone == "near"
    assert game.play("a1-1", "chain-hook", "b1-1").unit("b1-1").zone == "close"
    with refused("W6", "Ranger", "CLOSE"):
        game.finish_round().play("a1-1", "chain-hook", "b1-1")
