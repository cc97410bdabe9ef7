"""Audits, exports and loads are done once for all who ask, and not for those who have left."""

import asyncio
import threading
from collections import Counter

import httpx
import msgspec
import pytest

from tests.support.client import HostedGame, succeeded
from tests.support.dice import files_of
from tests.support.duel import STRIKE, at_once, duel
from tests.support.forgery import Forgery, host_key
from tests.support.stores import edit_entry
from tests.support.tournament import HostedTournament
from warband_core.game.state.history import History
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import sum_up, verify, with_receipts
from warband_service.hosting import archives, cache
from warband_service.hosting.sharing import SharedRuns

SEAL = {"type": "envelope.seal"}


@pytest.fixture
def calls(monkeypatch):
    """How often each heavy function has been called."""
    counted = Counter()

    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a: counted.update([name]) or real(*a))

    for name in ("pack", "examine_stored"):
        count(archives, name)
    count(cache, "read_subject")
    return counted


@pytest.fixture
def event(own_server):
    """Two tables in play. At the first, each player has sealed a word: their own id."""
    event = HostedTournament.create(own_server, 4, rules=["warband", "envelope"])
    tables = event.pair([["p1", "p2"], ["p3", "p4"]])["tables"]
    event.games = [event.game(table) for table in tables]
    event.receipts = [
        event.games[0].act(seat, SEAL | {"word": f"word-of-{player}"})["receipt"]
        for seat, player in (("a1", "p1"), ("b1", "p2"))
    ]
    return event


def test_everybody_at_once_costs_one_audit_and_one_export(event, calls):
    viewers = [None, *event.tokens] * 2
    answers = at_once([lambda by=by: event.get("/audit", by) for by in viewers])
    assert all(succeeded(answer)["ok"] for answer in answers)
    at_once([lambda by=by: event.export(by) for by in viewers])
    assert calls == {"examine_stored": 1, "pack": 1}


def test_a_shared_export_gives_each_only_their_own_secrets(event):
    for by, own in {"p1": ["p1"], "p2": ["p2"], "p3": [], "organiser": [], None: []}.items():
        export = event.export(by)
        text = "".join(files_of(export).values())
        assert [player for player in ("p1", "p2") if f"word-of-{player}" in text] == own
        assert verify(read_archive(export), Catalogue.installed()).ok


def test_a_move_in_one_of_its_games_makes_a_new_state(event):
    event.export(), event.get("/audit")
    game = event.games[1]
    seq = game.act("a1", {"type": "concede"})["seq"]
    assert len(read_archive(event.export()).games[game.id].lines) == seq + 1
    assert succeeded(event.get("/audit"))["standings"][0]["player"] == "p4"


def test_an_edit_in_the_store_is_found_after_a_good_audit(own_server):
    game = duel(own_server)
    assert succeeded(game.get("/audit"))["ok"]
    before = game.export()
    edit_entry(own_server, game.id, 3, b'"slow"', b'"fast"')
    assert not succeeded(game.get("/audit"))["ok"]
    assert game.export() != before


def audit_page_with(log, receipts):
    path, page = log.path.removeprefix("/v1"), {"X-Warband-Page": "1"}
    answer = log.server.http.post(f"{path}/audit", json={"receipts": receipts}, headers=page)
    return succeeded(answer)["html"]


def test_each_players_receipts_cost_no_further_audit(event, calls):
    kept = [event.view()["receipt"], *event.receipts]
    pages = {audit_page_with(event, kept[:count]) for count in (1, 3)}
    assert (len(pages), calls["examine_stored"]) == (2, 1)


def test_receipts_held_against_a_shared_audit_give_the_same_report(event):
    archive, catalogue = read_archive(event.export()), Catalogue.installed()
    examined = archives.examine_archive(catalogue, archive)
    own = event.view()["receipt"]
    for kept in ([], [own], event.receipts, [*event.receipts, own, own]):
        shared = sum_up(with_receipts(examined, archive, kept), kept)
        assert msgspec.to_builtins(shared) == msgspec.to_builtins(
            verify(archive, catalogue, None, kept)
        )
    stranger = duel(event.server).act("a1", STRIKE)["receipt"]
    forged = Forgery(event.export(), host_key(event.server)).put(1, "by", "guest").receipt()
    for bad in (stranger, forged, "nonsense", own.replace("\n\n— ", "\n\n— x")):
        assert with_receipts(examined, archive, [own, bad]) is None
        assert audit_page_with(event, [own, bad]) != audit_page_with(event, [own])


def test_a_log_that_many_ask_for_is_loaded_once(own_server, calls):
    game = duel(own_server)
    own_server.kill_and_restart()
    assert {view["seq"] for view in at_once([game.view] * 32)} == {4}
    assert calls == {"read_subject": 1}


def test_an_audit_is_given_up_when_its_callers_have_left(own_server, monkeypatch):
    game, given_up = duel(own_server), threading.Event()

    async def endless(*_):
        try:
            await asyncio.Event().wait()
        finally:
            given_up.set()

    monkeypatch.setattr("warband_service.hosting.workers.Workers.run", endless)
    with pytest.raises(httpx.ReadTimeout):
        game.request("GET", "/audit", timeout=0.2)
    assert given_up.wait(20)


def test_nobody_shares_a_run_that_began_before_they_asked():
    async def scene():
        runs, begun, go_on = SharedRuns(), [], asyncio.Event()

        async def work():
            begun.append(number := len(begun))
            await go_on.wait()
            return number

        first = asyncio.create_task(runs.run("key", work))
        while not begun:  # noqa: ASYNC110
            await asyncio.sleep(0)
        leaver, *later = (asyncio.create_task(runs.run("key", work)) for _ in range(3))
        await asyncio.sleep(0)
        leaver.cancel()
        go_on.set()
        return await asyncio.gather(first, *later)

    assert asyncio.run(scene()) == [0, 1, 1]


def test_a_page_of_a_long_log_looks_at_no_entry_beyond_it(own_server, monkeypatch):
    game, looked_at = HostedGame.create(own_server), []
    game.play(until=lambda view: view["seq"] >= 10)
    succeeded(game.post("/undo", "judge", {"to": 8, "reason": "A slip."}))
    is_play = History.is_play
    monkeypatch.setattr(History, "is_play", lambda h, seq: looked_at.append(seq) or is_play(h, seq))
    succeeded(game.get("/log", limit=3))
    assert max(looked_at) == 2
