"""Riposte over HTTP, with a judge, in a bridged game, and against bots."""

import time
from random import Random

import pytest

from tests.plugins.warband.battle import battle, dummy, invented
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.interrupts import RIPOSTE
from tests.support.server import Server, warband
from warband_core import GoOn, Turn
from warband_core.game.referee.position import Position
from warband_core.game.state.game import ALL_SEEING
from warband_core.testing import check_plugin
from warband_rules.bots.look_ahead import choose
from warband_rules.warband import Play

RULES = ["warband", "riposte"]
ANSWERS = ["riposte.riposte", "riposte.parry", "go-on"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("riposte"), "--plugin", RIPOSTE) as running:
        yield running


def struck(answer):
    [strike] = [event for event in answer["events"] if event["type"] == "warband.struck"]
    return strike["aim"], strike["strength"]


@pytest.mark.parametrize(
    ("answer", "aim", "weaker", "actions"),
    [
        ("go-on", "power", 0, 2),
        ("riposte.riposte", "power", 2, 1),
        ("riposte.parry", "armour", 0, 1),
    ],
)
def test_each_answer(server, answer, aim, weaker, actions):
    _, usual = struck(duel(server).act("a1", STRIKE))
    game = duel(server, rules=RULES)
    assert game.act("a1", STRIKE)["events"][1]["action"] == STRIKE
    assert (game.view("a1")["waiting_for"], game.offers("a1")) == (["b1"], [])
    assert [offer["action"]["type"] for offer in game.offers("b1")] == ANSWERS
    assert refused(game.post("/actions", "a1", {"action": STRIKE}), 422)["rule"] == "C5"
    assert struck(game.act("b1", {"type": answer})) == (aim, usual - weaker)
    assert game.view()["state"]["warband"]["units"]["b1-1"]["actions"] == actions
    assert succeeded(game.get("/audit"))["complete"]


def test_a_judge_acts_and_answers_for_a_seat(server):
    game = duel(server, rules=RULES, judge=True)
    game.act("judge", STRIKE, **{"for": "a1", "reason": "Her phone is flat"})
    answer = game.act("judge", {"type": "riposte.parry"}, **{"for": "b1", "reason": "His too"})
    assert struck(answer)[0] == "armour"
    assert succeeded(game.get("/audit"))["complete"]


@pytest.mark.process
def test_it_keeps_the_laws_across_the_bridge():
    checked = check_plugin(RIPOSTE, rules=["first-blood", *RULES], games=1)
    assert not [line for line in checked.untried if "Hooks" in line]


def test_a_look_ahead_bot_counts_a_held_strike_and_sees_a_riposte_that_wins():
    sword = [invented("Sword", power=2, effect="strike")]
    game = battle([sword], [dummy(9)], house={"riposte": RIPOSTE}).game

    def chosen(seat):
        position = Position.of(game._game, ALL_SEEING, game.seq)
        return position, choose(Turn(seat, position.offers(seat), position, Random(0)))

    strike, before = Play("a1-1", "sword", "b1-1", "power"), chosen("a1")[0]
    held = before.after("a1", strike, Random(0))
    assert held.worth("a") == held.after("b1", GoOn(), Random(0)).worth("a") > before.worth("a")
    game.act("a1", strike)
    game.act("b1", chosen("b1")[1])
    assert game.result.winner == "b"


def against(server, bot):
    return HostedGame.create(server, RULES, bots={"b1": bot})


def keenness(action):
    """Ann stays FAST, so that she strikes while Bo still has an action to give up."""
    waits = action["type"] in ("warband.pass", "go-on")
    return action.get("aim") == "power", action.get("lane") == "fast", waits


@pytest.mark.process
@pytest.mark.parametrize("bot", ["random", "look-ahead", "expert"])
def test_a_hosted_bot_answers(server, bot):
    game = against(server, bot)
    deadline = time.time() + 60
    while not any(e["by"] == "b1" and e["action"]["type"] in ANSWERS for e in game.entries()):
        assert time.time() < deadline
        if offers := game.offers("a1"):
            game.post(
                "/actions", "a1", {"action": max((o["action"] for o in offers), key=keenness)}
            )
        game = against(server, bot) if game.view()["result"] else game
    assert succeeded(game.get("/audit"))["complete"]


@pytest.mark.process
def test_a_simulation_plays_it_out():
    flags = "--plugin", RIPOSTE, "--rules", ",".join(RULES), "--games", "4", "--json"
    done = warband("simulate", *flags)
    assert done.returncode == 0, done.stderr
    assert "unfinished" not in done.stdout
