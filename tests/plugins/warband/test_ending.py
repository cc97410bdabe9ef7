"""Victory, draws and concessions (W21–W23)."""

from tests.plugins.warband.battle import Battle, battle, duel, dummy
from warband_core import Result, RoundFought


def test_a_side_wins_as_soon_as_no_enemy_remains():
    game = battle(["reaver", "reaver"], [dummy(1)]).strike("a1-1", "hatchet", "b1-1")
    assert game.result == Result("a", "victory", {"a": 1, "b": 0})
    assert game.latest(RoundFought).destroyed == ("b1-1",)


def test_a_hit_for_nothing_leaves_a_round_quiet():
    game = duel("mender", "bulwark", quiet_rounds=1).strike("a1-1", "ash-staff", "b1-1")
    assert game.finish_round().result.reason == "quiet"


def test_lost_armour_breaks_the_quiet():
    game = duel("mender", "bulwark", quiet_rounds=1).strike("a1-1", "ash-staff", "b1-1", "armour")
    assert game.finish_round().result is None


def test_the_game_is_drawn_at_the_end_of_round_20():
    game = duel("reaver", "reaver", quiet_rounds=None).finish_round(19)
    assert game.result is None
    assert game.finish_round().result == Result(None, "round-limit", {"a": 0, "b": 0})


def test_both_limits_can_be_lifted():
    game = duel("reaver", "reaver", quiet_rounds=None, max_rounds=None).finish_round(21)
    assert (game.state.round, game.result) == (22, None)


def test_conceding_removes_units_and_earns_nobody_fury():
    game = duel("reaver", "bulwark").strike("a1-1", "hatchet", "b1-1").concede("b1")
    assert game.result == Result("a", "concession", {"a": 1, "b": 0})
    assert (game.unit("b1-1").fate, game.unit("a1-1").fury) == ("removed", 0)


def test_a_side_may_concede_before_it_musters():
    assert Battle().concede("a1").result == Result("b", "concession", {"a": 0, "b": 0})


def test_nobody_waits_for_a_seat_that_left_while_mustering():
    game = Battle((2, 1)).muster("a1", "reaver").muster("b1", "reaver").concede("a2")
    assert game.waiting_for == ["a1"]


def test_nobody_waits_for_a_seat_that_left_while_placing():
    game = Battle((1, 2)).muster("a1", "reaver").muster("b1", "reaver").muster("b2", "reaver")
    game.place("a1-1").place("b1-1").concede("b2")
    assert (game.state.round, game.waiting_for) == (1, ["a1"])


def test_nobody_waits_for_a_seat_that_left_between_two_actions():
    game = battle(["reaver", "reaver"], ["reaver"]).move("a1-1", zone="near").concede("a1")
    assert game.waiting_for == ["a2"]


def test_a_side_whose_last_unit_leaves_has_lost():
    game = battle(["reaver"], [dummy(1), "reaver"]).strike("a1-1", "dirk", "b1-1").concede("b2")
    assert game.result == Result("a", "victory", {"a": 2, "b": 0})
