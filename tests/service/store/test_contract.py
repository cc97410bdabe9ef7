"""What both stores must do."""

import asyncio
import sqlite3

import asyncpg
import pytest

from tests.support.postgres import Postgres
from tests.support.stores import sql
from warband_core.log.sealing import Sealer
from warband_service.store.connect import open_store
from warband_service.store.contract import (
    Append,
    Collision,
    Label,
    NotEmpty,
    Retry,
    StoreUnavailable,
)

GAME = Label("game", "key", imported=False)
RETRY = Retry(b"key", b"request", "one", 1)


def append(log, first=0, line=None, label=GAME, openings=(), erases=(), tokens=None):
    lines = [line or f"{log} {first}".encode()]
    signed, before = f"{log} — {first + 1}", f"{log} — {first}"
    return Append(log, label, first, lines, openings, signed, erases, tokens or {}, before)


def sealed(seq, text):
    sealer = Sealer("one", seq, lambda size: bytes(size))
    sealer.seal_text("reason", text)
    return sealer.openings[0]


@pytest.fixture
def database(new_database):
    return new_database()


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def opened(run):
    stores = []

    def open_one(data, database):
        stores.append(run(open_store(data, database)))
        return stores[-1]

    yield open_one
    for store in stores:
        run(store.close())


@pytest.fixture
def store(opened, run, tmp_path, database):
    """It holds entry 0 of the log `one`."""
    store = opened(tmp_path, database)
    run(store.commit([append("one", tokens={"a1": b"old", "b1": b"kept"})], None))
    return store


async def dumped(store):
    return sorted([item async for item in store.dump()], key=repr)


async def together(calls):
    return [type(end) for end in await asyncio.gather(*calls, return_exceptions=True)]


def test_a_log_reads_back_byte_for_byte_from_any_entry(store, run):
    opening, line = sealed(1, "Zoë"), bytes(range(256))
    run(store.commit([append("one", 1, line, openings=[opening], tokens={"a1": b"new"})], RETRY))
    tokens = {"a1": b"new", "b1": b"kept"}
    whole = (GAME, "one — 2", [b"one 0", line], [opening.line], [], tokens)
    assert run(store.read("one")) == whole
    assert run(store.read("one", 1))[2:4] == ([line], [opening.line])
    assert run(store.read("one", 2))[2:4] == ([], [])
    assert (run(store.size("one")), run(store.recall(b"key"))) == (2, RETRY)
    assert [run(store.read("no")), run(store.size("no")), run(store.recall(b"no"))] == [None] * 3


def test_only_the_hosts_own_keys_are_signers(store, run):
    run(store.commit([append("two", label=Label("game", "other", imported=True))], None))
    assert run(store.signers()) == {"key"}


def test_triggers_refuse_changes_to_entries(store, run, tmp_path, database):
    statements = ["UPDATE entries SET seq = 7", "DELETE FROM entries"]
    statements.append("INSERT INTO entries VALUES ('one', 0, '') ON CONFLICT (log, seq)")
    statements[-1] += " DO UPDATE SET line = excluded.line"
    statements.append(
        "TRUNCATE entries" if database else "REPLACE INTO entries VALUES ('one',0,'')"
    )
    for statement in statements:
        with pytest.raises((sqlite3.Error, asyncpg.PostgresError), match="append-only"):
            sql(tmp_path, database, statement)
    assert run(store.read("one")).lines == [b"one 0"]


@pytest.mark.parametrize(
    ("loser", "retry"),
    [
        (append("one", 0, b"again"), None),
        (append("one", 1, b"late"), None),
        (append("one", 3, b"after a gap"), None),
        (append("lost", 1, b"in a log that is gone"), None),
        (append("one", 2), RETRY._replace(seq=2)),
    ],
    ids=["id", "position", "gap", "no log", "idempotency key"],
)
def test_a_collision_leaves_nothing_in_any_log(store, run, loser, retry):
    run(store.commit([append("one", 1), append("two")], RETRY))
    before = run(dumped(store))
    others = [append("new"), append("two", 1, openings=[sealed(1, "x")], tokens={"a1": b"x"})]
    with pytest.raises(Collision):
        run(store.commit([*others, loser], retry or Retry(b"other", b"", "two", 1)))
    assert run(dumped(store)) == before
    run(store.commit(others, None))


def test_one_of_many_writers_wins_a_position_and_fails_no_other_log(
    store, opened, run, tmp_path, database
):
    stores = [store, opened(tmp_path, database)]
    rivals = [stores[n % 2].commit([append("one", 1, b"%d" % n)], None) for n in range(8)]
    others = [store.commit([append(f"log {n}")], None) for n in range(8)]
    ends = run(together([*rivals, *others]))
    assert (ends[:8].count(Collision), ends[8:]) == (7, [type(None)] * 8)
    assert run(store.read("one", 1)).lines == [b"%d" % ends.index(type(None))]


def test_moves_that_come_together_share_a_transaction_and_a_stale_one_fails_alone(
    store, run, database
):
    logs = [f"log {n}" for n in range(8)]
    run(together([store.commit([append(log)], None) for log in logs]))
    run(together([store.commit([append(log, 1)], None) for log in logs]))
    if database:
        query = "SELECT count(DISTINCT xmin::text) FROM entries WHERE seq = 1"
        assert Postgres.sql(database, query)[0][0] == 1
    moves = [append(logs[0], 1), *(append(log, 2) for log in logs[1:])]
    retries = [Retry(move.log.encode(), b"request", move.log, move.first) for move in moves]
    ends = run(together([store.commit([m], r) for m, r in zip(moves, retries, strict=True)]))
    assert ends == [Collision, *[type(None)] * 7]
    assert [run(store.size(log)) for log in logs] == [2, *[3] * 7]
    assert [run(store.recall(retry.key)) for retry in retries] == [None, *retries[1:]]


def test_a_write_that_cannot_be_stored_fails_no_other_of_its_group(store, run):
    writes = [append("two"), append("\ud800", line=b"not Unicode"), append("three")]
    ends = run(together([store.commit([write], None) for write in writes]))
    assert ends == [type(None), StoreUnavailable, type(None)]
    assert [run(store.size(log)) for log in ("two", "three")] == [1, 1]
    run(store.probe())


def test_an_erased_opening_is_gone_and_every_reader_is_told(store, run, tmp_path, database):
    name, other = sealed(1, "Annabel"), sealed(1, "Bo")
    run(store.commit([append("one", 1, openings=[name, other])], None))
    run(store.commit([append("one", 2, erases=[name.digest])], None))
    assert run(store.read("one")).openings == [other.line]
    assert run(store.read("one", 3)).erased == [name.digest]
    assert "Annabel" not in repr(
        [run(dumped(store)), sql(tmp_path, database, "SELECT * FROM openings")]
    )


def test_a_dump_fills_only_an_empty_store_all_or_nothing(
    store, opened, run, tmp_path, new_database
):
    run(store.commit([append("one", 1, openings=[sealed(1, "x")]), append("two")], RETRY))
    target = opened(tmp_path / "target", new_database())

    async def broken_off():
        for item in await dumped(store):
            yield item
        raise KeyError

    with pytest.raises(KeyError):
        run(target.fill(broken_off()))
    assert (run(dumped(target)), run(target.signers())) == ([], set())
    run(target.fill(store.dump()))
    with pytest.raises(NotEmpty):
        run(target.fill(store.dump()))
    assert len(run(dumped(target))) == 3
    assert run(dumped(target)) == run(dumped(store))
    run(target.commit([append("one", 2)], None))


def test_a_dump_is_of_one_moment(store, run):
    async def while_writing():
        await store.commit([append("two")], None)
        dump = store.dump()
        first = await anext(dump)
        await store.commit([append("one", 1), append("two", 1), append("three")], RETRY)
        return [first, *[item async for item in dump]]

    assert sorted(item.lines for item in run(while_writing())) == [[b"one 0"], [b"two 0"]]


def test_a_watcher_hears_of_another_writer(store, opened, run, tmp_path, database):
    other = opened(tmp_path, database)

    async def heard():
        news = asyncio.Queue()
        watching = asyncio.create_task(store.watch(news.put_nowait))
        async with asyncio.timeout(20):
            await news.get()  # It has begun.
            await other.commit([append("one", 1)], None)
            log = await news.get()
        watching.cancel()
        return log

    assert run(heard()) == ("one" if database else None)


def test_first_lines_come_a_page_at_a_time_and_cut_short(store, run):
    others = [append("aa", label=GAME._replace(imported=True))]
    others += [append("ab", label=GAME._replace(kind="tournament"))]
    games = [append(log, line=f"{log} é|rest".encode()) for log in ("b", "a")]
    run(store.commit([*others, *games, append("c")], None))
    assert run(store.first_lines("game", "", 1, b"|")) == [("a", "a é".encode())]
    rest = run(store.first_lines("game", "a", 2, b"|"))
    assert rest == [("b", "b é".encode()), ("c", b"")]
