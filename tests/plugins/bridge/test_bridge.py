"""First Blood deploys and Warband fights (B1–B8), with the worked examples 17–19."""

import pytest

from tests.plugins.first_blood.table import AWAY, K, Table, block, house, skirmish
from tests.plugins.warband.battle import refused
from tests.support.messages import mentions
from warband_core import LocalGame, Result, RoundBegan
from warband_core.rules.packs.pack import BadContent
from warband_rules import first_blood, warband
from warband_rules.bridge.content import Content

CLOSE_SOUTH, CLOSE_NORTH = (24, 14), (24, 34)
NEAR_SOUTH, NEAR_NORTH = (24, 8), (24, 40)
WOOD = block(20, 28, 18.5, 23, zonal=True)


def bridged(a, b, tactics=("feint", "bluff"), **terms):
    """Deployed and in the SLOW lane, before the first roll for Supremacy."""
    return Table(bridged=True, **terms).deploy(a, b, tactics=tactics).lanes()


def bulwark(in_wood):
    north = [(24, 20.47), (22, 19), (24, 19), (26, 19)][:in_wood]
    return "bulwark", K, *north, *[(22, 17), (24, 17), (26, 17)][: 6 - in_wood]


@pytest.mark.parametrize(
    ("y", "zone"), [(12, "close"), (11.99, "near"), (4, "near"), (3.99, "far")]
)
def test_17_the_average_position_gives_the_zone(y, zone):
    game = bridged([("riders", (24, y), (21, y - 1), (27, y + 1))], [("scout", AWAY)])
    assert game.unit("a-1").zone == zone


@pytest.mark.parametrize(("in_wood", "armour"), [(4, 12), (3, 11)])
def test_18_cover_a_marker_and_defending_all_count(in_wood, armour):
    game = bridged([bulwark(in_wood)], [("scout", AWAY)], terrain=[WOOD]).roll(6, 1)
    unit = game.unit("a-1")
    assert game.vp == (2, 0)
    assert (unit.power, unit.armour, unit.max_armour, unit.fury) == (9, armour, armour, 1)


def test_19_level_on_vp_the_surviving_points_win():
    def react(game, events):
        if RoundBegan(6, "a") not in events:
            return None
        vp = game.state(first_blood.State).vp
        scores = [first_blood.Scored(s, n - vp[s], "the example") for s, n in (("a", 7), ("b", 9))]
        wounds = [warband.PowerLost(unit, n) for unit, n in (("a-1", 4), ("a-2", 5), ("b-1", 6))]
        return scores + wounds

    south = [("mender", CLOSE_SOUTH), ("mender", (28, 14))]
    game = bridged(south, [("ogre", CLOSE_NORTH)], rule=house(react=react))
    for _ in range(5):
        game.roll(1, 6).finish_round()
    game.roll(1, 6)
    assert (game.vp, [game.unit(u).power for u in ("a-1", "a-2", "b-1")]) == ((7, 9), [5, 4, 8])
    assert game.finish_round().result == Result("a", "surviving-points", {"a": 9, "b": 9})


def test_b1_each_card_is_one_unit_whatever_warbands_limits():
    limits = {"unit_points": 1, "units_per_player": 9, "own_cards": False}
    game = skirmish(["ogre", "bulwark"], ["reaver"], bridged=True, combat=limits)
    units = game.view.state(warband.State).units.values()
    assert [(u.id, u.name, u.power, u.armour) for u in units] == [
        ("a-1", "Ogre", 14, 8),
        ("b-1", "Reaver", 11, 4),
        ("a-2", "Bulwark", 9, 9),
    ]


def test_b1_a_profile_needs_warband_cards():
    game = Table(bridged=True)
    with refused("F1", "Spearmen", "Reported"):
        game.muster([{"name": "Spearmen", "points": 90, "warriors": 6, "base_mm": 27}])
    with refused("B1", "[bridge.profiles.trio]"):
        game.muster(["trio"])


def test_b1_a_card_that_was_lost_in_deployment_is_no_unit():
    walls = [block(5, 48, 0, 20), block(0, 5, 3.5, 20)]
    south = [("giants", (1.25, 1.75)), ("scout", (3.75, 1.75)), ("ogre", None)]
    game = bridged(south, [("scout", AWAY)], terrain=walls)
    assert (list(game.view.state(warband.State).units), game.vp) == (["b-1", "a-2"], (0, 2))


def test_b1_incapacitating_a_unit_destroys_its_card_at_once_and_the_last_ends_the_game():
    north = [("reaver", CLOSE_NORTH), ("scout", (29, 34))]
    game = bridged([("ogre", CLOSE_SOUTH)], north, combat={"defender_armour": 0}).roll(1, 6)
    game.strike("a-1", "greataxe", "b-1")
    assert (game.state.cards["b-1"].remaining, game.vp, game.view.fighting) == (0, (1, 0), True)
    game.finish_round().roll(1, 6).strike("a-1", "greataxe", "b-2")
    assert game.result == Result("a", "wipe-out", {"a": 4, "b": 0})


def test_b1_a_card_that_a_house_rule_destroys_takes_its_unit_along():
    def react(events):
        return [first_blood.WarriorsLost("b-1", 1)] if RoundBegan(1, "b") in events else None

    game = skirmish(b=["scout", "scout"], bridged=True, rule=house(react=react)).lanes().roll(6, 1)
    assert (game.unit("b-1").power, game.vp) == (0, (1, 0))
    assert game.finish_round().vp == (1, 0)


def test_b3_lanes_are_declared_once_first_player_first():
    def declare(side, lanes):
        return game.act(side, {"type": "bridge.declare-lanes", "lanes": lanes})

    game = Table(bridged=True)
    with refused("B3", "reveal"):
        declare("a", {})
    game.deploy([("scout", (4, 4))], [("scout", AWAY), ("scout", (30, 44))], first="b")
    with refused("B3", "Bo"):
        declare("a", {"a-1": "fast"})
    for lanes in ({"b-1": "fast"}, {"b-1": "fast", "B-1": "slow"}, {"b-1": "fast", "a-1": "slow"}):
        with refused("B3", "b-1", "b-2"):
            declare("b", lanes)
    assert declare("b", {"B-1": "fast", "b-2": "slow"}).view.roll is None
    declare("a", {"a-1": "slow"}).roll(1, 6)
    assert [game.unit(unit).turn for unit in ("b-1", "a-1", "b-2")] == [2, 3, 4]
    with refused("B3", "once"):
        declare("a", {"a-1": "fast"})


def test_b4_only_a_unit_at_a_marker_that_its_side_took_has_fury():
    south = [("riders", K, (22.9, 21), (25.1, 21)), ("scout", (4, 4))]
    game = bridged(south, [("scout", (24, 30.76), (24, 27))])
    assert [game.unit(unit).fury for unit in ("a-1", "a-2", "b-1")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("combat", "bonus"), [(None, 2), ({"defender_armour": 0}, 0), ({"defender_armour": 3}, 3)]
)
def test_b5_supremacy_makes_the_aggressor_and_only_the_first_defender_gains_armour(combat, bonus):
    game = skirmish(["mender"], ["mender"], bridged=True, combat=combat).lanes().roll(6, 1)
    assert game.waiting_for == ["b1"]
    game.order("move", "b-1", zone="near").finish_round().roll(1, 6)
    assert (game.waiting_for, game.unit("b-1").zone) == (["a1"], "near")
    assert (game.totals("a-1"), game.totals("b-1")) == ((9, 5 + bonus), (9, 5))


def test_b6_in_round_1_reach_0_strikes_only_in_close():
    game = bridged([("riders", NEAR_SOUTH)], [("bulwark", NEAR_NORTH)]).roll(1, 6)
    with refused("B6", 1, "Arming Sword", 0, "CLOSE"):
        game.strike("a-1", "Arming Sword", "b-1")
    assert not [label for label in game.labels("a") if "Arming Sword at" in label]
    game.strike("a-1", "sling", "b-1", "armour").order("pass", "a-1")
    game.order("play", "b-1", card="round-shield", target="a-1").order("move", "b-1", zone="far")
    game.roll(1, 6).strike("a-1", "arming-sword", "b-1")
    assert game.totals("b-1") == (0, 1)


def test_b6_leaves_warbands_own_refusals_alone():
    game = bridged([("riders", NEAR_SOUTH)], [("bulwark", NEAR_NORTH)]).roll(1, 6)
    for unit, card in (("a-9", "sling"), ("a-1", "spoon")):
        with refused("W2"):
            game.strike(unit, card, "b-1")


def test_b7_more_power_in_the_markers_zone_holds_it_and_a_tie_does_not():
    game = bridged([("mender", CLOSE_SOUTH)], [("mender", CLOSE_NORTH), ("scout", NEAR_NORTH)])
    assert game.roll(1, 6).finish_round().vp == (0, 0)
    assert game.roll(6, 1).order("move", "b-2", zone="close").finish_round().vp == (0, 2)


def test_b8_f16_replaces_warbands_draws():
    game = skirmish(bridged=True, combat={"quiet_rounds": 1, "max_rounds": 2}).lanes()
    for _ in range(5):
        assert game.roll(1, 6).finish_round().result is None
    assert game.roll(1, 6).finish_round().result == Result(None, "level", {"a": 0, "b": 0})


def test_blood_oath_adds_one_fury_to_each_unit():
    south = [("scout", K, (24, 21)), ("scout", (4, 4))]
    game = bridged(south, [("scout", AWAY)], ("blood-oath", "outriders"), scenario="the-ford")
    assert [game.unit(unit).fury for unit in ("a-1", "a-2", "b-1")] == [2, 1, 0]


def test_sworn_guard_armours_the_first_listed_of_the_costliest():
    game = Table(bridged=True, scenario="the-ford")
    game.prepare(["scout", "mender", "mender"], ["mender"], ("sworn-guard", "outriders"))
    game.place("a", 4, 4, profile=2).place("b", *AWAY)
    game.place("a", 14, 4, profile=1).place("a", 24, 4, profile=0)
    game.reveal("a-1", (4, 4)).reveal("b-1", AWAY).reveal("a-2", (14, 4)).reveal("a-3", (24, 4))
    assert [game.unit(unit).armour for unit in ("a-1", "a-2", "a-3", "b-1")] == [5, 8, 0, 5]


def test_dug_in_makes_cover_three():
    woods = [block(0, 8, 0, 8, zonal=True), block(40, 48, 40, 48, zonal=True)]
    terms = {"scenario": "barrow-mist", "tactics": ("dug-in", "outriders"), "terrain": woods}
    game = skirmish(["mender", "mender"], ["mender"], bridged=True, **terms)
    assert [game.unit(unit).armour for unit in ("a-1", "a-2", "b-1")] == [8, 5, 6]


def test_second_wind_attacks_first_in_rounds_3_and_4():
    game = skirmish(bridged=True, scenario="barrow-mist", tactics=("outriders", "second-wind"))
    game.lanes().roll(1, 6).finish_round().roll(1, 6)
    for number in (3, 4):
        assert (game.finish_round().view.round, game.waiting_for) == (number, ["b1"])


def test_rising_water_wears_down_close_before_the_turns_of_rounds_3_to_6():
    south = [("mender", CLOSE_SOUTH), ("mender", NEAR_SOUTH)]
    game = bridged(
        south, [("scout", CLOSE_NORTH)], ("blood-oath", "outriders"), scenario="the-ford"
    )
    armour = []
    while not game.result:
        armour.append(
            [game.roll(1, 6).unit("a-1").armour, game.unit("a-2").armour, game.unit("b-1").armour]
        )
        game.finish_round()
    assert armour == [[5, 5, 2], [5, 5, 2], [4, 5, 1], [3, 5, 0], [2, 5, 0], [1, 5, 0]]


def test_dawn_mist_shortens_strikes_in_round_1_and_b6_goes_by_printed_reach():
    south, north = (
        [("mender", (12, 12)), ("scout", (20, 20))],
        [("bulwark", (36, 36)), ("scout", AWAY)],
    )
    game = bridged(south, north, ("dug-in", "outriders"), scenario="barrow-mist").roll(1, 6)
    with refused("W6", "Ash Staff", 0, "Bo", "Scout", 1):
        game.strike("a-1", "ash-staff", "b-2")
    assert game.strike("a-1", "ash-staff", "b-1", "armour").totals("b-1") == (9, 2)
    # B2, B7: both markers are NEAR, where POWER is level until the Scout comes.
    game.order("pass", "a-1").order("move", "a-2", zone="near").finish_round()
    assert game.state.holders == {"m1": "a", "m2": "a"}
    assert game.roll(1, 6).strike("a-1", "ash-staff", "b-2").unit("b-2").power == 0


def test_old_grudges_makes_each_fury_two_strength():
    south, north = [("mender", (16, 24))], [("bulwark", (32, 24))]
    game = bridged(south, north, ("blood-oath", "dug-in"), scenario="blood-feud").roll(1, 6)
    assert game.strike("a-1", "ash-staff", "b-1", fury=1).all(warband.Struck)[0].strength == 11


def test_weary_arms_takes_three_strength_from_round_3():
    south, north = [("mender", (16, 24))], [("bulwark", (32, 24))]
    game = bridged(south, north, ("sworn-guard", "dug-in"), scenario="blood-feud")
    named = []
    for _ in range(3):
        named.append("Weary Arms" in game.roll(1, 6).offers("a")[0].steps[-1].detail)
        game.strike("a-1", "ash-staff", "b-1").finish_round()
    assert named == [False, False, True]
    assert [struck.strength for struck in game.all(warband.Struck)] == [9, 9, 6]


def test_a_starter_profile_costs_the_sum_of_its_cards():
    game = LocalGame(["first-blood", "warband"]).view()
    combat, sums = game.content(warband.Content), {}
    for name, profile in game.content(Content).profiles.items():
        cards = profile.cards or combat.loadout(profile.loadout).cards
        sums[name] = sum(combat.card(card).points for card in cards)
    profiles = game.content(first_blood.Content).profiles
    assert sums == {name: profile.points for name, profile in profiles.items()}


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ('profiles.trio.cards = ["dirck"]', ["bridge.profiles.trio.cards", "dirck", "dirk"]),
        ('profiles.trio.cards = ["dirk", "longbow"]', ["W8"]),
        ('profiles.trio.cards = ["salve"]', ["POWER"]),
        ('profiles.trio.loadout = "nobody"', ["bridge.profiles.trio.loadout", "nobody"]),
        ("profiles.trio = {}", ["bridge.profiles.trio", "cards", "loadout"]),
        ("tactics.fient.start_fury = 1", ["feint"]),
    ],
)
def test_a_mistake_in_a_pack_is_named(line, values):
    with pytest.raises(BadContent) as bad:
        Table(bridged=True, packs=[f"[bridge]\n{line}"])
    assert mentions(bad.value.detail, *values)
