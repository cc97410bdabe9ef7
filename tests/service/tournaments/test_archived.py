"""A tournament that is opened from its archive, on any host."""

import json
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.cli.test_recheck import FIRST
from tests.service.limits.route_table import EVENT_ROWS, GAME_ROWS, TEAM_ROWS
from tests.service.tournaments.test_rule_changes import TIEBREAK
from tests.support.client import HostedGame, bearer, refused, succeeded
from tests.support.duel import CONCEDE
from tests.support.forgery import zipped
from tests.support.outside import ROOT
from tests.support.server import Server, warband
from tests.support.stores import sql
from tests.support.tournament import HostedTournament
from warband_core.log.archive import read_archive, write_archive
from warband_service.hosting import archives

RELEASED = (ROOT / "tests/releases/format-1/tournament.warband").read_bytes()
PAGES = ("", "/players", "/players/p1", "/pairings", "/standings", "/bracket", "/log", "/audit")
SHEETS = ("/print", "/print/standings", "/print/tables", "/projector", "/sign-up")


def played(server, **terms):
    """A withdrawn round, a played one, and one with its clock running."""
    terms = {"rules": ["warband"], "lists": True, "registration": True} | terms
    event = HostedTournament.create(server, 4, **terms)
    succeeded(event.put_list("p1", b'{"loadout": "reaver"}'))
    event.pair()
    succeeded(event.delete("/rounds/1", reason="Too early"))
    for table in event.pair()["tables"]:
        event.game(table).act("a1", CONCEDE)
    event.pair()
    event.do("/rounds/2/clock", do="start")
    return event


def take_in(server, file):
    imported = succeeded(server.http.post("/v1/imports", content=file))
    assert imported["kind"] == "tournament"
    return HostedTournament(server, imported)


def games_of(event):
    rounds = succeeded(event.get("/rounds"))["rounds"]
    return [t["game"] for each in rounds for t in each["tables"] if "game" in t]


def check_opens_whole(copy, archive):
    http = copy.server.http
    assert copy.view()["imported"]
    assert read_archive(copy.export()) == read_archive(archive)
    assert succeeded(copy.get("/audit"))["ok"]
    linked = set()
    for path in PAGES + SHEETS:
        page = http.get(f"/tournaments/{copy.id}{path}")
        assert page.status_code == 200, path
        assert "data-receipt=" not in page.text, path
        linked |= set(re.findall(r'href="/games/(\w+)', page.text))
    assert linked
    assert {*games_of(copy), *linked}.isdisjoint(read_archive(archive).games)
    for game in {*games_of(copy), *linked}:
        view = succeeded(http.get(f"/v1/games/{game}"))
        assert (view["imported"], view["table"]["tournament"]) == (True, copy.id)
        assert {seat["name"] for seat in view["seats"]} <= {
            p["name"] for p in copy.players().values()
        }
        assert f'href="/tournaments/{copy.id}"' in http.get(f"/games/{game}?at=0").text
        assert succeeded(http.get(f"/v1/games/{game}/audit"))["ok"]
        assert http.get(f"/v1/games/{game}/export").status_code == 200


@pytest.fixture(scope="module")
def event(server):
    return played(server)


def test_it_outlives_a_restart_a_backup_and_a_restore(event, new_database, tmp_path):
    archive = event.export()
    with Server(tmp_path / "first", database=new_database()) as first:
        copy, old = take_in(first, archive), take_in(first, RELEASED)
        first.kill_and_restart()
        assert copy.standings() == event.standings()
        assert succeeded(copy.get("/players/p1/list")) | {"seq": 0} == succeeded(
            event.get("/players/p1/list")
        ) | {"seq": 0}
        assert copy.view()["key"] != succeeded(first.http.get("/v1/key"))["key"]
        assert not copy.round(2)["clock"]["running"]
    second = Server(tmp_path / "second", database=new_database())
    assert warband("backup", tmp_path / "b.zip", *first.store).returncode == 0
    assert warband("restore", tmp_path / "b.zip", *second.store).returncode == 0
    with second:
        for kept, file in (copy, archive), (old, RELEASED):
            check_opens_whole(HostedTournament(second, {"id": kept.id}), file)
            assert take_in(second, file).id == kept.id
    assert warband("verify", *second.store).returncode == 0


def test_on_its_own_host_it_takes_no_write_and_no_token_and_leaves_the_event_alone(server):
    event = played(server)
    copy, seq = take_in(server, event.export()), event.view()["seq"]
    assert {copy.id, *games_of(copy)}.isdisjoint({event.id, *games_of(event)})
    game = HostedGame(server, {"id": games_of(copy)[-1]})
    for log in copy, game:
        refused(log.request("GET", "", headers=bearer(event.tokens["organiser"])), 401)
    refused(copy.post("/players", None, {"name": "Gatecrasher"}), 409, "imported")
    refused(copy.post("/rounds", None, {}), 409, "imported")
    refused(copy.put_result(2, 1, "p1", by=None), 409, "imported")
    refused(game.post("/actions", None, {"action": CONCEDE}), 409, "imported")
    event.game(event.table(2, 1)).act("a1", CONCEDE)
    assert (event.view()["seq"], copy.view()["seq"]) == (seq + 1, seq)
    assert game.post("/forks", None, {}).status_code == 201
    assert take_in(server, event.export()).view()["seq"] == seq + 1


def test_every_route_that_writes_refuses_it(event, new_database, tmp_path):
    archive, answers = event.export(), {}
    with Server(tmp_path, database=new_database()) as host:
        copy = take_in(host, archive)
        game = HostedGame(host, {"id": games_of(copy)[-1]})
        place = defaultdict(lambda: 1, player="p1", team="t1", seat="a1", n=2)
        for log, rows in (copy, EVENT_ROWS | TEAM_ROWS), (game, GAME_ROWS):
            for name, row in rows.items():
                method, path = name.split(" ")
                body = {"content": row.body(log)} if callable(row.body) else {"json": row.body}
                if method != "GET" and path != "/forks":
                    answer = log.request(method, path.format_map(place), **body)
                    answers[name] = answer.status_code, answer.json().get("code")
        # Some routes ask first who the caller is, and nobody has a part in a copy.
        refusals = {(409, "imported"), (403, "not-yours"), (403, "spectator")}
        refusals.add((404, "no-such-team"))  # This event is for singles.
        assert {name: got for name, got in answers.items() if got not in refusals} == {}
        assert read_archive(copy.export()) == read_archive(archive)


def test_the_same_event_is_stored_once_however_it_arrives(event, tmp_path):
    archive = event.export()
    evidence = zipped({"event.warband": archive, "key.txt": event.view()["key"].encode()})
    with Server(tmp_path) as host, ThreadPoolExecutor() as pool:
        assert len({*pool.map(lambda f: take_in(host, f).id, [archive, evidence] * 2)}) == 1
        assert host.sql("SELECT count(*) FROM logs") == [(1 + len(read_archive(archive).games),)]


def test_a_sealed_list_in_a_players_own_archive_stays_sealed(server):
    event = HostedTournament.create(server, 2, rules=["warband"], lists=True)
    succeeded(event.put_list("p1", b'{"loadout": "reaver"}'))
    copy = take_in(server, event.export("p1"))
    assert read_archive(copy.export()) == read_archive(event.export())


def test_it_is_stored_whole_or_not_at_all(event, tmp_path, monkeypatch):
    whole, short = event.export(), read_archive(event.export())
    short.games.popitem()
    with Server(tmp_path) as host:

        def send(file):
            return host.http.post("/v1/imports", content=file)

        refused(send(write_archive(short)), 422, "archive-fails-audit")
        with monkeypatch.context() as patch:
            patch.setattr(archives, "MOST_IMPORTED_BYTES", 10_000)
            refused(send(whole), 413, "too-large")
        fail = "WHEN NEW.kind = 'game' BEGIN SELECT * FROM nowhere; END"
        sql(host.data, None, f"CREATE TRIGGER full BEFORE INSERT ON logs {fail}")
        refused(send(whole), 503)
        assert host.sql("SELECT count(*) FROM entries") == [(0,)]


@pytest.mark.parametrize("finished", [True, False])
def test_it_opens_where_its_plugins_are_not_installed(server, tmp_path, finished):
    (rule := tmp_path / "omens.py").write_text(FIRST)
    (tiebreak := tmp_path / "arrival.py").write_text(TIEBREAK)
    with Server(tmp_path, "--plugin", rule, "--plugin", tiebreak) as laptop:
        terms = {"rules": ["warband", "omens"], "tiebreaks": ["arrival", "vp"]}
        event = HostedTournament.create(laptop, 8, **terms)
        event.play_round()
        if finished:
            event.do("/finish")
        archive, standings = event.export(), event.standings()
    copy = take_in(server, archive)
    check_opens_whole(copy, archive)
    assert len(copy.view()["warnings"]) == 1
    assert not succeeded(copy.get("/audit"))["complete"]
    points = [[row["points"] for row in rows.values()] for rows in (copy.standings(), standings)]
    assert points[0] == points[1]
    assert not finished or list(copy.standings()) == list(standings)


def test_replay_opens_its_evidence_and_each_game_offline(event, tmp_path):
    (file := tmp_path / "evidence.zip").write_bytes(zipped({"event.warband": event.export()}))
    told = json.loads(warband("replay", file, "--json").stdout)
    assert [row["player"] for row in told["standings"]] == list(event.standings())
    game = games_of(event)[0]
    assert json.loads(warband("replay", file, "--game", game, "--json").stdout)["result"]
