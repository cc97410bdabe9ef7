import json

import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, at_once
from tests.support.local_tournament import audit
from tests.support.messages import mentions
from tests.support.server import Server
from tests.support.tournament import HostedTournament


def pairs(round_):
    return [table["players"] for table in round_["tables"]]


def paired(round_):
    return sorted(player for pair in pairs(round_) for player in pair if player)


def test_a_draft_is_inspected_swapped_and_published(server):
    event = HostedTournament.create(server, 3, rules=["warband"])
    draft = event.pair([["p1", "p2"], ["p3", None]], draft=True)
    assert "game" not in draft["tables"][0]
    event.do("/rounds/1/swap", players=["p2", "p3"])
    assert event.round(1)["draft"]
    published = event.do("/rounds/1/publish")
    assert pairs(published) == pairs(event.round(1)) == [["p1", "p3"], ["p2", None]]
    assert event.game(published["tables"][0]).view()["result"] is None
    refused(event.post("/rounds/1/publish", "organiser"), 409, "no-draft")


def test_an_impossible_round_names_its_players_and_appends_nothing(server):
    event = HostedTournament.create(server, ["Ann", "Bo"], rules=["warband"])
    event.play_round([["p1", "p2"]])
    lines, logs = event.lines(), server.sql("select count(*) from logs")
    detail = refused(event.post("/rounds", "organiser"), 422, "cannot-pair")["detail"]
    assert mentions(detail, "Bo", "Ann", "no-rematch")
    assert (event.lines(), server.sql("select count(*) from logs")) == (lines, logs)
    [breach] = event.pair(override=True, reason="Best of two.")["breaks"]
    assert mentions(breach, "Bo", "Ann")


def test_two_requests_at_once_make_one_round(server):
    event = HostedTournament.create(server, 6, rules=["warband"])
    answers = at_once([lambda: event.post("/rounds", "organiser")] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert event.view()["round"] == 1


def test_after_a_late_entry_a_drop_and_a_restart_each_active_player_is_paired_once(tmp_path):
    with Server(tmp_path) as server:
        event = HostedTournament.create(server, 6)
        event.play_round()
        event.enter("Late")
        event.do("/players/p2/drop")
        standings = event.standings()
        server.kill_and_restart()
        assert event.standings() == standings
        assert paired(event.pair()) == ["p1", "p3", "p4", "p5", "p6", "p7"]


def test_the_clock_runs_through_a_restart_and_invents_no_result(tmp_path):
    with Server(tmp_path) as server:
        running, paused, over = (HostedTournament.create(server, 2) for _ in range(3))
        for event, minutes in ((running, 50), (paused, 50), (over, 0.001)):
            event.pair()
            event.do("/rounds/1/clock", do="start", minutes=minutes)
        paused.do("/rounds/1/clock", do="pause")
        before, held = (event.round(1)["clock"]["seconds_left"] for event in (running, paused))
        paused.do("/rounds/1/clock", do="extend", minutes=5)
        paused.do("/rounds/1/clock", do="extend", minutes=2, table=1)
        server.kill_and_restart()

        assert 2800 < running.round(1)["clock"]["seconds_left"] < before
        assert paused.round(1)["clock"] == {"running": False, "seconds_left": held + 300}
        assert paused.table(1, 1)["extra_seconds"] == 120
        assert over.round(1)["clock"]["seconds_left"] < 0
        assert over.table(1, 1)["status"] == "playing"
        refused(running.post("/rounds/1/clock", "organiser", {"do": "start"}), 409, "no-change")


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (6, 5), (7, 7)])
def test_a_round_robin_suggests_the_rounds_in_which_everybody_meets(server, size, rounds):
    event = HostedTournament.create(server, size, system="round-robin")
    assert event.view()["suggested_rounds"] == rounds


def test_a_restart_in_the_middle_of_a_game_loses_nothing(tmp_path):
    short = {"first-blood": {"terrain": [], "table": 24}}
    terms = {"rules": ["first-blood", "warband"], "options": short, "lists": True}
    with Server(tmp_path) as server:
        event = HostedTournament.create(server, 3, **terms)
        for player in event.players():
            succeeded(event.put_list(player, json.dumps({"profiles": ["ogre"]})))
        game = event.game(event.pair([["p1", "p2"], ["p3", None]])["tables"][0])
        late = event.enter("Late")
        seated = event.do("/rounds/1/tables/2/seat", player=late)
        assert seated["game"] == event.table(1, 2)["game"]
        event.game(event.table(1, 2)).act(late, CONCEDE)
        assert game.play(until=lambda view: view["stage"] == "combat")["result"] is None
        before = event.standings()
        receipts = [event.view()["receipt"], succeeded(game.get("/log"))["receipt"]]
        server.kill_and_restart()
        assert event.standings() == before
        game.play()
        event.do("/finish")
        report = audit(event.export(), receipts)
    assert (report.faults, report.complete, report.games, report.receipts) == ([], True, 2, 2)
