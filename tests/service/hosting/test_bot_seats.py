"""A person plays a bot over HTTP."""

import random
import time

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.process import ServerProcess
from tests.support.server import Server
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

MUSTER = {"type": "warband.muster", "loadout": "bulwark"}
FOUR_A_SIDE = {"warband": {"units_per_player": 4}}
FAULTY = """
from warband_core import Bot, hookimpl

@hookimpl
def bots():
    return [
        Bot(id="raiser", name="Raiser", choose=lambda turn: 1 / 0),
        Bot(id="quitter", name="Quitter", choose=lambda turn: __import__("sys").exit()),
        Bot(id="mute", name="Mute", choose=lambda turn: None),
    ]
"""


def against(server, bot="look-ahead", **terms):
    return HostedGame.create(server, bots={"b1": bot}, **terms)


def eventually(found):
    for _ in range(3000):
        if it := found():
            return it
        time.sleep(0.01)
    raise AssertionError("The bot never did it.")


def persons_turn(game):
    """The view once the bot has done all that it can."""
    return eventually(lambda: (view := game.view()) and "b1" not in view["waiting_for"] and view)


def play(game, until=lambda view: False):
    picker = random.Random(0)
    while not (view := persons_turn(game))["result"] and not until(view):
        game.act("a1", picker.choice(game.offers("a1"))["action"])
    return view


def verifies(game):
    report = verify(read_archive(game.export()), Catalogue.installed())
    return report.ok and report.complete


@pytest.mark.parametrize("rules", [["warband"], ["first-blood"], ["first-blood", "warband"]])
def test_a_person_plays_a_bot_to_a_result_that_verifies(server, rules):
    game = against(server, rules=rules)
    assert play(game)["result"]
    assert {"a1", "b1"} <= {entry["by"] for entry in game.entries()}
    assert verifies(game)


def test_two_bots_play_each_other_for_a_spectator(server):
    game = HostedGame.create(server, bots={"a1": "random", "b1": "look-ahead"})
    with game.stream() as stream:
        assert any('"type":"ended"' in line for line in stream.iter_lines())
    assert verifies(game)


def test_the_bot_lets_a_move_be_taken_back(server):
    game = against(server, options=FOUR_A_SIDE)
    before = play(game, until=lambda view: view["stage"] == "combat")
    # Once the bot has answered a move, taking it back needs the bot's consent.
    while True:
        passed = game.act("a1", game.offers("a1")[-1]["action"])["seq"]
        if (view := persons_turn(game))["seq"] > passed:
            break
        before = view
    assert succeeded(game.post("/undo", "a1", {}))["status"] == "requested"
    eventually(lambda: game.view()["state"] == before["state"])
    assert play(game)["result"]
    assert verifies(game)


def test_the_bot_declines_a_proposed_ending(server):
    game = against(server)
    persons_turn(game)
    proposal = {"result": {"winner": "a"}, "reason": "Give in."}
    asked = succeeded(game.post("/rulings", "a1", proposal))["seq"]
    assert eventually(lambda: game.entries()[asked + 1 :])[0]["by"] == "b1"
    assert game.view()["result"] is None


def test_an_unknown_bot_is_refused_with_the_choices(server):
    body = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], "bots": {"b1": "lookahead"}}
    assert "look-ahead" in refused(server.http.post("/v1/games", json=body), 422)["detail"]


@pytest.mark.process
def test_the_bot_plays_on_after_the_server_is_killed_mid_game(tmp_path):
    with ServerProcess(tmp_path) as server:
        game = against(server, options={"warband": {"units_per_player": {"b1": 6}}})
        play(game, until=lambda view: view["state"]["warband"]["units"].get("a1-1"))
        game.act("a1", game.offers("a1")[0]["action"])
        server.kill_and_restart()
        assert play(game)["result"]
        assert verifies(game)


def test_a_fork_keeps_its_bot(server):
    fork = HostedGame(server, against(server).post("/forks", "a1", {"at": 0}).json())
    assert "b1" not in fork.tokens
    assert persons_turn(fork)["seq"] == 1


def test_a_faulty_bot_is_named_once_and_stops_nothing_else(tmp_path, request):
    (tmp_path / "faulty.py").write_text(FAULTY)

    def complaints(game):
        lines = server.log_file.read_text().splitlines()
        return [line for line in lines if "a bot cannot play" in line and game.id in line]

    with Server(tmp_path, "--plugin", tmp_path / "faulty.py") as server:
        stuck = {bot: against(server, bot) for bot in ("raiser", "quitter", "mute")}
        for bot, game in stuck.items():
            [complaint] = eventually(lambda game=game: game.view() and complaints(game))
            assert "'faulty'" in complaint
            assert f"'{bot}'" in complaint
        assert play(against(server))["result"]
        for game in stuck.values():
            assert game.view()["waiting_for"] == ["a1", "b1"]
        assert [len(complaints(game)) for game in stuck.values()] == [1, 1, 1]
        # A host that lacks the bot gives its seat to whoever forks the game.
        other = request.getfixturevalue("server")
        copy = other.http.post("/v1/imports", content=stuck["mute"].export()).json()
        assert "b1" in HostedGame(other, copy).post("/forks", None, {}).json()["tokens"]
        stuck["raiser"].act("a1", MUSTER)
