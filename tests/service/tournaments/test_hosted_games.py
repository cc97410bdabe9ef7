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


def winner(event):
    result = event.table(1, 1)["result"]
    return result and result["winner"]


def test_a_players_token_is_their_seats_and_other_players_only_watch(game):
    game.act("p1", MUSTER)
    assert game.view()["state"]["warband"]["units"].keys() == {"a1-1"}
    assert "Ann" in game.entries()[-1]["text"]
    assert game.view("p3")["state"] == game.view()["state"]
    refused(game.post("/actions", "p3", {"action": MUSTER}), 403)
    refused(game.post("/rulings", "p3", {"reason": "Mine."}), 403)


def test_a_games_result_arrives_by_itself_with_its_checkpoint(event, game):
    with event.stream(last_event_id=event.view()["seq"]) as stream:
        result = game.play(seed=1)["result"]
        _, entry = next(sent_events(stream))
    assert entry["action"]["type"] == "game-result"
    table = event.table(1, 1)
    assert table["result"]["winner"] == {"a": "p1", "b": "p2", None: None}[result["winner"]]
    assert table["result"]["vp"] == {"p1": result["score"]["a"], "p2": result["score"]["b"]}
    assert table["checkpoint"] == succeeded(game.get("/log"))["receipt"]


def test_only_a_judge_rewinds_a_finished_game_and_the_table_follows(event):
    judge = event.appoint("Jo")
    game = event.game(event.table(1, 1))
    game.act("p1", CONCEDE)
    assert game.post("/undo", "p1").status_code in (403, 409)
    assert winner(event) == "p2"
    succeeded(game.post("/undo", judge, {"to": 0, "reason": "A slip of the thumb."}))
    assert winner(event) is None
    assert "Judge Jo rewinds" in event.entries()[-1]["text"]
    refused(game.post("/redo", "p2"), 403)
    succeeded(game.post("/redo", judge, {"reason": "It was meant."}))
    assert winner(event) == "p2"
    ruling = {"reason": "Illegal list.", "result": {"winner": "a", "score": {"a": 3, "b": 0}}}
    succeeded(game.post("/rulings", judge, ruling))
    assert event.table(1, 1)["result"]["vp"] == {"p1": 3, "p2": 0}
    assert succeeded(event.get("/audit"))["ok"]


@pytest.mark.parametrize("reporters", [["organiser"], ["p1", "p2"]])
def test_a_typed_result_on_a_hosted_table_is_a_ruling_in_its_game(event, game, reporters):
    for by in reporters:
        assert game.view()["result"] is None
        event.result(1, 1, "p2", by, vp={"p1": 1, "p2": 5})
    assert game.view()["result"] == {"winner": "b", "reason": "ruling", "score": {"a": 1, "b": 5}}
    event.result(1, 1, None, forfeit=True, reason="Neither played.")
    assert game.view()["result"]["winner"] is None
    assert event.table(1, 1)["checkpoint"] == succeeded(game.get("/log"))["receipt"]
    assert succeeded(event.get("/audit"))["ok"]


def test_a_draw_that_both_seats_accept_reaches_the_table(event, game):
    proposal = {"reason": "Out of time.", "result": {"winner": None}}
    seq = succeeded(game.post("/rulings", "p1", proposal))["seq"]
    assert event.table(1, 1)["result"] is None
    succeeded(game.post(f"/rulings/{seq}/accept", "p2"))
    assert event.standings()["p1"]["points"] == 1


def test_no_game_of_a_finished_tournament_is_rewound(event, game):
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
    refused(event.get("", "p1"), 401)
    refused(game.post("/actions", "p1", {"action": MUSTER}), 401)
    game.tokens["p1"] = replaced["token"]
    game.act("p1", MUSTER)


def test_a_seats_token_is_not_replaced_in_one_game_alone(game):
    answer = game.post("/seats/a1/token", "p1")
    assert answer.is_client_error
    assert "tournament" in answer.json()["detail"]
