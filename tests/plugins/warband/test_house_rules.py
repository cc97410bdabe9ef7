"""Each published hook can relax a rule and tighten it, and any plugin may give the events."""

import pytest

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy, house, invented, refused
from warband_core import Refusal, Result, RoundBegan, RoundFought
from warband_rules.warband import (
    BUNDLED_EFFECTS,
    ArmourLost,
    Bonus,
    Effect,
    Healed,
    Incapacitated,
    PowerLost,
    State,
    Struck,
    Unit,
)


def as_round_begins(*answer):
    def react(events):
        return answer if any(isinstance(event, RoundBegan) for event in events) else None

    return house(react=react)


def test_slots():
    rule = house(warband_slot_bonus=lambda card_type: {"hand": 1, "ring": -2}.get(card_type))
    triple = '[warband.loadouts.juggler]\nname = "Juggler"\ncards = ["dirk", "dirk", "dirk"]'
    game = Battle(house=rule, packs=[triple]).muster("a1", "juggler")
    assert game.unit("a1-1").power == 6
    with refused("W7", 0, "RING", 1):
        game.muster("b1", "reaver")


def test_hands_may_mix():
    rule = house(warband_hands_mix=lambda cards: any(card.id == "dirk" for card in cards))
    game = Battle(house=rule).muster("a1", ["longbow", "dirk"])
    with refused("W8"):
        game.muster("b1", ["longbow", "hatchet"])


def test_points():
    game = Battle(house=house(warband_points_bonus=lambda seat: 5 if seat == "a1" else -5))
    game.muster("a1", ["arming-sword", "plate", "iron-helm"])
    with refused("W7", 100, 95):
        game.muster("b1", "reaver")


def test_a_loadout_that_a_house_rule_refuses_is_not_offered():
    def no_bows(cards):
        return Refusal("H1", "No bows") if any("bow" in card.id for card in cards) else None

    game = Battle(house=house(warband_loadout_refusal=no_bows))
    with refused("H1"):
        game.muster("a1", "ranger")
    assert not any("Ranger" in label for label in game.labels("a1"))


def test_starting_totals_stay_within_their_limits():
    bonuses = {"a": Bonus(power=2, armour=1, fury=9), "b": Bonus(power=-99, armour=-99, fury=-1)}
    rule = house(warband_starting_bonus=lambda unit: bonuses[unit.side])
    game = duel("reaver", "reaver", house=rule)
    assert (game.totals("a1-1"), game.unit("a1-1").fury) == ((13, 5), 3)
    assert (game.totals("b1-1"), game.unit("b1-1").fury) == ((1, 0), 0)
    assert game.unit("a1-1").max_power == 13


def test_actions():
    rule = house(warband_action_bonus=lambda unit: 1 if unit.lane == "slow" else -1)
    game = duel("reaver", at("reaver", lane="fast"), house=rule)
    game.move("a1-1", zone="near").move("a1-1", zone="far")
    assert game.state.round == 1
    assert game.move("a1-1", zone="near").state.round == 2


def test_last_stand():
    def warband_strike_bonus(attacker: Unit) -> int:
        return 2 if attacker.power <= 3 else 0

    game = duel("reaver", "mender", house=house(warband_strike_bonus=warband_strike_bonus))
    game.strike("a1-1", "hatchet", "b1-1").passes("a1-1").strike("b1-1", "ash-staff", "a1-1")
    assert (game.unit("b1-1").power, game.unit("a1-1").power) == (3, 10)


def test_strike_bonuses_are_summed():
    grudges = house("grudges", warband_strike_bonus=lambda fury: fury)
    mud = house("mud", warband_strike_bonus=lambda card, target, aim: -5)
    furious = house(warband_starting_bonus=lambda: Bonus(fury=2))
    game = duel("reaver", dummy(30), house=grudges | mud | furious)
    assert game.strike("a1-1", "hatchet", "b1-1", fury=2).latest(Struck).strength == 11 + 4 - 5


def test_reach_can_shrink_but_not_below_0():
    def mist(game, card):
        return -1 if game.round == 1 and card.effect == "strike" else 0

    game = battle(
        ["ranger"], [at("bulwark", "far"), "reaver"], house=house(warband_reach_bonus=mist)
    )
    with refused("W6"):
        game.strike("a1-1", "longbow", "b1-1")
    assert game.passes("a1-1").strike("b2-1", "dirk", "a1-1").unit("a1-1").power == 5
    assert game.finish_round().strike("a1-1", "longbow", "b1-1", "armour").totals("b1-1") == (9, 5)


def test_reach_can_grow():
    game = duel("reaver", at("mender", "near"), house=house(warband_reach_bonus=lambda: 1))
    assert "Reaver: Hatchet at Mender's POWER (6 damage)" in game.labels("a1")


@pytest.mark.parametrize(("bonus", "fury"), [(1, 4), (-1, 2)])
def test_the_fury_cap(bonus, fury):
    rule = house(warband_fury_cap_bonus=lambda: bonus, warband_starting_bonus=lambda: Bonus(fury=3))
    game = duel("reaver", dummy(1), house=rule).strike("a1-1", "dirk", "b1-1")
    assert game.unit("a1-1").fury == fury


VENOM = Effect(
    targets="enemy",
    events=lambda game, play: [PowerLost(play.target.id, play.card.amount, by=play.unit.id)],
    refusal=lambda game, play: Refusal("V1", "Too thick") if play.target.armour > 5 else None,
    outcome=lambda game, play: f"-{play.card.amount} POWER",
)
ADDER = """
[warband.cards]
adder = { name = "Adder", type = "PET", power = 1, armour = 0, effect = "Venom", amount = 9 }
"""


def test_a_plugin_adds_an_effect_and_a_kill_by_it_earns_fury():
    rule = house(warband_effects=lambda: {"venom": VENOM})
    game = battle([["adder"]], ["ranger", "bulwark"], house=rule, packs=[ADDER])
    venom = [label for label in game.labels("a1") if "Adder on" in label]
    assert venom == ["Adder Unit: Adder on Ranger (-9 POWER)"]
    with refused("V1"):
        game.play("a1-1", "adder", "b2-1")
    game.play("a1-1", "adder", "b1-1")
    assert (game.unit("b1-1").fate, game.unit("a1-1").fury) == ("incapacitated", 1)


def test_a_plugin_replaces_a_bundled_effect():
    rule = house(warband_effects=lambda: {"push": BUNDLED_EFFECTS["pull"]})
    game = duel(at([invented(effect="push")], "far"), at("reaver", "far"), house=rule)
    assert game.play("a1-1", "fist", "b1-1").unit("b1-1").zone == "near"


def test_holders_are_reported_unless_the_round_is_cut_short():
    first = house("first", warband_holders=lambda: {"ford": "a"})
    second = house("second", warband_holders=lambda: {"ford": "b", "hill": "b"})
    game = duel("reaver", dummy(1), house=first | second).finish_round()
    assert game.latest(RoundFought).holders == {"ford": "a", "hill": "b"}
    assert game.strike("a1-1", "dirk", "b1-1").latest(RoundFought).holders == {}


def test_the_ending_can_come_sooner():
    held = Result("b", "held-out", {"a": 0, "b": 0})
    rule = house(warband_ending=lambda game: held if game.round == 2 else None)
    game = duel("reaver", "reaver", house=rule).finish_round(9)
    assert (game.state.round, game.result) == (2, held)


def test_the_ending_can_be_put_off_while_both_sides_stand():
    game = duel("reaver", dummy(1), house=house(warband_ending=lambda: False)).finish_round(5)
    assert game.result is None
    assert game.strike("a1-1", "dirk", "b1-1").result.reason == "victory"


def test_a_unit_that_a_house_rule_fells_is_incapacitated_once_and_earns_nobody_fury():
    rule = as_round_begins(PowerLost("b1-1", 99), PowerLost("b1-1", 1), ArmourLost("a1-1", 99))
    game = battle(["reaver"], ["reaver", "reaver"], house=rule).finish_round()
    assert [e for e in game.events if isinstance(e, Incapacitated)] == [Incapacitated("b1-1")]
    assert game.latest(RoundFought).destroyed == ("b1-1",)
    assert (game.totals("a1-1"), game.unit("a1-1").fury) == ((11, 0), 0)


def test_felling_a_friend_earns_no_fury():
    rule = as_round_begins(PowerLost("a2-1", 99, by="a1-1"))
    game = battle(["reaver", "reaver"], ["reaver"], house=rule)
    assert (game.unit("a2-1").power, game.unit("a1-1").fury) == (0, 0)


def test_both_sides_falling_together_is_a_draw():
    game = duel(
        "reaver", "reaver", house=as_round_begins(PowerLost("a1-1", 11), PowerLost("b1-1", 11))
    )
    assert game.result == Result(None, "wipe-out", {"a": 1, "b": 1})


def test_a_house_rule_may_save_a_unit_before_it_is_incapacitated_and_not_after():
    def second_wind(game):
        units = game.state(State).units.values()
        return [Healed(unit.id, 1) for unit in units if not unit.power and not unit.fate]

    game = duel("reaver", dummy(5), house=house(react=second_wind)).strike("a1-1", "dirk", "b1-1")
    assert (game.unit("b1-1").power, game.unit("a1-1").fury) == (1, 0)

    game = battle(["reaver"], [dummy(5), "reaver"], house=as_round_begins(Healed("b1-1", 1)))
    assert game.strike("a1-1", "dirk", "b1-1").finish_round().unit("b1-1").power == 0
