"""A tournament's clocks over HTTP, on a machine whose time the test hands it."""

from tests.support.client import refused, succeeded
from tests.support.duel import MUSTER
from tests.support.server import Server
from tests.support.tournament import HostedTournament

CLOCK = {"seconds": 60, "increment": 2}


def test_a_claim_after_a_restart_reaches_the_standings_until_a_judge_reverses_it(tmp_path, machine):
    with Server(tmp_path) as server:
        event = HostedTournament.create(server, 2, rules=["warband"], clock=CLOCK)
        game = event.game(event.pair([["p1", "p2"]])["tables"][0])
        machine.wait(500)
        assert game.view()["clock"] == {"left": {"a": 60, "b": 60}, "running": []}
        event.do("/rounds/1/clock", do="start")
        refused(event.post("/rounds/1/clock", "organiser", {"do": "start"}), 409, "no-change")
        refused(event.post("/rounds/1/clock", "p2", {"do": "pause"}), 403, "not-yours")
        machine.wait(10)
        game.act("a1", MUSTER)
    machine.wait(50)
    with Server(tmp_path) as server:
        event.server = game.server = server
        assert game.view()["clock"] == {"left": {"a": 52, "b": 0}, "running": ["b"]}
        claim = succeeded(game.post("/claim", "a1"))["seq"]
        assert event.standings()["p1"]["points"] == 3
        assert succeeded(event.get("/audit"))["complete"]

        event.do("/rounds/1/clock", do="pause")
        refused(game.post("/undo", "a1", {"to": claim - 1}), 403, "judge-only")
        succeeded(game.post("/undo", "judge", {"to": claim - 1, "reason": "The host was down"}))
        assert (event.table(1, 1)["result"], game.view()["clock"]["running"]) == (None, [])
        assert succeeded(event.get("/audit"))["ok"]


def test_the_clock_is_a_setting(server):
    event = HostedTournament.create(server, rules=["warband"], clock=None)
    for clock in ({"per_move": 86_400}, None):
        event.do("/settings", clock=clock)
        assert event.view()["settings"].get("clock") == clock
    for body in ({"clock": CLOCK}, {"clock": {"increment": 5}, "rules": ["warband"]}):
        refused(server.http.post("/v1/tournaments", json={"name": "Cup"} | body), 400, "malformed")


def test_a_league_game_by_days_is_claimed_only_once_both_have_moved(server, machine):
    terms = {"system": "league", "rules": ["warband"], "clock": {"per_move": 86_400}}
    event = HostedTournament.create(server, 2, **terms)
    event.do("/games", "p1", players=["p1", "p2"])
    game = event.game(event.table(1, 1))
    game.act("a1", MUSTER)
    machine.wait(900_000)
    refused(game.post("/claim", "a1"), 409, "time-left")
    game.act("b1", MUSTER)
    machine.wait(86_400)
    (late,) = game.view()["clock"]["running"]
    seat, winner = {"a": ("b1", "p2"), "b": ("a1", "p1")}[late]
    succeeded(game.post("/claim", seat))
    assert event.standings()[winner]["points"] == 3
    assert succeeded(event.get("/audit"))["complete"]
