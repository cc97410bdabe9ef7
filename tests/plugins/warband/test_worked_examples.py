"""The worked examples of docs/players/rules-warband.md."""

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy, refused
from warband_core import Result, hookimpl
from warband_rules.warband import Bonus, Struck


class Furious:
    @hookimpl
    def warband_starting_bonus(self, unit):
        return Bonus(power=-6, fury=3) if unit.name == "Reaver" else None


def test_1_a_loadout_sums_its_cards():
    game = Battle().muster("a1", ["arming-sword", "round-shield", "mail", "iron-helm", "salve"])
    assert game.totals("a1-1") == (9, 9)
    assert sum(card.points for card in game.unit("a1-1").cards) == 100
    with refused("W8"):
        game.muster("b1", ["hunting-bow", "dirk"])
    with refused("W7", 1, "POWER"):
        game.muster("b1", ["salve"])


def test_1_a_lone_mail_strikes_at_strength_3():
    assert duel(["mail"], "reaver").strike("a1-1", "mail", "b1-1").latest(Struck).strength == 3


def test_2_wounds_weaken_the_reply():
    game = duel("reaver", "mender").strike("a1-1", "hatchet", "b1-1").passes("a1-1")
    assert game.totals("b1-1") == (3, 5)
    game.strike("b1-1", "ash-staff", "a1-1")
    assert game.latest(Struck) == Struck("b1-1", "a1-1", "power", strength=3, damage=0)
    assert game.totals("a1-1") == (11, 4)


def test_3_breaking_armour_opens_the_way():
    game = duel("reaver", "bulwark").strike("a1-1", "dirk", "b1-1", "armour")
    assert game.totals("b1-1") == (9, 1)
    game.strike("a1-1", "hatchet", "b1-1")
    assert (game.unit("b1-1").power, game.unit("a1-1").fury) == (0, 1)


def test_3_half_armour_strikes_make_a_longer_fight():
    game = duel("reaver", "bulwark", armour_strike="half")
    game.strike("a1-1", "dirk", "b1-1", "armour").strike("a1-1", "hatchet", "b1-1")
    assert game.totals("b1-1") == (3, 5)


def test_3_a_card_is_played_once_a_round():
    game = duel("reaver", "bulwark").strike("a1-1", "hatchet", "b1-1")
    with refused("W20", "played in this round"):
        game.strike("a1-1", "hatchet", "b1-1")


def test_4_fury_is_paid_before_it_is_earned():
    game = duel("reaver", dummy(3, 4), house={"furious": Furious()})
    game.strike("a1-1", "hatchet", "b1-1", fury=2)
    assert game.latest(Struck).strength == 7
    assert (game.unit("b1-1").power, game.unit("a1-1").fury) == (0, 2)


def test_4_a_fourth_fury_is_lost():
    game = duel("reaver", dummy(3), house={"furious": Furious()}).strike("a1-1", "hatchet", "b1-1")
    assert (game.unit("b1-1").power, game.unit("a1-1").fury) == (0, 3)


def test_5_a_longbow_reaches_from_far_and_a_firepot_does_not():
    game = duel(at("ranger", "far"), "reaver").strike("a1-1", "longbow", "b1-1")
    assert game.unit("b1-1").power == 7
    with refused("W6", "Firepot", 1, "Reaver", 2):
        game.strike("a1-1", "firepot", "b1-1")


def test_6_a_lane_change_matters_from_the_next_round():
    game = duel(at("reaver", lane="fast"), "bulwark").move("a1-1", lane="slow")
    assert game.waiting_for == ["b1"]
    with refused("W18"):
        game.passes("a1-1")
    assert game.passes("b1-1").unit("a1-1").actions == 2


def test_7_a_salve_heals_to_the_maximum_and_only_once():
    game = battle(["reaver"], ["bulwark"]).strike("a1-1", "hatchet", "b1-1").passes("a1-1")
    assert game.unit("b1-1").power == 7
    assert game.play("b1-1", "salve", "b1-1").unit("b1-1").power == 9
    game.finish_round().strike("a1-1", "hatchet", "b1-1").passes("a1-1")
    with refused("W20", "used up"):
        game.play("b1-1", "salve", "b1-1")


def test_8_three_quiet_rounds_draw():
    game = duel("reaver", "bulwark").finish_round().strike("a1-1", "hatchet", "b1-1")
    game.finish_round(3)
    assert (game.state.round, game.result) == (5, None)
    game.finish_round()
    assert (game.state.round, game.result) == (5, Result(None, "quiet", {"a": 0, "b": 0}))
