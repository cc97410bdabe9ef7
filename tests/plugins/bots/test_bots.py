"""The bundled bots, and the appraisals that they go by."""

from collections import Counter
from random import Random

import pytest

from tests.plugins.first_blood.table import house
from warband_core import LocalGame
from warband_core.game.bots import choice_of
from warband_core.game.referee.position import Position
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_rules import first_blood, reported, warband
from warband_rules.bots.look_ahead import POSITIONS

BOTS = contributions.bots(Catalogue.installed())
BRIDGED = ["first-blood", "warband"]
UNTRACKED = {"first-blood": {"positions": "untracked"}}


def position(game, seat):
    return Position.of(game._game, game._game.sight(seat), game.seq)


def choice(game, seat, bot="look-ahead", seed=0):
    return choice_of(BOTS[bot], position(game, seat), seat, Random(seed))


def played(game, bots, until=lambda game: False):
    while not (game.result or until(game)):
        assert game.seq < 1000
        seat = game.waiting_for[0]
        game.act(seat, choice(game, seat, bots[seat[0]], f"{game._game.log.id} {game.seq}"))
    return game


@pytest.mark.parametrize(("side", "other"), ["ab", "ba"])
@pytest.mark.parametrize(("rules", "games"), [(["warband"], 30), (BRIDGED, 3)])
def test_looking_ahead_beats_random_play_from_either_side(rules, games, side, other):
    bots = {side: "look-ahead", other: "random"}
    winners = Counter(played(LocalGame(rules, seed=n), bots).result.winner for n in range(games))
    assert winners[side] >= 0.85 * games


@pytest.mark.parametrize("bot", ["random", "look-ahead"])
@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (["warband"], {"warband": {"units_per_player": {"a1": 10}}}),
        (["warband"], {"warband": {"unit_points": 15}}),
        (["first-blood"], {"first-blood": {"scenario": "blood-feud", "table": 24}}),
        (["first-blood"], {"first-blood": {"positions": "untracked", "dice": "entered"}}),
        (BRIDGED, {"first-blood": {"scenario": "barrow-mist", "table": 24, "points": 200}}),
    ],
)
def test_a_bot_plays_any_game_to_a_result_that_verifies(bot, rules, options):
    assert played(LocalGame(rules, options=options), {"a": bot, "b": bot}).audit().ok


def test_it_accepts_terrain_and_confirms_a_report_that_goes_against_it():
    game = LocalGame(["first-blood"])
    played(game, {"a": "random", "b": "random"}, lambda game: game.seq == 2)
    game.act("a1", first_blood.ProposeTerrain(()))
    assert {choice(game, "b1", seed=n) for n in range(10)} == {first_blood.AcceptTerrain()}
    game = LocalGame(["first-blood"], options=UNTRACKED)
    played(game, {"a": "random", "b": "random"}, lambda game: game.view().fighting)
    game.act("a1", {"type": "reported.report", "holders": {"m1": "a"}})
    assert all(choice(game, "b1", seed=n) == reported.Confirm() for n in range(10))


def test_a_bot_does_not_choose_its_physical_dice():
    options = {"first-blood": {"positions": "untracked", "dice": "entered"}}
    game = LocalGame(["first-blood"], options=options)
    played(game, {"a": "random", "b": "random"}, lambda game: game.view().roll)
    rigged = contributions.Contribution(
        "rigged", type("Sixes", (), {"choose": lambda t: t.offers[-1].action})
    )
    faces = {choice_of(rigged, position(game, "a1"), "a1", Random(n)).die for n in range(60)}
    assert faces == {1, 2, 3, 4, 5, 6}


def test_it_takes_a_win_that_needs_two_actions():
    game = LocalGame(["warband"])
    game.act("a1", warband.Muster("reaver"))
    game.act("b1", warband.Muster(cards=("hatchet",)))
    game.act("a1", warband.Place("a1-1", "near", "slow"))
    game.act("b1", warband.Place("b1-1", "close", "slow"))
    played(game, {"a": "look-ahead", "b": "random"})
    assert (game.result.winner, game.seq) == ("a", 6)


def test_its_effort_is_bounded_by_a_count_however_many_offers_there_are():
    imagined = []
    counter = house(decide=lambda action: imagined.append(action))
    options = {"warband": {"units_per_player": 20}}
    game = LocalGame(["warband", "house"], options=options, plugins=[counter])
    played(game, {"a": "random", "b": "random"}, lambda game: game.view().fighting)
    seat = game.waiting_for[0]
    assert len(game.offers(seat)) > POSITIONS
    imagined.clear()
    choice(game, seat)
    assert len(imagined) == POSITIONS


def test_what_is_good_for_one_side_is_as_bad_for_the_other():
    game, worths = LocalGame(BRIDGED), []

    def note(game):
        worths.append([position(game, None).worth(side) for side in "ab"])

    played(game, {"a": "random", "b": "random"}, note)
    assert any(a for a, _ in worths)
    assert [a for a, _ in worths] == pytest.approx([-b for _, b in worths])
