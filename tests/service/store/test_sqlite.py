"""What the database keeps, and what happens when somebody edits it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import refused, sent_events, succeeded
from tests.support.duel import STEP_BACK, STRIKE, duel
from warband_service.store.contract import Append, Collision, Label
from warband_service.store.sqlite.store import SqliteStore
from warband_service.store.sqlite.writer import Write, commit_group
from warband_service.store.sqlite.writer_lock import WriterLock


def edit(server, statement, *values):
    """Change entries behind the triggers' back."""
    with closing(sqlite3.connect(server.data / "warband.sqlite3")) as db, db:
        db.execute("BEGIN IMMEDIATE")
        triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type='trigger'").fetchall()
        for name, _ in triggers:
            db.execute(f"DROP TRIGGER {name}")
        assert db.execute(statement, values).rowcount
        for _, definition in triggers:
            db.execute(definition)


def move_a_unit(server, game):
    far = "UPDATE entries SET line = replace(line, 'close', 'far') WHERE log = ? AND seq = 3"
    edit(server, far, game.id)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET line = x'00' WHERE log = ?",
        "DELETE FROM entries WHERE log = ?",
        "INSERT OR REPLACE INTO entries VALUES (?, 1, x'00')",
        "REPLACE INTO entries (rowid, log, seq, line)"
        " SELECT rowid, 'other', seq, line FROM entries WHERE log = ?",
    ],
)
def test_triggers_refuse_changes_to_entries(server, game, statement):
    before = game.lines()
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        server.sql(statement, game.id)
    assert game.lines() == before


def test_an_edited_line_is_reported_by_the_audit_and_never_signed(own_server):
    game = duel(own_server)
    move_a_unit(own_server, game)
    # Until it looks, the service plays on from the true lines, and signs only those.
    game.act("a1", STRIKE)
    signed = own_server.sql("SELECT checkpoint FROM logs WHERE id = ?", game.id)
    for restart in (False, True):
        if restart:
            own_server.kill_and_restart()
        report = succeeded(game.get("/audit"))
        assert (report["ok"], report["signatures"]) == (False, "bad")
        assert any(fault["first"] <= 3 <= fault["last"] for fault in report["faults"])
        refused(game.post("/actions", "a1", {"action": STEP_BACK}), 503, "damaged-log")
        refused(game.post("/rulings", "judge", {"reason": "Fine"}), 503, "damaged-log")
        refused(game.post("/forks"), 503, "damaged-log")
        assert b'"far"' in game.lines()[3]
    assert own_server.sql("SELECT checkpoint FROM logs WHERE id = ?", game.id) == signed


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM entries WHERE log = ? AND seq = 4",
        "DELETE FROM entries WHERE log = ? AND seq = 2",
        "DELETE FROM entries WHERE log = ?",
        "INSERT INTO entries SELECT log, 5, line FROM entries WHERE log = ? AND seq = 4",
        "UPDATE entries SET line = x'ff' WHERE log = ? AND seq = 0",
        """UPDATE entries SET line = replace(line, '"format":2', '"format":9') WHERE log = ?""",
        "UPDATE logs SET checkpoint = 'x' WHERE id = ?",
        "UPDATE logs SET key = 'x' WHERE id = ?",
        "UPDATE openings SET line = 'x' WHERE log = ?",
    ],
)
def test_any_damage_is_reported_and_can_be_exported(own_server, statement):
    game = duel(own_server)
    edit(own_server, statement, game.id)
    assert not succeeded(game.get("/audit"))["ok"]
    refused(game.post("/actions", "a1", {"action": STRIKE}), 503, "damaged-log")
    assert not succeeded(game.get("/audit"))["ok"]
    assert game.export()


def test_streams_of_a_log_that_is_found_damaged_end(own_server):
    game = duel(own_server)
    with game.stream(last_event_id=3) as response:
        events = sent_events(response)
        next(events)
        move_a_unit(own_server, game)
        game.get("/audit")
        assert list(events) == []


def test_a_commit_that_fails_half_way_leaves_nothing_and_can_be_retried(own_server):
    game, body = duel(own_server), {"action": STRIKE, "narration": "Thwack"}
    before = game.lines()
    own_server.sql("ALTER TABLE openings RENAME TO mislaid")
    try:
        refused(game.post("/actions", "a1", body, "key"), 503, "store-unavailable")
    finally:
        own_server.sql("ALTER TABLE mislaid RENAME TO openings")
    assert (game.lines(), game.view()["seq"]) == (before, 4)
    assert succeeded(game.post("/actions", "a1", body, "key"))["seq"] == 5


def opening(log):
    return [Append(log, Label("game", "key", False), 0, [log.encode()], [], "", [], {})]


def test_a_group_waits_for_a_locked_database_only_once(tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as other,
        closing(sqlite3.connect(tmp_path / "db", 0, isolation_level=None)) as db,
    ):
        other.execute("BEGIN IMMEDIATE")
        statements = []
        db.set_trace_callback(statements.append)
        ends = commit_group(db, [Write(opening(log), None) for log in ("one", "two")])
    assert [type(end) for end in ends] == [sqlite3.OperationalError] * 2
    assert statements == ["BEGIN IMMEDIATE"]


def test_one_writer_waits_for_another_and_then_gives_up(tmp_path):
    first, second = (WriterLock(tmp_path / "db", timeout=0.02) for _ in range(2))
    with closing(first), closing(second):
        with first, pytest.raises(TimeoutError), second:
            pass
        with second, pytest.raises(TimeoutError), first:
            pass


def test_one_member_of_a_group_commit_cannot_fail_the_others(tmp_path):
    async def commit_together():
        store = SqliteStore(tmp_path / "db")
        writes = [store.commit(opening(log), None) for log in ("one", "one", "two")]
        ends = await asyncio.gather(*writes, return_exceptions=True)
        lines = [(await store.read(log)).lines for log in ("one", "two")]
        await store.close()
        return [type(end) for end in ends], lines

    ends, lines = asyncio.run(commit_together())
    assert ends == [type(None), Collision, type(None)]
    assert lines == [[b"one"], [b"two"]]
