"""What a player is told: the hand, the cards' faces, a strike's sum, and how a game ends."""

import re
from random import Random

import pytest

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy, house, invented
from tests.support.messages import mentions
from warband_core import Refusal, Result, ThrowWanted
from warband_core.game.referee.offers import offers_and_hand
from warband_rules.warband import Effect, Play, Struck


def hand(game, seat):
    return offers_and_hand(game.game._game, seat, game.game.seq)[1]


def reasons(game, seat="a1"):
    return {held.steps[1].label: held.refusal and held.refusal.rule for held in hand(game, seat)}


def ruleset(game):
    return game.game._game.rules()[0]


def test_a_card_keeps_its_place_and_cites_the_rule_that_holds_it_back():
    game = duel(at(["mail", "hatchet", "sling", "salve"], "near"), "mender")
    expected = [("Hatchet", "W6"), ("Sling", None), ("Salve", "W9"), ("Mail", None)]
    assert list(reasons(game).items()) == expected
    game.strike("a1-1", "sling", "b1-1")
    assert reasons(game) == dict(expected) | {"Sling": "W20"}


def test_there_is_no_hand_while_a_real_die_is_waited_for():
    def react(events):
        struck = any(isinstance(event, Struck) for event in events)
        return [ThrowWanted("the recoil", "a", entered=True)] * struck

    sword = invented("Sword", power=5, effect="strike")
    game = battle([[sword]], [dummy(30)], house=house("recoil", react=react))
    game.strike("a1-1", "sword", "b1-1")
    assert (len(game.game.offers("a1")), hand(game, "a1")) == (6, [])


def test_a_card_has_a_reason_exactly_when_it_has_no_offer():
    game, random, dimmed = Battle(units_per_player=3), Random(2), 0
    game.muster("a1", ["round-shield", "mail", "firepot", "firepot", "warding-ring"])
    while not game.result:
        seat = game.waiting_for[0]
        offers = game.game.offers(seat)
        ways = {tuple(step.label for step in offer.steps[:2]) for offer in offers}
        for held in hand(game, seat):
            assert (tuple(step.label for step in held.steps) in ways) == (held.refusal is None)
            dimmed += bool(held.refusal)
        game.act(seat, random.choice([o for o in offers if not o.needs_narration]).action)
    assert dimmed


def test_what_a_house_rule_refuses_is_held_with_its_reason_and_not_offered():
    def check(action):
        return Refusal("H1", "No axes") if getattr(action, "card", "") == "hatchet" else None

    game = duel("reaver", "mender", house=house(check=check))
    assert reasons(game)["Hatchet"] == "H1"
    assert not any("Hatchet" in label for label in game.labels("a1"))


def test_an_invented_card_and_a_plugins_effect_get_a_face_from_their_numbers():
    venom = Effect(targets="enemy", events=lambda game, play: [])
    cards = [
        invented("Pan", power=2, armour=1, effect="strike", modifier=-7),
        invented("Adder", "PET", effect="venom", amount=4),
    ]
    game = duel(cards, "mender", house=house(warband_effects=lambda: {"venom": venom}))
    pan, adder = (held.steps[1].face for held in hand(game, "a1"))
    assert (pan.icon, pan.numbers) == ("sword", (("Strength", 0),))
    assert mentions(pan.text, 7)
    assert mentions(adder.text, "Venom", 4)


def test_a_card_shows_what_it_adds_to_its_unit_and_in_the_hand_its_strength_now():
    game = duel("reaver", "bulwark").strike("a1-1", "hatchet", "b1-1").passes("a1-1")
    printed = game.game.scenes()[0].cells[0].pieces[1].cards[0]
    assert printed.numbers == (("POWER", "+4"), ("ARMOUR", "+1"))
    assert hand(game, "b1")[0].steps[1].face.numbers == (("Strength", 8),)
    assert game.game.act("b1", Play("b1-1", "arming-sword", "a1-1", "power"))[1].strength == 8


def test_strength_is_a_range_where_a_house_rule_depends_on_the_aim_and_the_sum_names_the_rule():
    rule = house(
        warband_strike_bonus=lambda aim: 2 * (aim == "power"),
        warband_strike_bonus_name=lambda: "Keen Eye",
    )
    game = duel("reaver", "mender", house=rule)
    assert hand(game, "a1")[0].steps[1].face.numbers == (("Strength", "11–13"),)
    assert mentions(game.game.offers("a1")[0].steps[-1].detail, 2, "Keen Eye")


def test_fury_is_a_step_of_its_own_which_says_when_it_would_be_wasted():
    game = battle(["reaver"], [dummy(1), "bulwark"]).strike("a1-1", "dirk", "b1-1")
    strikes = [o for o in game.game.offers("a1") if getattr(o.action, "aim", None)]
    wasted = {(o.action.aim, o.action.fury): "wastes" in o.steps[4].label for o in strikes}
    assert (len(wasted), [way for way in wasted if wasted[way]]) == (4, [("armour", 1)])
    assert len({offer.steps[:4] for offer in strikes}) == 2


def test_mustering_shows_how_far_it_has_come():
    game = Battle(units_per_player=3).muster("b1", "ranger").muster("a1", "reaver")
    assert mentions(ruleset(game).prompt(game.game.view(), "a1"), 2, 3, "Reaver")
    assert [o.face.title for o in game.game.offers("a1") if o.face and o.face.kind] == ["Reaver"]


@pytest.mark.parametrize(
    ("card", "aim", "rule", "numbers"),
    [
        ("dirk", "power", "full", [11, -3, 2, -9, 1]),
        ("hatchet", "armour", "full", [11, 2, 13, 9]),
        ("dirk", "armour", "half", [11, -3, 2, 10, 5]),
    ],
)
def test_a_strike_shows_its_sum_and_ends_on_its_damage(card, aim, rule, numbers):
    bonus = house(warband_strike_bonus=lambda: 2)
    game = duel("reaver", "bulwark", house=bonus, armour_strike=rule)
    action = Play("a1-1", card, "b1-1", aim)
    working = next(o.steps[-1].detail for o in game.game.offers("a1") if o.action == action)
    assert [int(n) for n in re.findall(r"-?\d+", working.replace("−", "-"))] == numbers
    assert game.game.act("a1", action)[1].damage == numbers[-1]


@pytest.mark.parametrize(
    ("options", "announced", "reason"),
    [({}, [2, 3], "quiet"), ({"quiet_rounds": None, "max_rounds": 4}, [3, 4], "round-limit")],
)
def test_a_draw_is_announced_a_round_ahead_and_then_explained(options, announced, reason):
    game, rounds = duel("reaver", "mender", **options), []
    while not game.result:
        rounds += [game.state.round] * len(ruleset(game).announce(game.game.view()))
        game.finish_round()
    assert (rounds, game.result.reason) == (announced, reason)
    assert mentions(ruleset(game).explain(game.game.view(), game.result).why, rounds[-1], "W22")


def test_no_draw_is_announced_after_damage_or_where_a_house_rule_plays_on():
    game = duel("reaver", "bulwark").finish_round(2).strike("a1-1", "hatchet", "b1-1")
    endless = duel("reaver", "mender", house=house(warband_ending=lambda: False)).finish_round(2)
    assert [ruleset(each).announce(each.game.view()) for each in (game, endless)] == [[], []]


def test_a_victory_is_explained_and_a_ruling_only_has_its_score_explained():
    game = battle(["reaver"], [dummy(1)]).strike("a1-1", "dirk", "b1-1")
    won, ruled = (
        ruleset(game).explain(game.game.view(), result)
        for result in (game.result, Result("b", "ruling", {"a": 0, "b": 0}))
    )
    assert "{b}" in won.why
    assert (ruled.why, bool(ruled.counts)) == ("", True)
