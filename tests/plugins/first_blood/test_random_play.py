"""Laws that hold in any game, checked on games that are played from offers."""

import random

import pytest

from tests.plugins.first_blood.table import Table
from warband_core import Result
from warband_rules import warband
from warband_rules.first_blood import Revealed
from warband_rules.first_blood.events import GapReduced, SetAside

SCENARIOS = ["the-ford", "barrow-mist", "blood-feud"]
TERMS = [
    {"table": 24, "dice": "rolled"},
    {"table": 25, "card_size": [5, 5]},
    {"table": 37, "card_size": [1, 1], "dice": "rolled"},
    {"table": 47, "card_size": [1, 5]},
]


def step(game, rng):
    waiting = [seat[0] for seat in game.waiting_for]
    offers = {side: game.offers(side) for side in waiting}
    assert waiting
    assert all(offers.values())
    side = rng.choice(waiting)
    game.act(side, rng.choice([o for o in offers[side] if not o.needs_narration]).action)


def play_out(game, rng, bridged=False):
    for _ in range(3000):
        if game.result:
            break
        step(game, rng)
        if bridged:
            cards, units = game.state.cards, game.view.state(warband.State).units
            assert all(cards[unit.id].destroyed == (not unit.power) for unit in units.values())
    assert game.result.score == game.state.vp
    assert game.view.round <= 6
    assert game.offers("a") == game.offers("b") == game.waiting_for == []
    assert all(game.game.scenes(viewer) and game.game.story(viewer) for viewer in ("a1", None))
    assert game.game.audit().ok
    return game


@pytest.mark.parametrize("bridged", [False, True])
@pytest.mark.parametrize("terms", TERMS, ids=lambda terms: terms["table"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_offers_are_accepted_nobody_waits_in_vain_and_the_game_ends(scenario, terms, bridged):
    game = Table(scenario=scenario, terrain=None, bridged=bridged, **terms)
    play_out(game, random.Random(f"{scenario}{terms}"), bridged)


@pytest.mark.parametrize("dice", ["rolled", "entered"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_untracked_game_ends(scenario, dice):
    game = Table(scenario=scenario, terrain=None, positions="untracked", dice=dice)
    assert play_out(game, random.Random(scenario)).view.round == 6


@pytest.mark.parametrize(
    ("scenario", "bridged"), [("the-ford", False), ("barrow-mist", True), ("blood-feud", False)]
)
def test_a_crowded_two_foot_table_reaches_every_fallback_through_offers(scenario, bridged):
    horde = ", ".join(['"giants", "bulwark", "riders"'] * 8)
    pack = f'[first-blood.lists]\nhorde = {{ name = "Horde", profiles = [{horde}] }}'
    terms = {"table": 24, "card_size": [4, 5], "points": 2000, "terrain": None}
    game = Table(scenario=scenario, bridged=bridged, packs=[pack], **terms)
    for side in "ab":
        game.act(side, next(o.action for o in game.offers(side) if "Horde" in o.label))
    play_out(game, random.Random(1), bridged)
    surrounded = [reveal for reveal in game.all(Revealed) if reveal.surrounded]
    listed = [game.state.profile_of(game.state.cards[each.card]).warriors for each in surrounded]
    assert len(game.state.cards) == 48
    assert game.all(GapReduced)
    assert game.all(SetAside)
    assert any(reveal.warriors for reveal in surrounded)
    assert sum(len(reveal.warriors) for reveal in surrounded) < sum(listed)


def test_24_cards_a_side_all_fight_on_a_large_table():
    game = Table(bridged=True, points=2400, card_size=[1, 1])
    game.muster(["mender"] * 24, ["scout", "riders"] * 12)
    rng = random.Random(0)
    while not game.view.round:
        step(game, rng)
    assert len(game.view.state(warband.State).units) == len(game.all(Revealed)) == 48
    assert game.finish_round().view.roll.purpose == "Supremacy"


@pytest.mark.parametrize(
    ("terms", "phases"),
    [
        ({}, "terrain placing revealing"),
        ({"bridged": True}, "terrain placing revealing scored"),
        ({"positions": "untracked"}, "opening"),
    ],
)
def test_either_player_may_concede_in_every_phase(terms, phases):
    game, rng, seen = Table(terrain=None, points=10, **terms), random.Random(2), set()
    while game.view.round < 2 and not game.result:
        seen.add(game.state.phase)
        seq, score = game.game.seq, {side: game.state.vp.get(side, 0) for side in "ab"}
        for loser, winner in ("ab", "ba"):
            assert game.act(loser, {"type": "concede"}).result == Result(
                winner, "concession", score
            )
            assert game.game.scenes()
            game.game.undo("judge", seq, reason="Play on")
        step(game, rng)
    assert seen == {"muster", "roll-off", "zone", "tactics", "supremacy", "battle", *phases.split()}
    assert game.game.audit("judge").ok
