"""Which open pages of a tournament are told to draw themselves again."""

import asyncio
import os
import re
from contextlib import contextmanager
from random import Random
from typing import get_args

import httpx
import pytest

from tests.support.client import sent_events, succeeded
from tests.support.local_tournament import installed
from tests.support.restless_event import KINDS, restless_event
from tests.support.tournament import HostedTournament
from warband_core.log.log import in_base32
from warband_core.tournament import actions as a
from warband_service.app import create_app
from warband_service.hosting import redraws, streams
from warband_service.hosting.affected import affected_by
from warband_service.hosting.host import Config, open_host
from warband_service.hosting.redraws import urgency
from warband_service.hosting.tokens import hashed
from warband_service.store.contract import Append, Label
from warband_service.tournaments.standings import settled

SEEDS = range(int(os.environ.get("REDRAW_SEEDS", 1)))


def follows_of(page):
    return frozenset(re.search(r'follows=([^"]*)', page)[1].split(","))


def shown(page):
    """Without where the log stands, which a page hears without a redraw."""
    return re.sub(r'data-(seq|receipt)="[^"]*"', "", page)


def own_news(page):
    return re.findall(r'data-(?:news|role)="[^"]*"|id="(?:final|called|confirm|reported)', page)


def token_of(player):
    return in_base32(hashed(player)[:20])


class OtherNode:
    """Writes a `LocalTournament` into the store, and browses it as some of its players."""

    def __init__(self, host, http, players):
        self.host, self.http, self.players = host, http, players
        self.size, self.checkpoint, self.openings = 0, "", set()

    async def store(self, event):
        t, log = event.tournament, event.tournament.log
        tokens = {player: hashed(token_of(player)) for player in t.state.players}
        for action in (entry.action for entry in t.entries):
            if isinstance(action, a.ReplaceToken):
                tokens[action.holder] = hashed(f"On another phone: {action.holder}")
        new = [each for digest, each in log.openings.items() if digest not in self.openings]
        erased, label = [*self.openings - {*log.openings}], Label("tournament", t.setup.key, False)
        lines = self.size, log.lines[self.size :], new, event.receipt(), erased
        await self.host.store.commit([Append(log.id, label, *lines, tokens, self.checkpoint)], None)
        self.size, self.checkpoint, self.openings = t.seq + 1, event.receipt(), {*log.openings}

    async def pages(self, event):
        """Those that do not follow everybody: a player's own, and a table's."""
        log, pages = event.tournament.log.id, {}
        visits = [(player, "") for player in self.players]
        for round_, player in zip(event.state.rounds[::-1], self.players[:2], strict=False):
            if table := round_.table_of(player):
                path = f"/rounds/{round_.number}/tables/{table.number}"
                visits.append((player if round_.number % 2 else None, path))
        for player, path in visits:
            cookie = {"cookie": f"t-{log}={player}.{token_of(player)}"} if player else {}
            page = await self.http.get(f"/tournaments/{log}{path}", headers=cookie)
            pages[player, path] = shown(page.raise_for_status().text)
        return pages


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_page_that_changes_is_told(kind, seed, tmp_path):
    async def watch(node):
        drawn, spared = {}, 0
        for event in restless_event(kind, seed):
            t = event.tournament
            if t.seq < node.size:
                continue
            await node.store(event)
            drawn[t.seq] = pages = await node.pages(event)
            # A node may take in several entries at once.
            for since in [*drawn][-4:-1]:
                entries = t.entries[since + 1 :]
                affected = affected_by(t, t.state, entries)
                renamed = any(isinstance(e.action, a.EditPlayer | a.Register) for e in entries)
                for visit in drawn[since].keys() & pages.keys():
                    was, now = drawn[since][visit], pages[visit]
                    when = urgency(affected, follows_of(was))
                    assert when or was == now, (visit, entries)
                    assert when == "now" or renamed or own_news(was) == own_news(now), (
                        visit,
                        entries,
                    )
                    spared += not when
            # Standings that were kept from earlier entries are what would be worked out afresh.
            if t.seq % 7 == 0:
                settled._KEPT.clear()
                assert await node.pages(event) == pages
        return spared

    async def run():
        players = Random(seed).sample([f"p{n + 1}" for n in range(KINDS[kind]["players"])], 3)
        async with open_host(Config(tmp_path, installed(), rate_limit=0)) as host:
            transport = httpx.ASGITransport(create_app(host))
            async with httpx.AsyncClient(transport=transport, base_url="http://hall") as http:
                return await watch(OtherNode(host, http, players))

    assert asyncio.run(run()) or kind in ("league", "open")


def test_those_events_have_every_kind_of_entry_that_is_not_told_to_everybody():
    met = set()
    for kind in KINDS:
        *_, event = restless_event(kind, 0)
        met |= {type(entry.action) for entry in event.tournament.entries}
    for_everybody = {
        a.AcceptVersions, a.GiveByeBack, a.OpenLists, a.ReinstateGames, a.ReinstatePlayers,
        a.RemovePlayers, a.Restore, a.ReverseBonus, a.ReversePenalty, a.TakeByeSeat,
        a.WithdrawRound, a.CallOffGames,
    }  # fmt: skip
    assert {*get_args(a.AnyAction)} - for_everybody - met == set()


@pytest.fixture
def hall(server):
    event = HostedTournament.create(server, 6)
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", "p6")])
    return event


def page_of(event, holder, path=""):
    cookie = {"cookie": f"t-{event.id}={holder}.{event.tokens[holder]}"} if holder else {}
    return event.server.http.get(f"/tournaments/{event.id}{path}", headers=cookie).text


@contextmanager
def following(event, holder, path=""):
    """What that page is told once it is open."""
    address = re.search(r'data-stream="([^"]*)', page_of(event, holder, path))[1]
    with event.server.http.stream("GET", address.replace("/socket", "/stream")) as response:
        told = (entry for _, entry in sent_events(response))
        assert next(told)["receipt"] == event.view()["receipt"]
        yield told


def test_a_result_is_told_to_its_table_and_to_others_only_as_the_round_ends(hall):
    with following(hall, "p1") as own, following(hall, "p5") as other:
        result = hall.result(1, 1, "p1")
        assert next(own) == {"seq": result["seq"], "receipt": result["receipt"], "quiet": False}
        hall.result(1, 3, "p5")
        assert next(other)["seq"] == result["seq"] + 1
        hall.result(1, 2, "p3")
        assert next(own)["seq"] == next(other)["seq"] == result["seq"] + 2


@pytest.mark.parametrize(
    ("holder", "path"), [("organiser", ""), ("p5", "/standings"), (None, "/projector")]
)
def test_a_page_that_shows_everybody_gathers_results_but_not_news(hall, holder, path, monkeypatch):
    with following(hall, holder, path) as told:
        result = hall.result(1, 1, "p1")
        assert next(told)["seq"] == result["seq"]
        for name in ("GATHER_SECONDS_PER_PAGE", "LONGEST_GATHER_SECONDS"):
            monkeypatch.setattr(redraws, name, 3600)
        hall.result(1, 2, "p3")
        hall.result(1, 2, "p4", reason="Misread")
        started = hall.do("/rounds/1/clock", do="start")
        assert next(told)["seq"] == started["seq"]


def test_a_page_that_need_not_redraw_still_gets_the_latest_receipt(hall, monkeypatch):
    monkeypatch.setattr(streams, "_HEARTBEAT_SECONDS", 0.02)
    with following(hall, "p5") as told:
        receipt = hall.result(1, 1, "p1")["receipt"]
        assert next(each for each in told if each["receipt"] == receipt)["quiet"]


def test_a_games_page_hears_that_its_table_is_void(server):
    event = HostedTournament.create(server, 2, rules=["warband"])
    game = f"/games/{event.pair()['tables'][0]['game']}"

    def drawn():
        return re.search(r'data-surroundings="(\w+)', server.http.get(game).text)[1]

    with server.http.stream("GET", f"{game}/api/stream?after=0") as response:
        told = (entry["surroundings"] for _, entry in sent_events(response))
        assert next(told) == (before := drawn())
        succeeded(event.delete("/rounds/1", reason="Paired too soon"))
        event.do("/players/p1/token")  # Which has every listener look, as a heartbeat does.
        assert next(told) == drawn() != before


def test_during_a_round_a_players_page_gives_their_rank_after_the_one_before(hall):
    for table, winner in enumerate(["p1", "p3", "p5"], 1):
        hall.result(1, table, winner, vp={winner: table})
    hall.pair([("p1", "p3"), ("p5", "p2"), ("p4", "p6")])
    hall.result(2, 1, "p1")
    assert "Rank 3 after round 1, with 3 points" in page_of(hall, "p1")
    hall.result(2, 2, "p2")
    hall.result(2, 3, "p4")
    assert "Rank 1, with 6 points" in page_of(hall, "p1")
