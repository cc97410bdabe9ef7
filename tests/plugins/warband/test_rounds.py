"""Turns and actions (W17–W20)."""

import pytest

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy, refused
from warband_core import RoundFought

FAST = at("reaver", lane="fast")


def test_the_four_turns_come_in_order_and_repeat():
    game = battle(["reaver", FAST], ["reaver", FAST])
    for seat in ["a2", "b2", "a1", "b1"] * 2:
        assert game.waiting_for == [seat]
        game.passes(f"{seat}-1")
    assert game.state.round == 3


def test_an_empty_turn_is_skipped_and_nobody_acts_out_of_turn():
    game = duel("reaver", FAST)
    assert (game.waiting_for, game.labels("a1")) == (["b1"], [])
    with refused("W17", "Defender", "FAST", "Reaver"):
        game.passes("a1-1")


def test_teammates_go_in_any_order_but_a_unit_finishes_before_another_starts():
    game = battle(["reaver", at("ranger", "far")], ["bulwark"])
    assert game.waiting_for == ["a1", "a2"]
    assert game.move("a2-1", zone="near").waiting_for == ["a2"]
    with refused("W18", "Ranger"):
        game.passes("a1-1")
    assert game.move("a2-1", zone="close").waiting_for == ["a1"]


def test_a_fast_unit_has_one_action():
    game = duel(FAST, "bulwark").strike("a1-1", "dirk", "b1-1")
    with refused("W18", "Reaver"):
        game.strike("a1-1", "hatchet", "b1-1")


def test_a_slow_unit_that_goes_fast_keeps_its_second_action():
    game = duel("reaver", "bulwark").move("a1-1", lane="fast").move("a1-1", zone="near")
    assert game.finish_round().unit("a1-1").actions == 1


@pytest.mark.parametrize(
    "where", [{}, {"zone": "close"}, {"zone": "far"}, {"zone": "near", "lane": "fast"}]
)
def test_a_move_is_one_step_or_one_change_of_lane(where):
    with refused("W19"):
        duel("reaver", "reaver").move("a1-1", **where)


def test_a_move_may_repeat_what_does_not_change():
    assert duel("reaver", "reaver").move("a1-1", zone="near", lane="slow").unit("a1-1").actions == 1


def test_each_copy_of_a_card_is_played_separately():
    game = duel(["hatchet", "hatchet"], dummy(30))
    for _ in range(2):
        game.strike("a1-1", "hatchet", "b1-1").strike("a1-1", "Hatchet", "b1-1").finish_round()
    assert game.unit("b1-1").power == 30 - 4 * 6


def test_each_copy_of_a_one_use_card_is_played_once_a_game():
    game = duel(["mail", "firepot", "firepot"], dummy(30))
    for _ in range(2):
        game.strike("a1-1", "firepot", "b1-1").finish_round()
    with refused("W20", "used up"):
        game.strike("a1-1", "firepot", "b1-1")


def test_a_unit_plays_only_its_own_cards():
    with refused("W2", "longbow", "hatchet", "dirk"):
        duel("reaver", "ranger").strike("a1-1", "longbow", "b1-1")


def test_a_card_without_an_effect_needs_a_narration_and_spends_an_action():
    game = duel("reaver", "bulwark")
    for_the_story = [offer.action.card for offer in game.game.offers("a1") if offer.needs_narration]
    assert for_the_story == ["padded-jack", "leather-hood", "ox-ring"]
    with refused("W20", "Ox Ring", "narration"):
        game.play("a1-1", "ox-ring")
    with refused("W20", "Ox Ring", "target"):
        game.play("a1-1", "ox-ring", "b1-1", narration="It glows.")
    assert game.play("a1-1", "ox-ring", narration="It glows.").unit("a1-1").actions == 1


def test_a_round_reports_only_its_own_losses():
    game = battle(["reaver"], [dummy(1), dummy(1)]).strike("a1-1", "dirk", "b1-1").finish_round()
    assert game.latest(RoundFought) == RoundFought(1, destroyed=("b1-1",))
    assert game.finish_round().latest(RoundFought) == RoundFought(2)


def test_a_large_force_gets_forms_in_place_of_thousands_of_offers():
    game = Battle(units_per_player=10)
    while not game.state.round:
        seat = game.waiting_for[0]
        game.act(seat, game.game.offers(seat)[0].action)
    forms = [offer.action.unit for offer in game.game.offers("a1") if offer.open_ended]
    assert forms == ["a1-9", "a1-10"]
