"""W26: a change that one side proposes happens if the other agrees."""

from random import Random

import pytest

from tests.plugins.warband.battle import Battle, at, battle, refused
from tests.support.clocks import TimedGame
from tests.support.duel import MUSTER, STRIKE
from tests.support.messages import mentions
from warband_core import Malformed
from warband_core.game.bots import next_request
from warband_core.game.referee.offers import open_proposal
from warband_rules.warband import ProposalClosed, State

AGREE, DECLINE, WITHDRAW = ({"type": f"warband.{v}"} for v in ("agree", "decline", "withdraw"))
STORY = "The bridge falls."


def proposing(arrive=None, **change):
    return {"type": "warband.propose" + "-arrival" * bool(arrive), **(arrive or change)}


def scene(**terms):
    """Ann's and Al's Reavers (POWER 11) against Bo's and Bea's Menders (POWER 9)."""
    return battle(["reaver", "reaver"], ["mender", at("mender", "far")], consequences=True, **terms)


def propose(game, seat="a1", **change):
    return game.act(seat, proposing(**change or {"lose": {"b1-1": 2}}), STORY)


def arrival(**more):
    return {"loadout": "ranger", "zone": "far", "lane": "fast"} | more


def test_nothing_happens_until_the_other_side_agrees_and_it_costs_no_action():
    game = propose(scene(), lose={"A1-1": 2, "b1-1": 2, "b2-1": 0}, move={"b2-1": "close"})
    assert (game.unit("b1-1").power, game.waiting_for) == (9, ["a1", "a2"])
    game.act("b2", AGREE)
    assert [unit.power for unit in game.state.units.values()] == [9, 11, 7, 9]
    assert (game.unit("b2-1").zone, game.unit("a1-1").actions) == ("close", 2)
    assert not game.state.proposal
    assert game.game.audit().ok


def test_a_gain_heals_first_and_then_raises_the_maximum():
    game = scene().strike("a1-1", "hatchet", "b1-1")
    propose(game, "b1", gain={"b1-1": 8}).act("a2", AGREE)
    assert (game.unit("b1-1").power, game.unit("b1-1").max_power) == (11, 11)


def test_a_unit_arrives_for_any_player_and_acts_from_the_next_round():
    game = propose(scene(), arrive=arrival(seat="b2")).act("b1", AGREE)
    unit = game.unit("b2-2")
    assert (unit.name, unit.side, unit.zone, unit.actions) == ("Ranger", "b", "far", 0)
    assert game.finish_round().waiting_for == ["b2"]


def test_a_loss_can_fell_the_acting_unit_or_end_the_game_and_earns_no_fury():
    game = scene().move("a1-1", zone="near")
    propose(game, lose={"a1-1": 99, "b1-1": 9}).act("b1", AGREE)
    assert (game.unit("a1-1").fate, game.waiting_for) == ("incapacitated", ["a2"])
    assert not any(unit.fury for unit in game.state.units.values())
    propose(game, lose={"a2-1": 11, "b2-1": 9}).act("b1", AGREE)
    assert (game.result.winner, game.result.reason) == (None, "wipe-out")


def test_the_proposal_names_every_change_with_its_owner():
    game = propose(scene(), lose={"a1-1": 3, "b1-1": 50}, gain={"a2-1": 4})
    text = game.game.story()[-1]
    assert mentions(text, "Ann", 3, "Bo", 9, "Al", 4, "incapacitated")


def test_a_newcomer_has_a_name_that_is_erased_with_the_proposal():
    game = propose(scene(), arrive=arrival(seat="b1", name="Wren"))
    log, made = game.game, game.game.seq
    assert mentions(log.story()[-1], "Ann", "Wren", 9, 4, "Bo", "FAR")
    assert "Wren" in game.act("b1", AGREE).game.story()[-1]
    log.erase("a1", made)
    assert "Wren" not in "".join(log.story()) + str(log)
    assert log.audit().ok


def test_a_fork_keeps_an_open_proposal():
    fork = propose(scene()).game.fork()
    fork.act("b1", AGREE)
    assert (fork.view().state(State).units["b1-1"].power, fork.audit().ok) == (7, True)


@pytest.mark.parametrize(
    ("seat", "action", "fate"),
    [
        ("b2", DECLINE, "declined"),
        ("a1", WITHDRAW, "withdrawn"),
        ("a2", {"type": "warband.pass", "unit": "a2-1"}, "lapsed"),
        ("a1", {"type": "concede"}, "lapsed"),
    ],
)
def test_it_can_come_to_nothing(seat, action, fate):
    game = propose(scene()).act(seat, action)
    assert (game.latest(ProposalClosed).fate, game.unit("b1-1").power) == (fate, 9)
    with refused("W26"):
        game.act("b1", AGREE)


@pytest.mark.parametrize(
    ("seat", "action"),
    [("a1", AGREE), ("a2", AGREE), ("a2", DECLINE), ("a2", WITHDRAW), ("b1", WITHDRAW),
     ("b1", proposing(gain={"b1-1": 1}))],
)  # fmt: skip
def test_only_the_other_side_answers_and_one_is_open_at_a_time(seat, action):
    game = propose(scene())
    with refused("W26"):
        game.act(seat, action, STORY)


@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("W26", {"lose": {"b1-1": 0}, "move": {"a1-1": "close", "a2-1": None}}),
        ("W26", {"lose": {"c1-1": 1}}),
        ("W26", {"lose": {"b1-1": 1}, "gain": {"B1-1": 1}}),
        ("W10", {"gain": {"b2-1": 1}}),
        ("W26", {"arrive": arrival(seat="b2")}),
        ("W7", {"arrive": arrival(loadout="dragon")}),
    ],
)
def test_what_cannot_happen_cannot_be_proposed(rule, change):
    game = scene().concede("b2")
    with refused(rule):
        propose(game, **change)


def test_it_needs_the_option_a_battle_a_story_and_a_positive_amount():
    for game in (battle(["reaver"], ["mender"]), Battle(consequences=True)):
        assert not any(offer.group for offer in game.game.offers("a1"))
        with refused("W26"):
            propose(game, arrive=arrival())
    with refused("W26", "narration"):
        scene().act("a1", proposing(lose={"b1-1": 1}))
    with pytest.raises(Malformed):
        propose(scene(), lose={"b1-1": -1})


def test_no_unit_arrives_for_a_side_that_has_had_64():
    game = scene()
    for _ in range(62):
        propose(game, arrive=arrival()).act("b1", AGREE)
    with refused("W2", 64):
        propose(game, arrive=arrival())


def test_a_player_has_three_tries_a_round_and_agreed_ones_do_not_count():
    game = scene()
    for seat, answer in (("b1", DECLINE), ("b1", AGREE), ("a1", WITHDRAW), ("b2", DECLINE)):
        propose(game).act(seat, answer)
    with refused("W26", 3):
        propose(game)
    propose(game, "a2").act("b1", DECLINE)
    assert propose(game.finish_round()).state.proposal


def test_undo_and_redo_go_through_a_proposal_with_story_in_between():
    game = propose(scene())
    made, log = game.game.seq, game.game
    log.tell("b1", "It groans first.")
    agreed = game.act("b1", AGREE).state
    assert log.undo("b1")
    assert (game.unit("b1-1").power, open_proposal(log._game, log.seq).seq) == (9, made)
    assert log.redo("b1")
    assert (game.state, log.audit().ok) == (agreed, True)


def hosted(clock=None, sides=(("Ann",), ("Bo",)), **terms):
    game = TimedGame(clock, sides=sides, options={"warband": {"consequences": True}}, **terms)
    for seat in game.view().seats:
        game.act(seat, MUSTER)
    for seat in game.view().seats:
        game.act(
            seat, {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        )
    return game


@pytest.mark.parametrize("clock", [{"seconds": 60}, {"per_move": 60}])
def test_asking_costs_the_other_side_no_time_and_wins_none(clock):
    game = hosted(clock)
    game.wait(5).act("a1", proposing(lose={"b1-1": 1}), narration=STORY)
    assert game.wait(20).clocks == (35, 60, "a")
    game.act("b1", DECLINE)
    assert game.wait(5).clocks == (30, 60, "a")


@pytest.mark.parametrize("bot", ["random", "look-ahead"])
@pytest.mark.parametrize(
    ("change", "agrees"),
    [
        ({"lose": {"a1-1": 2, "b1-1": 2}}, True),
        ({"arrive": arrival(seat="b1")}, True),
        ({"lose": {"a1-1": 11}}, True),
        ({"lose": {"b1-1": 1}}, False),
        ({"gain": {"a1-1": 1}}, False),
        ({"arrive": arrival()}, False),
        ({"lose": {"a1-1": 11, "b1-1": 11}}, False),
    ],
)
def test_a_bot_agrees_to_what_leaves_it_no_worse_off(bot, change, agrees):
    game = hosted(bots={"b1": bot})
    game.act("a1", proposing(**change), narration=STORY)
    request = next_request(game._game, game.seq, Random(0))
    assert game.act(request.by, request.action)[0].fate == ("agreed" if agrees else "declined")


def test_a_bot_leaves_the_answer_to_a_person_of_its_side_and_plays_on():
    game = hosted(sides=(("Ann",), ("Bo", "Bot")), bots={"b2": "random"})
    game.act("a1", STRIKE)
    game.act("a1", proposing(lose={"a1-1": 1}), narration=STORY)
    assert next_request(game._game, game.seq, Random(0)) is None
    game.act("a1", {"type": "warband.pass", "unit": "a1-1"})
    game.act("a1", proposing(lose={"a1-1": 1}), narration=STORY)
    assert game.view().state(State).proposal
    moves = [next_request(game._game, game.seq, Random(seed)).action for seed in range(30)]
    assert {move.unit for move in moves} == {"b2-1"}
