"""Measuring, placing and revealing (G1–G4, F7–F14)."""

import pytest

from tests.plugins.first_blood.table import AWAY, K, Table, block, circle, lone, polygon
from tests.plugins.warband.battle import refused
from tests.support.messages import mentions
from warband_core.errors import Malformed
from warband_rules.first_blood import Destroyed, State

POCKET = [block(2.5, 6.5, 0, 7), block(0, 2.5, 3.5, 7)]
"""It walls in the south-west corner, leaving just the room of one card."""
CORNER = (1.25, 1.75)


def test_g1_positions_go_to_a_hundredth_and_angles_to_a_degree():
    game = Table().prepare()
    with refused("G1", "(4.004, 4.0)", "(4, 4)"):
        game.place("a", 4.004, 4)
    with pytest.raises(Malformed, match="angle"):
        game.place("a", 4, 4, 1.5)
    card = game.place("a", 4.1 + 0.2, 4, -90).place("b", *AWAY).state.cards["a-1"]
    assert (card.x, card.angle) == (4.3, 270)
    with refused("G1"):
        game.reveal("a-1", (4, 4.123))


@pytest.mark.parametrize("size", [[2, 4], [4, 2]])
def test_g1_the_short_side_lies_along_x(size):
    game = Table(card_size=size).prepare()
    with refused("F8", '1"', "table"):
        game.place("a", 1, 2, 90)
    assert game.place("a", 1, 2).waiting_for == ["b1"]


def test_g1_angles_run_anticlockwise():
    game = Table(card_size=[1, 5], terrain=[circle(8.5, 11.5, 0.25)]).prepare()
    with refused("F10", "terrain"):
        game.place("a", 10, 10, 45)
    assert game.place("a", 10, 10, -45).waiting_for == ["b1"]


@pytest.mark.parametrize("base_mm", [19.9, 150.1])
def test_g2_bases_are_20_to_150_mm(base_mm):
    odd = {"name": "Odd", "points": 1, "warriors": 1, "base_mm": base_mm}
    with pytest.raises(Malformed, match="base_mm"):
        Table().muster([odd])


def test_g2_an_inch_is_25_4_mm():
    game = lone({"name": "Pair", "points": 1, "warriors": 2, "base_mm": 50.8})
    with refused("F13", 2, 1, 0.01):
        game.reveal("a-1", (23, 18), (24.99, 18))
    assert game.reveal("a-1", (23, 18), (25, 18)).waiting_for == ["b1"]


def test_g3_shapes_may_intrude_by_a_thousandth_and_no_more():
    assert Table(terrain=[circle(12, 10, 0.751)]).prepare().place("a", 10, 10).state.cards
    with refused("F10", "terrain", 0.002):
        Table(terrain=[circle(12, 10, 0.752)]).prepare().place("a", 10, 10)
    assert Table(card_size=[2.502, 3.5]).prepare().place("a", 1.25, 9).state.cards
    with refused("F8", 0.002, "table"):
        Table(card_size=[2.504, 3.5]).prepare().place("a", 1.25, 9)


def test_g3_further_than_means_by_more_than_a_thousandth():
    with refused("F9", 9.001, "card 1", 9):
        Table(card_size=[2.5, 3.499]).prepare().place("a", *K).place("b", 24, 30.75)
    game = Table(card_size=[2.5, 3.498]).prepare().place("a", *K).place("b", 24, 30.75)
    assert game.state.phase == "revealing"


def test_g4_offers_keep_to_the_grid_and_players_need_not():
    game = Table().prepare(["trio"])
    assert {(o.action.x % 0.25, o.action.y % 0.25) for o in game.offers("a")} == {(0, 0)}
    game.place("a", 10.13, 7.77, 13).place("b", *AWAY)
    assert {(x % 0.25, y % 0.25) for x, y in game.offers("a")[0].action.warriors} == {(0, 0)}


def test_f7_only_its_owner_knows_a_face_down_card():
    def placed(profile):
        return Table().prepare(["ogre", "trio"]).place("a", 9, 9, 30, profile).game

    ogre, trio = placed(0), placed(1)
    assert [game.view("a1").state(State).cards["a-1"].profile for game in (ogre, trio)] == [0, 1]
    for viewer in ("b1", None):
        card = ogre.view(viewer).state(State).cards["a-1"]
        assert (card.x, card.y, card.angle, card.profile) == (9, 9, 30, None)
        assert ogre.view(viewer) == trio.view(viewer)
        assert ogre.story(viewer) == trio.story(viewer)
        assert ogre.scenes(viewer) == trio.scenes(viewer)
    assert ogre.offers("b1") == trio.offers("b1")


def test_f7_players_take_turns_and_place_each_profile_once():
    game = Table().prepare(["ogre", "trio"]).place("a", 4, 4)
    with refused("F7", "Bo"):
        game.place("a", 9, 4)
    game.place("b", *AWAY)
    with refused("F7", "Ogre"):
        game.place("a", 9, 4, profile=0)
    for profile in (-1, 2):
        with refused("F7", "profile", 0, 1):
            game.place("a", 9, 4, profile=profile)
    with refused("F11", "reveal", "place"):
        game.reveal("a-1", (4, 4))


def test_f8_a_card_keeps_to_its_own_zone_and_a_refusal_changes_nothing():
    game = Table().prepare()
    seq = game.game.seq
    with refused("F8", 25.75, "south zone"):
        game.place("a", *AWAY)
    with refused("F8", 6.25, "table"):
        game.place("a", -5, 4)
    assert (game.game.seq, game.state.cards) == (seq, {})


def test_f9_f10_friendly_cards_may_touch_and_not_overlap():
    game = Table().prepare(["scout"] * 2).place("a", 4, 4).place("b", *AWAY)
    with refused("F10", "Ann", "Scout 1", 0.01):
        game.place("a", 6.49, 4)
    with refused("F10", "Ann", "Scout 1", 2.5):
        game.place("a", 4, 4)
    assert game.place("a", 6.5, 4).state.phase == "revealing"


@pytest.mark.parametrize(
    ("piece", "depth"),
    [
        (block(11, 15, 5, 15), '0.25"'),
        (block(5, 15, 2, 18), '6.25"'),
        (circle(12, 10, 1), '0.25"'),
        (circle(10, 10, 0.1), '1.35"'),
        (polygon((11, 10), (15, 8), (15, 12)), '0.25"'),
    ],
)
def test_f10_solid_terrain_is_in_the_way_and_zonal_terrain_is_not(piece, depth):
    with refused("F10", "terrain", depth):
        Table(terrain=[circle(40, 9, 1), piece]).prepare().place("a", 10, 10)
    assert Table(terrain=[piece | {"zonal": True}]).prepare().place("a", 10, 10).state.cards


def test_f10_the_gap_is_reduced_for_one_card_only():
    game = Table(scenario="feud", table=24, terrain=[block(12, 24, 4, 24), block(18, 24, 0, 4)])
    game.prepare(["scout"] * 2).place("a", 10.75, 1.75)
    assert game.state.reduced_gap == 3
    game.place("b", 16.63, 1.9, 1)
    with refused("F9", "Bo", "card 1", 9):
        game.place("a", 7, 1.75)


def test_f10_a_card_with_no_room_is_set_aside_and_names_no_profile():
    def after_placing(profile):
        game = Table(terrain=[block(2.5, 48, 0, 20), block(0, 2.5, 3.5, 20)])
        return game.prepare(["scout", "ogre"]).place("a", *CORNER, 0, profile).place("b", *AWAY)

    game, twin = after_placing(0), after_placing(1)
    assert (game.all(Destroyed), game.vp) == ([Destroyed("a-2")], (0, 1))
    assert (game.view, game.game.story()) == (twin.view, twin.game.story())
    assert game.facts("Ann") == twin.facts("Ann")
    assert game.facts("Ann", "a1")["Ogre"] == "set aside, 175 points"
    assert game.reveal("a-1", CORNER).facts("Ann")["Ogre"] == "set aside, 175 points"


def test_f11_the_owner_reveals_any_of_their_own_face_down_cards():
    game = Table().lay([("scout", (4, 4)), ("scout", (14, 4))], [("scout", AWAY)])
    with refused("F11", "Ann"):
        game.reveal("b-1", AWAY)
    with refused("F11", "a-1", "a-2"):
        game.do("a", "reveal", card="b-1", warriors=[AWAY])
    game.reveal("a-2", (14, 4)).reveal("b-1", AWAY)
    with refused("F11", "a-1"):
        game.reveal("a-2", (14, 4))
    assert game.labels("a") == ["Reveal Scout 1"]


def test_f12_a_reveal_is_accepted_or_refused_whole():
    game = lone("trio")
    with refused("F12", "Trio", 3, 2):
        game.reveal("a-1", (24, 18), (26, 18))
    with refused("F12", "Trio", 3, 4):
        game.reveal("a-1", (24, 18), (26, 18), (22, 18), (24, 20))
    with refused("F12", 3, 5.28, 3):
        game.reveal("a-1", (24, 18), (26, 18), (30, 18))
    assert (game.state.cards["a-1"].face_down, game.state.cards["a-1"].warriors) == (True, ())


def test_f13_a_refusal_says_what_is_in_the_way_and_by_how_much():
    game = Table(terrain=[block(0, 4, 4, 8), circle(1, 1, 1, zonal=True)])
    game.lay([("scout", (2, 2)), ("scout", (4.5, 2))], [("scout", AWAY)])
    for point, values in [
        ((0.5, 2), (0.03, "table")),
        ((3, 2), ("Ann", "Scout 2", 0.28)),
        ((2, 3.5), ("terrain", "(2, 6)", 0.03)),
        ((2, 5), ("terrain", "(2, 6)", 1.53)),
    ]:
        with refused("F13", *values):
            game.reveal("a-1", point)
    game.reveal("a-1", (1, 1)).reveal("b-1", AWAY)
    with refused("F13", 1, "Ann", "Scout 1", 0.06):
        game.reveal("a-2", (2, 1))
    assert game.reveal("a-2", (2.07, 1)).state.phase == "supremacy"


def test_f13_warriors_keep_no_distance_from_the_enemy():
    game = Table().deploy([("scout", K, (24, 22.46))], [("scout", (24, 30.76), (24, 26.55))])
    assert game.state.cards["b-1"].warriors == ((24, 26.55),)


def test_f14_the_fill_is_tried_again_farthest_first():
    pair = {"name": "Pair", "points": 1, "warriors": 2, "base_mm": 40}
    [offer] = lone(pair, CORNER, terrain=POCKET).offers("a")
    assert (offer.action.warriors, offer.action.surrounded) == (((1, 1), (1.5, 2.5)), False)


def test_f14_an_ordinary_reveal_is_accepted_even_when_the_fill_fails():
    game = lone({"name": "Pair", "points": 1, "warriors": 2, "base_mm": 44}, CORNER, terrain=POCKET)
    assert game.offers("a")[0].action.surrounded
    assert game.reveal("a-1", (0.87, 0.87), (0.87, 2.62)).state.cards["a-1"].remaining == 2


def test_f14_surrounded_warriors_keep_to_the_zone_and_none_is_left_out():
    walls = [block(2.5, 6.5, 13, 24), block(0, 2.5, 12, 16.5), block(0, 2.5, 20.25, 23.25)]
    game = lone("riders", (1.25, 18.25), terrain=walls)
    with refused("F14", 1, 0.06, "Zone"):
        game.reveal("a-1", (1.25, 19), (7.75, 18.25), surrounded=True)
    with refused("F14", 2, "(7.75, 18.25)"):
        game.reveal("a-1", (1.25, 18.25), surrounded=True)
    with refused("F13", "terrain", "(4, 18)"):
        game.reveal("a-1", (1.25, 18.25), (7.5, 18.25), surrounded=True)


def test_f14_warriors_with_no_room_in_the_zone_are_casualties():
    game = lone("riders", CORNER, terrain=[block(2.5, 48, 0, 20), block(0, 2.5, 3.5, 20)])
    assert game.labels("a") == ["Reveal Riders: Surrounded!, 1 lost"]
    with refused("F14", 2, "casualty"):
        game.reveal("a-1", CORNER, (9, 24), surrounded=True)
    game.reveal("a-1", CORNER, surrounded=True)
    assert (game.state.cards["a-1"].remaining, game.vp) == (1, (0, 0))
    assert mentions(game.game.story()[-1], "Surrounded", 1)


def test_f14_f16_a_force_that_finds_no_room_loses_at_once():
    game = lone("giants", CORNER, terrain=[block(2.5, 48, 0, 20), block(0, 2.5, 3.5, 20)])
    result = game.reveal("a-1", surrounded=True).result
    assert (result.winner, result.reason, game.vp) == ("b", "wipe-out", (0, 1))
