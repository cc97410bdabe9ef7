from functools import partial

import pytest

from tests.support.client import refused, sent_events, succeeded
from tests.support.duel import CONCEDE, MUSTER, at_once
from tests.support.tournament import HostedTournament


@pytest.fixture
def event(server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di"], rules=["warband"])
    event.pair([["p1", "p2"], ["p3", "p4"]])
    return event


@pytest.fixture
def game(event):
    return event.game(event.table(1, 1))


def test_a_players_token_is_their_seats_and_other_players_only_watch(game):
    game.act("p1", MUSTER)
    assert game.view()["state"]["warband"]["units"].keys() == {"a1-1"}
    assert "Ann" in game.entries()[-1]["text"]
    assert game.view("p3")["state"] == game.view()["state"]
    refused(game.post("/actions", "p3", {"action": MUSTER}), 403, "spectator")
    refused(game.post("/rulings", "p3", {"reason": "Mine."}), 403, "spectator")


def test_a_games_result_is_pushed_to_its_tournament_with_its_checkpoint(event, game):
    with event.stream(last_event_id=event.view()["seq"]) as stream:
        receipt = game.act("p1", CONCEDE)["receipt"]
        _, entry = next(sent_events(stream))
    assert entry["action"]["type"] == "game-result"
    table = event.table(1, 1)
    assert table["result"] == {"winner": "p2", "vp": {"p1": 0, "p2": 0}, "forfeit": False}
    assert table["checkpoint"] == receipt


def test_a_move_that_its_tournament_refuses_is_not_stored_in_its_game(event, game):
    game.act("p1", CONCEDE)
    event.result(1, 2, None)
    event.do("/finish")
    refused(game.post("/undo", "organiser", {"to": 0, "reason": "Late."}), 409, "finished")
    assert game.view()["result"]["winner"] == "b"


def test_games_that_end_at_the_same_moment_never_fail_each_other(server):
    event = HostedTournament.create(server, 24, rules=["warband"])
    tables = event.pair()["tables"]
    endings = [partial(event.game(table).act, "b1", CONCEDE) for table in tables[:8]]
    typed = [partial(event.result, 1, t["table"], t["players"][0]) for t in tables[8:]]
    at_once([*endings, *typed, partial(event.enter, "Late")])
    assert all(t["result"]["winner"] == t["players"][0] for t in event.round(1)["tables"])
    assert succeeded(event.get("/audit"))["ok"]


def test_a_game_that_ends_as_its_result_is_typed_agrees_with_its_table(server):
    event = HostedTournament.create(server, 12, rules=["warband"])
    tables = event.pair()["tables"]
    calls = [partial(event.game(t).post, "/actions", "a1", {"action": CONCEDE}) for t in tables]
    calls += [partial(event.result, 1, t["table"], t["players"][0], reason="Time.") for t in tables]
    at_once(calls)
    for table in event.round(1)["tables"]:
        assert table["result"]["winner"] == table["players"][0]
        assert event.game(table).view()["result"]["winner"] == "a"
    assert succeeded(event.get("/audit"))["ok"]


def test_a_replaced_token_ends_in_the_tournament_and_its_games_and_their_streams(event, game):
    with game.stream("p1") as of_game, event.stream("p1") as of_event:
        streams = [sent_events(of_game), sent_events(of_event)]
        assert [next(stream)[0] for stream in streams] == [0, 0]
        replaced = event.do("/players/p1/token", "p1")
        assert list(streams[0]) == []
        assert replaced["seq"] not in dict(streams[1])
    refused(event.get("", "p1"), 401, "bad-token")
    refused(game.post("/actions", "p1", {"action": MUSTER}), 401, "bad-token")
    game.tokens["p1"] = replaced["token"]
    game.act("p1", MUSTER)


def test_a_seats_token_is_not_replaced_in_one_game_alone(game):
    refused(game.post("/seats/a1/token", "p1"), 409, "tournament-game")
