"""A game against the clock over HTTP, on a machine whose time the test hands it."""

import pytest

from tests.service.limits.watching import soon
from tests.service.web.seats import OWN_PAGE, page_of, part
from tests.support.client import HostedGame, refused, succeeded
from tests.support.duel import MUSTER
from tests.support.server import Server

CLOCK = {"seconds": 60, "increment": 2}


def test_a_program_creates_a_game_waits_and_claims(server, machine):
    game = HostedGame.create(server, clock=CLOCK)
    machine.wait(10)
    assert game.view()["clock"] == {"left": {"a": 50, "b": 50}, "running": ["a", "b"]}
    game.act("a1", MUSTER)
    refused(game.post("/claim", "a1"), 409, "time-left")
    machine.wait(50)
    assert game.view()["clock"] == {"left": {"a": 52, "b": 0}, "running": ["b"]}
    assert game.view(at=1)["clock"]["left"] == {"a": 52, "b": 50}
    refused(game.post("/claim"), 403, "spectator")
    first, retried = (game.post("/claim", "a1", key="once") for _ in range(2))
    assert (first.status_code, first.json()) == (201, retried.json())
    result = game.view()["result"]
    assert (result["winner"], result["reason"]) == ("a", "time")
    assert succeeded(game.get("/audit"))["complete"]


def test_a_judge_pauses_adds_time_and_starts_again(server, machine):
    game = HostedGame.create(server, clock={"per_move": 86_400})
    refused(game.post("/clock", "a1", {"do": "pause"}), 403, "judge-only")
    for body in ({"do": "pause"}, {"do": "extend", "side": "b", "seconds": 100}, {"do": "start"}):
        succeeded(game.post("/clock", "judge", body))
        machine.wait(400)
    assert game.view()["clock"]["left"] == {"a": 86_000, "b": 86_100}


def test_clocks_survive_a_restart_and_a_machine_whose_time_steps_back(tmp_path, machine):
    with Server(tmp_path) as server:
        game = HostedGame.create(server, clock=CLOCK)
        machine.wait(10)
        game.act("a1", MUSTER)
    machine.wait(20)
    with Server(tmp_path) as game.server:
        assert game.view()["clock"]["left"] == {"a": 52, "b": 30}
        machine.wall -= 3600
        machine.wait(30)
        succeeded(game.post("/claim", "a1"))
        assert succeeded(game.get("/audit"))["complete"]


def test_a_fork_has_its_own_time_or_none_and_an_import_stands_still(server, machine):
    game = HostedGame.create(server, clock=CLOCK)
    machine.wait(10)
    game.act("a1", MUSTER)
    forks = [succeeded(game.post("/forks", "a1", body)) for body in ({}, {"clock": None})]
    imported = succeeded(server.http.post("/v1/imports", content=game.export()))
    machine.wait(5)
    assert [HostedGame(server, each).view()["clock"] for each in (*forks, imported)] == [
        {"left": {"a": 60, "b": 55}, "running": ["b"]},
        None,
        {"left": {"a": 52, "b": 50}, "running": []},
    ]


@pytest.mark.parametrize(
    "clock", [{}, {"seconds": 0}, {"seconds": 1e12}, {"per_move": 5, "seconds": 5}, {"minutes": 5}]
)
def test_a_clock_that_makes_no_sense_is_refused(server, clock):
    body = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], "clock": clock}
    refused(server.http.post("/v1/games", json=body), 400, "malformed")


def test_a_game_with_no_clock_shows_none(game):
    assert game.view()["clock"] is None
    refused(game.post("/claim", "a1"), 409, "no-clock")
    assert "clocks" not in page_of(game, "a1")


@pytest.mark.parametrize(("seats", "running"), [("first", []), ("all", ["a", "b"])])
def test_a_page_that_invites_holds_the_clocks(server, seats, running):
    body = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], "clock": CLOCK}
    with server.client() as browser:
        started = succeeded(browser.post(f"/games?seats={seats}", json=body, headers=OWN_PAGE))
    game = HostedGame(server, {"id": started["go"].split("/")[2]})
    assert game.view()["clock"]["running"] == running


def test_the_page_offers_a_claim_only_to_whoever_can_make_it(server, machine):
    game = HostedGame.create(server, clock=CLOCK)
    game.act("a1", MUSTER)
    game.act("a1", {"type": "concede"})
    succeeded(game.post("/undo", "judge", {"reason": "A slip"}))
    assert not part(page_of(game, "a1"), "claiming")
    machine.wait(60)
    offered = [by for by in game.tokens if part(page_of(game, by), "claiming")]
    assert offered == ["a1"]
    replay = page_of(game, "a1", at=1)
    assert 'data-left="60.0"' in part(replay, "clock-b")
    assert not part(replay, "claiming")
    assert "data-live" not in part(replay, "clocks")


def test_a_bot_uses_its_own_time_and_never_claims(server, machine):
    game = HostedGame.create(server, clock=CLOCK, bots={"b1": "random"})
    assert soon(lambda: game.view()["clock"]["running"] == ["a"])
    machine.wait(60)
    assert game.view()["clock"]["left"] == {"a": 0, "b": 62}
    game.act("a1", MUSTER)
    late = game.act("a1", game.offers("a1")[0]["action"])["seq"]
    assert soon(lambda: game.view()["waiting_for"] == ["a1"] and game.view()["seq"] > late)
    assert game.view()["result"] is None
