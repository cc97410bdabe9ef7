"""Supremacy, scoring and victory (F15, F16), and the Tactics that First Blood enforces."""

import pytest

from tests.plugins.first_blood.table import AWAY, K, Table, block, skirmish
from tests.plugins.warband.battle import refused
from warband_core import Illegal, Result, Rolled

FACING_K = (24, 30.76)


def test_f15_the_lower_die_leads_and_it_is_rolled_every_round():
    game = skirmish()
    for number, (dice, leader) in enumerate([((1, 2), "a"), ((6, 5), "b"), ((3, 6), "a")], 1):
        game.roll(*dice)
        assert (game.view.round, game.view.leader) == (number, leader)
        game.report().confirm()


def test_f15_a_tie_with_equal_vp_is_rolled_again():
    game = skirmish().roll(3, 3)
    assert (game.view.round, game.view.roll.purpose) == (0, "Supremacy")
    assert game.roll(4, 2).view.leader == "b"


def test_f15_after_a_tie_the_player_behind_may_give_supremacy_away():
    game = skirmish().fight(holders={"m1": "b"}).roll(5, 5)
    with refused("F15", "Ann"):
        game.do("b", "choose-supremacy", side="b")
    assert game.labels("a") == ["Give Supremacy to {a}", "Give Supremacy to {b}"]
    assert game.do("a", "choose-supremacy", side="b").view.leader == "b"
    with refused("F15", "Supremacy", "battle"):
        game.do("a", "choose-supremacy", side="a")


def test_f15_with_entered_dice_the_players_may_agree():
    game = skirmish().do("a", "choose-supremacy", side="a").do("b", "choose-supremacy", side="b")
    assert game.view.round == 0
    with refused("F15", "Bo", "agree", "roll"):
        game.do("a", "choose-supremacy", side="a")
    game.act("b", {"type": "roll", "die": 1}).do("a", "choose-supremacy", side="b")
    assert (game.view.round, game.view.leader, game.view.roll) == (1, "b", None)
    assert game.report().confirm().waiting_for == ["a1", "b1"]


def test_f15_with_rolled_dice_they_may_not():
    game = Table(dice="rolled", positions="untracked")
    while game.state.phase != "supremacy":
        side = game.waiting_for[0][0]
        game.act(side, game.offers(side)[0].action)
    with pytest.raises(Illegal, match="Supremacy"):
        game.do("a", "choose-supremacy", side="a")


@pytest.mark.parametrize(
    ("south", "north", "vp"),
    [
        ([(24, 20.47), (22, 18), (26, 18)], (24, 30), (2, 0)),
        ([(24, 20.46), (22, 18), (26, 18)], (24, 30), (0, 0)),
        ([(24, 20.47), (22, 18), (26, 18)], (24, 27), (0, 0)),
        ([(24, 21), (23, 22), (26, 18)], (24, 27), (2, 0)),
        ([(24, 18), (22, 18), (26, 18)], (24, 27), (0, 2)),
    ],
)
def test_f16_the_opening_score_goes_to_more_warriors_within_three_inches(south, north, vp):
    assert Table().deploy([("trio", K, *south)], [("scout", FACING_K, north)]).vp == vp


def test_f16_more_vp_wins_after_the_last_round():
    game = skirmish(b=["ogre"])
    for holder in "aabab":
        assert game.fight(holders={"m1": holder}).result is None
    assert game.fight().result == Result("a", "victory-points", {"a": 6, "b": 4})


@pytest.mark.parametrize(
    ("north", "winner", "reason"),
    [(["ogre"], "b", "surviving-points"), (["ranger"], None, "level")],
)
def test_f16_then_surviving_points_decide_however_wounded_the_card(north, winner, reason):
    game = skirmish(["bulwark"], north).fight(losses={"a-1": 5}, ends=True)
    assert game.result == Result(winner, reason, {"a": 0, "b": 0})


def test_f16_the_scenario_sets_the_length():
    game = Table(scenario="elbows").deploy([("scout", (4, 4))], [("scout", AWAY)])
    assert game.fight().result is None
    assert game.fight().result.reason == "level"


def test_f16_a_card_is_destroyed_with_its_last_warrior():
    game = skirmish(["scout"], ["trio", "scout"], scenario="feud").fight(losses={"b-1": 2})
    assert game.vp == (0, 0)
    assert game.fight(losses={"b-1": 1}).fight().vp == (2, 0)


def test_f16_a_player_with_no_warriors_loses_whatever_the_score():
    game = skirmish().fight(holders={"m1": "a"}).fight(losses={"a-1": 1})
    assert game.result == Result("b", "wipe-out", {"a": 2, "b": 1})


@pytest.mark.parametrize(("holders", "winner"), [({"m1": "b"}, "b"), ({}, None)])
def test_f16_if_both_are_wiped_out_vp_decide(holders, winner):
    result = skirmish().fight(losses={"a-1": 1, "b-1": 1}, holders=holders).result
    assert (result.winner, result.reason) == (winner, "wipe-out")


def test_f16_conceding_loses_whatever_the_score():
    game = skirmish().fight(holders={"m1": "a"}).act("a", {"type": "concede"})
    assert game.result == Result("b", "concession", {"a": 2, "b": 0})


def test_second_wind_has_supremacy_in_rounds_3_and_4_without_rolling():
    game = skirmish(scenario="blood-feud", tactics=("dug-in", "second-wind")).fight().fight()
    for number in (3, 4):
        assert (game.view.round, game.view.leader, game.view.roll) == (number, "b", None)
        game.report().confirm()
    assert (len(game.all(Rolled)), game.view.roll.purpose) == (3, "Supremacy")


def test_two_tactics_that_claim_one_round_cancel():
    pack = """[first-blood.tactics]
    feint = { name = "Feint", supremacy_rounds = [1, 2] }
    bluff = { name = "Bluff", supremacy_rounds = [1] }"""
    game = skirmish(packs=[pack])
    assert game.view.round == 0
    game.roll(6, 1).report().confirm()
    assert (game.view.round, game.view.leader) == (2, "a")


def test_outriders_reveal_within_five_inches_and_their_enemy_does_not():
    game = Table(scenario="the-ford")
    game.lay([("scout", K)], [("scout", AWAY)], tactics=("outriders", "blood-oath"))
    with refused("F12", 5.01, 5):
        game.reveal("a-1", (24, 24.48))
    game.reveal("a-1", (24, 24.46))
    with refused("F12", '3"'):
        game.reveal("b-1", (40, 39))


@pytest.mark.parametrize(("tactic", "surrounded"), [("outriders", False), ("sworn-guard", True)])
def test_outriders_look_five_inches_for_room_before_being_surrounded(tactic, surrounded):
    game = Table(scenario="the-ford", terrain=[block(2.5, 4.5, 0, 5.5), block(0, 2.5, 3.5, 5.5)])
    game.lay([("riders", (1.25, 1.75))], [("scout", AWAY)], tactics=(tactic, "blood-oath"))
    assert game.offers("a")[0].action.surrounded == surrounded
