"""Each published hook can relax a rule and tighten it, and any plugin may give the events."""

import re
from pathlib import Path

import pytest

from tests.plugins.first_blood.table import AWAY, K, Table, house, lone, skirmish
from tests.plugins.warband.battle import refused
from warband_core import Face, Opened, Refusal, Result, RoundBegan, RoundFought
from warband_rules.first_blood import (
    CardMoved,
    PhaseBegan,
    Revealed,
    Scored,
    State,
    WarriorsLost,
    WarriorsMoved,
    hooks,
    twists_of,
)


def test_points():
    rule = house(first_blood_points_bonus=lambda side: 75 if side == "a" else -5)
    game = Table(points=100, rule=rule).do("a", "muster", profiles=["ogre"])
    with refused("F1", 100, 95):
        game.do("b", "muster", profiles=["mender"])


def test_a_list_that_a_house_rule_refuses_is_not_offered():
    def no_trios(profile):
        return Refusal("H1", "No trios") if profile.warriors == 3 else None

    game = Table(points=40, rule=house(first_blood_profile_refusal=no_trios))
    with refused("H1"):
        game.do("a", "muster", list="patrol")
    assert game.labels("a") == ["Muster a small force (10 points)"]


def test_a_card_is_read_as_a_house_rule_prints_it():
    def reprint(kind, name, face):
        return Face(face.title, text="Twice") if (kind, name) == ("tactic", "bluff") else None

    game = Table(rule=house(first_blood_face=reprint)).muster().roll(6, 1)
    faces = [offer.steps[0].face for offer in game.do("a", "choose-zone", zone="A").offers("a")]
    assert [face.title for face in faces if face.text == "Twice"] == ["Bluff"]


def test_a_card_goes_by_the_title_that_combat_gives_it():
    rule = house(first_blood_card_title=lambda card: "Old Guard" if card == "b-1" else None)
    assert "Old Guard" in skirmish(rule=rule).facts("Bo")


def longer(which, inches):
    def bonus(distance):
        return inches if distance == which else None

    return house(first_blood_distance_bonus=bonus)


@pytest.mark.parametrize(("bonus", "y"), [(3, 33.75), (-0.5, 30.25)])
def test_the_enemy_gap(bonus, y):
    game = Table(rule=longer("enemy-gap", bonus)).prepare().place("a", *K)
    with refused("F9", "card 1", 9 + bonus):
        game.place("b", 24, y)
    assert game.place("b", 24, y + 0.01).state.phase == "revealing"


@pytest.mark.parametrize("bonus", [2, -2])
def test_the_reveal_range(bonus):
    game = lone(rule=longer("reveal-range", bonus))
    with refused("F12", 3 + bonus):
        game.reveal("a-1", (24, 22.48 + bonus))
    assert game.reveal("a-1", (24, 22.46 + bonus)).waiting_for == ["b1"]


def test_a_distance_never_falls_below_nothing():
    game = lone(rule=longer("reveal-range", -9))
    with refused("F12", 0.53, 0):
        game.reveal("a-1", K)
    assert game.labels("a") == ["Reveal Scout: Surrounded!"]


@pytest.mark.parametrize(("bonus", "y", "vp"), [(1, 19.47, 2), (1, 19.46, 0), (-1, 21.46, 0)])
def test_the_marker_range(bonus, y, vp):
    game = Table(rule=longer("marker-range", bonus))
    assert game.deploy([("scout", K, (24, y))], [("scout", AWAY)]).vp == (vp, 0)


def test_tactics():
    def choice(side, tactics):
        return ["Outriders", *tactics[1:]] if side == "a" else None

    game = Table(rule=house(first_blood_tactics=choice)).muster().roll(6, 1)
    with refused("F6"):
        game.do("a", "choose-zone", zone="A").do("a", "choose-tactic", tactic="feint")
    game.do("a", "choose-tactic", tactic="outriders")
    assert game.labels("b") == ["Take the Tactic Feint", "Take the Tactic Bluff"]


def test_twists():
    rule = house(first_blood_twists=lambda: ["Dawn Mist", "rising-water"])
    twists = twists_of(Table(scenario="the-ford", rule=rule).view)
    assert twists == ("rising-water", "weary-arms", "dawn-mist")


def test_reporting_the_opening_score():
    def react(events):
        return [RoundFought(0, holders={"m1": "b"})] if PhaseBegan("opening") in events else None

    rule = house(first_blood_reports_opening=lambda: True, react=react)
    assert Table(positions="untracked", rule=rule).prepare().vp == (0, 2)
    with refused("R0", "positions"):
        Table(positions="untracked", bridged=True, rule=rule)


def test_holding_the_battle():
    def until_scored(game):
        return not game.state(State).vp["b"]

    def react(events):
        return [Scored("b", 1, "patience")] if PhaseBegan("scored") in events else None

    assert skirmish(rule=house(first_blood_holds_battle=until_scored)).view.roll is None
    game = skirmish(rule=house(first_blood_holds_battle=until_scored, react=react))
    assert (game.vp, game.view.roll.purpose) == ((0, 1), "Supremacy")


def test_supremacy_overrules_a_tactic():
    rule = house(first_blood_supremacy=lambda number: "a" if number < 4 else None)
    game = skirmish(scenario="blood-feud", tactics=("dug-in", "second-wind"), rule=rule)
    for _ in range(4):
        game.report().confirm()
    assert [began.leader for began in game.all(RoundBegan)] == ["a", "a", "a", "b"]


def test_vp():
    def bonus(side, cause, subject):
        return {("a", "kill", "b-2"): 4, ("b", "marker", "m1"): -2}.get((side, cause, subject))

    game = skirmish(b=["scout"] * 3, rule=house(first_blood_vp_bonus=bonus))
    assert game.fight(losses={"b-1": 1, "b-2": 1}, holders={"m1": "b"}).vp == (6, 0)


def test_ending_early():
    def first_to_four(game):
        vp = game.state(State).vp
        return Result("a", "first-to-four", vp) if vp["a"] >= 4 else None

    game = skirmish(rule=house(first_blood_ending=first_to_four))
    assert game.fight(holders={"m1": "a"}).result is None
    assert game.fight(holders={"m1": "a"}).result.reason == "first-to-four"


def test_playing_on_cannot_outlast_a_wipe_out():
    game = skirmish(rule=house(first_blood_ending=lambda: False))
    for _ in range(7):
        assert game.fight().result is None
    assert game.fight(losses={"a-1": 1}).result.winner == "b"


def test_a_house_rule_may_act_on_a_round_before_it_is_scored():
    def react(events):
        fought = any(isinstance(event, RoundFought) for event in events)
        return [WarriorsLost("b-1", 1)] if fought else None

    game = skirmish(b=["scout"] * 2, rule=house(react=react)).fight(holders={"m1": "a"})
    assert (game.vp, game.view.roll.purpose) == ((3, 0), "Supremacy")


def test_losing_the_last_warrior_between_rounds_loses_at_once():
    def react(events):
        return [WarriorsLost("b-1", 1)] if PhaseBegan("supremacy") in events else None

    assert skirmish(rule=house(react=react)).result == Result("a", "wipe-out", {"a": 1, "b": 0})


def test_a_moved_card_keeps_its_secret_and_is_revealed_where_it_lies():
    def react(events):
        return [CardMoved("a-1", 10, 5, 0, "Ruse")] if PhaseBegan("revealing") in events else None

    game = Table(rule=house(react=react)).lay([("scout", K)], [("scout", AWAY)])
    known = [game.game.view(seat).state(State).cards["a-1"].profile for seat in ("a1", "b1")]
    assert known == [0, None]
    assert "Ruse" in game.game.story()[-1]
    with refused("F12"):
        game.reveal("a-1", K)
    game.reveal("a-1", (10, 5))


def test_moved_warriors_take_a_marker():
    def react(events):
        revealed = any(isinstance(event, Revealed) and event.card == "a-1" for event in events)
        return [WarriorsMoved("a-1", ((24, 24),), "Scouts")] if revealed else None

    forces = [("scout", K, K)], [("scout", AWAY)]
    assert Table().deploy(*forces).state.holders == {}
    game = Table(rule=house(react=react)).deploy(*forces)
    assert game.state.holders == {"m1": "a"}
    assert "Scouts" in "".join(game.game.story())


def test_a_head_start_outlasts_the_muster():
    def react(events):
        return [Scored("b", 3, "a head start")] if Opened() in events else None

    assert skirmish(rule=house(react=react)).vp == (0, 3)


def test_every_published_hook_is_tested_here():
    published = {name for name in vars(hooks) if name.startswith("first_blood_")}
    tests = Path(__file__).read_text(encoding="utf-8")
    assert set(re.findall(r"(first_blood_\w+)=", tests)) == published
