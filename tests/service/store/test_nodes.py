"""Two nodes on one PostgreSQL."""

import time
from contextlib import ExitStack
from copy import copy
from functools import partial

import pytest

from tests.service.tournaments.test_redraws import following
from tests.support.client import refused, sent_events, succeeded
from tests.support.crowd import Crowd, Persistent
from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE, at_once, duel
from tests.support.process import ServerProcess
from tests.support.relay import Relay
from tests.support.server import warband
from tests.support.sockets import socket_of
from tests.support.stores import sql
from tests.support.tournament import HostedTournament

SOONER_THAN_A_HEARTBEAT = 10


@pytest.fixture(scope="module")
def relay(postgres):
    with Relay(postgres.port) as running:
        yield running


@pytest.fixture(scope="module")
def nodes(postgres, relay, tmp_path_factory, child_processes):
    """They start together, on an empty database. The second reaches it through the relay."""
    folder, url = tmp_path_factory.mktemp("nodes"), postgres.new_database()
    urls = [url, url.replace(f":{postgres.port}/", f":{relay.port}/")]
    nodes = [ServerProcess(folder / f"{n}", database=urls[n], data=folder / "keys") for n in (0, 1)]
    with ExitStack() as stack:
        yield at_once([partial(stack.enter_context, node) for node in nodes])


def through(node, log):
    there = copy(log)
    there.server = node
    return there


def test_clients_that_race_through_both_nodes_make_one_history_whatever_dies(nodes, postgres):
    with Crowd(nodes, games=3, clients_each=3) as crowd:
        crowd.wait_for(60)
        for fault in (nodes[0].kill_and_restart, lambda: (postgres.stop(), postgres.start())):
            fault()
            crowd.wait_for(60)
    assert crowd.server.retries
    assert crowd.reckon() == (0, 0, 0)


def test_games_end_while_the_organiser_enters_results_and_pairs(nodes):
    anywhere = Persistent(*nodes)
    event = HostedTournament.create(anywhere, 12, rules=["warband"])
    for number in (1, 2, 3):
        paired = at_once([partial(event.post, "/rounds", "organiser", {})] * 4)
        [tables] = [answer.json()["tables"] for answer in paired if answer.is_success]
        games = list(map(event.game, tables))
        calls = [partial(game.post, "/actions", "a1", {"action": CONCEDE}) for game in games]
        calls += [partial(game.post, "/actions", "b1", {"action": MUSTER}) for game in games]
        calls += [
            partial(event.put_result, number, t["table"], t["players"][0], reason="Time.")
            for t in tables[:4]
        ]
        calls += [partial(event.post, "/rounds", "organiser", {"draft": True})] * 2
        assert all(answer.status_code < 500 for answer in at_once(calls))
        event.delete(f"/rounds/{number + 1}")  # The draft, if the last result beat it.
        winners = [t["result"]["winner"] for t in event.round(number)["tables"]]
        assert winners == [t["players"][n >= 4] for n, t in enumerate(tables)]
        assert [game.view()["result"]["winner"] for game in games] == [*"aaaabb"]
    anywhere.close()
    for node in nodes:
        assert succeeded(through(node, event).get("/audit"))["complete"]
    assert through(nodes[0], event).standings() == through(nodes[1], event).standings()


def test_a_request_sent_to_both_nodes_at_once_is_entered_once(nodes):
    for _ in range(8):
        game = duel(nodes[0])
        sent = [through(node, game).post for node in nodes * 2]
        answers = at_once([partial(s, "/actions", "a1", {"action": CONCEDE}, "k") for s in sent])
        assert len({succeeded(answer)["receipt"] for answer in answers}) == 1
        assert game.view()["seq"] == 5


def test_a_page_hears_of_its_own_result_from_the_other_node(nodes):
    event = HostedTournament.create(nodes[0], 6)
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", "p6")])
    with following(through(nodes[1], event), "p1") as told:
        event.result(1, 2, "p3")
        own = event.result(1, 1, "p1")
        assert next(told) == {"seq": own["seq"], "receipt": own["receipt"], "quiet": False}


def test_a_stream_hears_the_other_node_and_ends_with_its_token(nodes):
    game, began = duel(nodes[0]), time.monotonic()
    there = through(nodes[1], game)
    with there.stream("a1", 3) as response:
        events = sent_events(response)
        next(events)
        receipt = game.act("a1", STRIKE)["receipt"]
        assert next(events)[1]["receipt"] == receipt
        succeeded(game.post("/seats/a1/token", "a1"))
        assert list(events) == []
    assert time.monotonic() - began < SOONER_THAN_A_HEARTBEAT
    refused(there.post("/actions", "a1", {"action": STEP_BACK}), 401)


def test_a_socket_hears_the_other_node_takes_its_retries_and_ends_with_its_token(nodes):
    game = duel(nodes[0])
    with socket_of(game, "a1") as here, socket_of(through(nodes[1], game), "a1", after=4) as there:
        first = here.ask(key="once", action=STRIKE)
        assert there.ask(key="once", action=STRIKE) == first
        assert here.ask(action=STEP_BACK)["seq"] == 6
        assert [there.entry()["seq"] for _ in range(2)] == [5, 6]
        succeeded(game.post("/seats/a1/token", "a1"))
        assert there.ending() == "bad-token"


def test_a_token_and_a_name_that_one_node_ends_are_gone_from_the_other(nodes):
    event = HostedTournament.create(nodes[0], ["Annabel", "Bo"], rules=["warband"])
    game = through(nodes[1], event.game(event.pair([["p1", "p2"]])["tables"][0]))
    with game.stream("p1") as response:
        events, began = sent_events(response), time.monotonic()
        next(events)
        event.do("/players/p1/token")
        assert list(events) == []
        assert time.monotonic() - began < SOONER_THAN_A_HEARTBEAT
    event.do("/players/p2/token")
    refused(game.post("/actions", "p2", {"action": MUSTER}), 401)
    reads = [
        partial(log.get, path) for log in (game, through(nodes[1], event)) for path in ("", "/log")
    ]
    assert "Annabel" in "".join(read().text for read in reads)
    succeeded(event.delete("/players/p1/name"))
    assert "Annabel" not in "".join(read().text for read in reads)
    assert succeeded(through(nodes[1], event).get("/audit"))["ok"]


def test_a_commit_whose_answer_is_lost_costs_a_retry(nodes, relay):
    game, body = duel(nodes[1]), {"action": STRIKE, "narration": "Into the void"}
    relay.lose_answer_to = b"Into the void"
    assert "receipt" not in refused(game.post("/actions", "a1", body, "key"), 503)
    assert through(nodes[0], game).view()["seq"] == 5
    answers = [succeeded(through(n, game).post("/actions", "a1", body, "key")) for n in nodes[::-1]]
    assert {(a["seq"], a["receipt"]) for a in answers} == {(5, game.get("/log").json()["receipt"])}
    assert game.act("a1", STEP_BACK)["seq"] == 6
    assert succeeded(game.get("/audit"))["complete"]


def test_a_silent_network_is_not_ready_and_service_resumes(nodes, relay):
    game = duel(nodes[1])
    relay.flowing.clear()
    try:
        refused(nodes[1].http.get("/readyz"), 503, "store-unavailable")
    finally:
        relay.flowing.set()
    game.act("a1", STRIKE)
    assert nodes[1].http.get("/readyz").is_success


def test_a_node_never_builds_on_an_entry_that_the_database_lost(nodes):
    """As after a failover to a replica that was behind."""
    game = duel(nodes[0])
    earlier = succeeded(game.get("/log"))["receipt"]
    through(nodes[1], game).view()
    game.act("a1", STRIKE)
    for statement in (
        f"DELETE FROM entries WHERE log = '{game.id}' AND seq = 5",
        f"UPDATE logs SET size = 5, checkpoint = '{earlier}' WHERE id = '{game.id}'",
    ):
        sql(None, nodes[0].database, statement, triggers=False)
    through(nodes[1], game).act("a1", STEP_BACK)
    refused(game.post("/actions", "a1", {"action": CONCEDE}), 503, "store-unavailable")
    assert game.act("a1", CONCEDE)["seq"] == 6
    assert succeeded(game.get("/audit"))["complete"]


def test_a_database_that_is_being_served_is_not_copied(nodes, tmp_path):
    done = warband("copy", *nodes[0].store, "--to", tmp_path / "copy")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "stop every node" in done.stderr
