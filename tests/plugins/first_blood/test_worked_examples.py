"""The worked examples of docs/players/rules-first-blood.md."""

import pytest

from tests.plugins.first_blood.table import AWAY, K, Table, block, house, lone
from tests.plugins.warband.battle import refused
from warband_rules.first_blood import CardPlaced, Rectangle, Revealed
from warband_rules.first_blood.seating import Ground, reference_fill
from warband_rules.first_blood.shapes import radius_of

CARD = Rectangle(*K, 2.5, 3.5)


def test_9_the_higher_die_wins_the_roll_off_and_the_lower_has_supremacy():
    game = Table().muster().roll(4, 4)
    assert (game.state.first_player, game.waiting_for) == (None, ["a1", "b1"])
    game.roll(2, 5)
    assert (game.state.first_player, game.waiting_for) == ("b", ["b1"])
    game.do("b", "choose-zone", zone="B").do("b", "choose-tactic", tactic="feint")
    game.do("a", "choose-tactic", tactic="bluff").place("b", *AWAY).place("a", 4, 4)
    game.reveal("b-1", AWAY).reveal("a-1", (4, 4)).roll(2, 5)
    assert (game.view.round, game.view.leader) == (1, "a")
    game.report(holders={"m1": "a"}).confirm().roll(3, 3)
    assert (game.vp, game.waiting_for) == ((2, 0), ["b1"])
    game.do("b", "choose-supremacy", side="b")
    assert (game.view.round, game.view.leader) == (2, "b")


@pytest.mark.parametrize(
    ("near", "gap", "far"),
    [((24, 30.75), '9"', (24, 30.76)), ((30.6, 29.75), '8.99"', (30.7, 29.75))],
)
def test_10_exactly_nine_inches_is_too_near(near, gap, far):
    game = Table().prepare().place("a", *K)
    with refused("F9", gap, "Ann", "card 1", 9):
        game.place("b", *near)
    assert game.place("b", *far).state.phase == "revealing"


def test_11_a_card_may_touch_the_edge_of_its_zone():
    assert Table().prepare().place("a", *K).state.cards["a-1"].y == 18.25
    game = Table().prepare()
    with refused("F8", 0.37, "zone"):
        game.place("a", *K, 45)
    assert game.place("a", 24, 17.87, 45).state.cards["a-1"].angle == 45


@pytest.mark.parametrize(("x", "y"), ["ab", "ba"])
def test_12_when_one_player_runs_out_the_other_does_the_rest(x, y):
    rows = {"a": 4, "b": 44}
    forces = {s: [("scout", (4 + 5 * n, rows[s])) for n in range(c)] for s, c in ((x, 4), (y, 6))}
    game = Table().deploy(**forces, first=x)
    for kind in (CardPlaced, Revealed):
        assert [event.card[0] for event in game.all(kind)] == [x, y, x, y, x, y, x, y, y, y]


def test_13_the_gap_falls_until_there_is_room():
    # Ann is excused from F9, or Bo's earlier cards would keep hers from these places.
    rule = house(first_blood_distance_bonus=lambda side: -9 if side == "a" else 0)
    game = Table(scenario="feud", table=24, terrain=[block(21, 24, 0, 24)], rule=rule)
    game.prepare(["scout"] * 3, ["scout"] * 3)
    game.place("a", 10.75, 12).place("b", 19.75, 22.25)
    game.place("a", 10.75, 20).place("b", 19.75, 1.75).place("a", 10.75, 4)
    assert game.state.reduced_gap == 6
    with refused("F10", 6, "Ann", "card 1", 6):
        game.place("b", 19.25, 12)
    assert game.place("b", 19.75, 12).state.reduced_gap is None


@pytest.mark.parametrize(
    ("out", "within"), [((24, 22.48), (24, 22.46)), ((27, 21.75), (26.99, 21.74))]
)
def test_14_a_whole_base_stays_within_three_inches(out, within):
    game = lone()
    with refused("F12", 1, 3.01, 3):
        game.reveal("a-1", out)
    assert game.reveal("a-1", within).state.cards["a-1"].warriors == (within,)


def test_15_open_ground_is_not_surrounded():
    game = lone("trio")
    fill = ((24, 18.25), (23.5, 17.25), (25, 17.75))
    assert reference_fill(Ground(48, radius_of(27), (CARD,)), CARD, 3, 3) == fill
    with refused("F14", 3, "Surrounded"):
        game.reveal("a-1", *fill, surrounded=True)
    with refused("F13", 2, 1, 0.003):
        game.reveal("a-1", (24, 18), (25.06, 18), (22, 18))
    assert game.reveal("a-1", (24, 18), (25.07, 18), (22, 18)).state.cards["a-1"].remaining == 3


def test_16_surrounded_warriors_stand_as_near_as_they_can():
    game = lone("riders", (1.25, 1.75), terrain=[block(2.5, 6.5, 0, 7), block(0, 2.5, 3.5, 7)])
    assert game.labels("a") == ["Reveal Riders: Surrounded!"]
    with refused("F14", 2, 7.01, 6.5):
        game.reveal("a-1", (1.25, 1.75), (8.26, 1.75), surrounded=True)
    game.reveal("a-1", (1.25, 1.75), (8.25, 1.75), surrounded=True)
    assert game.state.cards["a-1"].remaining == 2
