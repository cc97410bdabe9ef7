"""Writes that span a game and its tournament. Games are locked first, then the tournament."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, at_once
from tests.support.server import Server
from tests.support.tournament import HostedTournament
from warband_service.hosting.kinds import game as game_kind
from warband_service.hosting.kinds.tournament import HostedTournament as TournamentKind


@pytest.fixture
def event(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    event.pair([["p1", "p2"]])
    return event


@pytest.fixture
def game(event):
    return event.game(event.table(1, 1))


@contextmanager
def conceding_meanwhile(game):
    """p1's concession is refereed in its game, and only after the block goes to the tournament."""
    refereed, go_on, referee = Event(), Event(), game_kind.HostedGame.referee

    async def held_up(*arguments):
        decision = await referee(*arguments)
        refereed.set()
        await asyncio.to_thread(go_on.wait)
        return decision

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(1) as thread:
        patch.setattr(game_kind.HostedGame, "referee", held_up)
        answer = thread.submit(game.post, "/actions", "p1", {"action": CONCEDE})
        try:
            assert refereed.wait(30)
            yield answer
        finally:
            go_on.set()


def test_a_tables_last_move_is_refereed_once(event, game, monkeypatch):
    refereed, draft_entry = [], game_kind.draft_entry

    def counted(subject, request, notary):
        refereed.append(request.by)
        return draft_entry(subject, request, notary)

    monkeypatch.setattr(game_kind, "draft_entry", counted)
    game.act("p1", CONCEDE)
    assert (refereed, event.table(1, 1)["result"]["winner"]) == (["a1"], "p2")


def test_a_round_paired_again_while_a_last_move_waits_does_not_get_its_result(event, game):
    with conceding_meanwhile(game) as answer:
        succeeded(event.delete("/rounds/1", reason="Wrong scenario."))
        again = event.pair([["p1", "p2"]])
    refused(answer.result(), 409, "withdrawn")
    assert (event.table(1, 1), event.view()["seq"]) == (again["tables"][0], again["seq"])
    assert (game.view()["seq"], game.view()["result"]) == (0, None)
    assert succeeded(event.get("/audit"))["ok"]


def test_a_token_replaced_while_its_last_move_waits_ends_no_game(event, game):
    with conceding_meanwhile(game) as answer:
        event.do("/players/p1/token")
    refused(answer.result(), 401, "bad-token")
    assert (game.view()["result"], event.table(1, 1)["result"]) == (None, None)


def test_a_node_that_missed_a_new_pairing_gives_a_result_to_the_new_game(server, event, tmp_path):
    with Server(tmp_path, data=server.data) as other:
        there = HostedTournament(other, {"id": event.id, "tokens": event.tokens})
        old = there.game(there.table(1, 1))
        succeeded(event.delete("/rounds/1", reason="Wrong scenario."))
        new = event.game(event.pair([["p1", "p2"]])["tables"][0])
        there.result(1, 1, "p2")
        assert (old.view()["result"], new.view()["result"]["winner"]) == (None, "b")


def test_endings_typed_results_and_erasures_at_once_do_not_deadlock(server, monkeypatch):
    event = HostedTournament.create(server, 16, rules=["warband"])
    tables = event.pair()["tables"]
    for kind in (game_kind.HostedGame, TournamentKind):

        async def slowly(*arguments, referee=kind.referee):
            await asyncio.sleep(0.005)  # So that the others queue up behind what it has locked.
            return await referee(*arguments)

        monkeypatch.setattr(kind, "referee", slowly)
    ends = [partial(event.game(t).post, "/actions", "b1", {"action": CONCEDE}) for t in tables[:6]]
    typed = [
        partial(event.put_result, 1, t["table"], t["players"][0], reason="Time.")
        for t in tables[3:]
    ]
    erasures = [partial(event.delete, f"/players/{player}/name") for player in ("p1", "p2")]

    answers = at_once([*ends[:3], erasures[0], *typed, erasures[1], *ends[3:]])

    for answer in answers[:-3]:
        succeeded(answer)
    # These race a typed result at their own table, which may end the game first.
    assert {answer.json().get("code") for answer in answers[-3:]} <= {None, "game-over"}
    for table in event.round(1)["tables"]:
        assert table["result"]["winner"] == table["players"][0]
        assert event.game(table).view()["result"]["winner"] == "a"
    assert [p for p, each in event.players().items() if each["erased"]] == ["p1", "p2"]
    assert succeeded(event.get("/audit"))["ok"]
