"""The options that make the presets fair (W27–W29), and that running away saves nobody."""

from pathlib import Path

import pytest

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy, refused
from warband_core import other_side
from warband_service.simulation.plan import RulesetFlags, from_preset, plan
from warband_service.simulation.run import run


@pytest.mark.parametrize(("zone", "power"), [("near", 6), ("far", 7), ("close", 7)])
def test_a_strike_is_one_stronger_in_the_targets_own_zone(zone, power):
    game = duel(at("ranger", "near"), at("reaver", zone), close_quarters=True)
    offer = next(o for o in game.game.offers("a1") if o.action.aim == "power")
    assert offer.steps[-1].detail.endswith(f"= {11 - power}")
    assert game.strike("a1-1", "longbow", "b1-1").totals("b1-1") == (power, 4)


@pytest.mark.parametrize("limit", [{"quiet_rounds": 2}, {"max_rounds": 2}])
@pytest.mark.parametrize(
    ("ours", "theirs", "winner"),
    [
        ([at(dummy(1))], [at(dummy(9), "near")], "a"),
        ([at(dummy(5))], [at(dummy(3)), at(dummy(3))], "b"),
        ([at(dummy(5)), at(dummy(9), "far")], [at(dummy(5))], "b"),
    ],
)
def test_more_power_in_close_wins_what_would_be_a_draw(limit, ours, theirs, winner):
    game = battle(ours, theirs, hold_close=True, **limit).finish_round()
    assert not game.result
    result = game.finish_round().result
    assert (result.winner, result.reason) == (winner, "held-close")


def test_the_sides_place_in_turn_until_one_has_no_unit_left_to_place():
    game = Battle(units_per_player={"a1": 2, "b1": 4}, place_in_turns=True)
    for seat in ["a1"] * 2 + ["b1"] * 4:
        game.muster(seat, "reaver")
    game.place("a1-2")
    with refused("W29"):
        game.place("a1-1")
    for unit in ("b1-1", "a1-1", "b1-4", "b1-3", "b1-2"):
        assert game.waiting_for == [unit[:2]]
        game.place(unit)
    assert game.state.round == 1


def chases(preset, hunter, games, *options):
    files = (Path(__file__).with_name("fleer.py"),)
    flags = from_preset(preset, RulesetFlags((), options, ()), files)
    bots = {hunter: "look-ahead", other_side(hunter): "fleer"}
    trials = plan(flags, RulesetFlags((), (), ()), (), files, bots, 1)
    return [summary for _, summary in run(trials, games, seed=0, jobs=1)]


@pytest.mark.parametrize("hunter", ["a", "b"])
@pytest.mark.parametrize(("preset", "games"), [("duel", 12), ("skirmish", 2)])
def test_a_bot_that_only_flees_gets_no_draw_and_is_felled_by_melee_too(preset, games, hunter):
    played = chases(preset, hunter, games)
    assert all(game.winner for game in played)
    assert sum(game.winner == hunter for game in played) >= 0.9 * games
    felled = [game for game in played if game.reason == "victory"]
    assert {"Reaver", "Bulwark"} & {name for g in felled for name in g.traits[hunter]["loadout"]}


def test_without_holding_close_fleeing_does_force_draws():
    assert None in {game.winner for game in chases("duel", "b", 12, "warband.hold_close=false")}
