"""Opening a store that is new, older, newer or in use."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import refused
from tests.support.duel import STRIKE, at_once, duel
from tests.support.process import ServerProcess, warband_process
from tests.support.stores import sql
from warband_service.store.connect import open_store
from warband_service.store.contract import NEWER_DATABASE, Append, Label, StoreUnavailable
from warband_service.store.postgres import schema as postgres_schema
from warband_service.store.sqlite import schema as sqlite_schema

COUNTED = "CREATE TABLE runs (n integer); INSERT INTO runs SELECT count(*) FROM entries;"


def use(data, database, *appends):
    """Gives the lines of the log `one`."""

    async def opened():
        store = await open_store(data, database)
        try:
            await store.commit(appends, None)
            return (stored := await store.read("one")) and stored.lines
        finally:
            await store.close()

    return asyncio.run(opened())


@pytest.fixture
def database(new_database, tmp_path):
    """With one log in it."""
    database = new_database()
    use(tmp_path, database, Append("one", Label("game", "k", False), 0, [b"0"], [], "", [], {}))
    return database


@pytest.fixture
def upgrade(monkeypatch):
    """Become a release with these further migrations."""
    released = {schema: schema.MIGRATIONS for schema in (sqlite_schema, postgres_schema)}

    def to(*scripts):
        for schema, migrations in released.items():
            monkeypatch.setattr(schema, "MIGRATIONS", (*migrations, *scripts))

    return to


def test_nodes_that_start_together_make_and_migrate_the_tables_once(
    tmp_path, new_database, upgrade
):
    database = new_database()
    upgrade(COUNTED)
    assert at_once([lambda: use(tmp_path, database)] * 4) == [None] * 4
    assert sql(tmp_path, database, "SELECT n FROM runs") == [(0,)]


def test_an_older_database_is_migrated_once_and_keeps_its_logs(tmp_path, database, upgrade):
    upgrade(COUNTED, "UPDATE runs SET n = n + 10;")
    assert at_once([lambda: use(tmp_path, database)] * 4) == [[b"0"]] * 4
    assert sql(tmp_path, database, "SELECT n FROM runs") == [(11,)]


def test_the_first_release_refuses_its_database_once_this_one_has_opened_it(
    tmp_path, new_database, monkeypatch
):
    def as_first_release(*appends):
        with monkeypatch.context() as patch:
            for schema in (sqlite_schema, postgres_schema):
                patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
            return use(tmp_path, database, *appends)

    database = new_database()
    as_first_release(Append("one", Label("game", "k", False), 0, [b"0"], [], "", [], {}))
    assert use(tmp_path, database) == [b"0"]
    with pytest.raises(StoreUnavailable, match=NEWER_DATABASE):
        as_first_release()


def test_a_migration_that_fails_leaves_the_older_release_its_database(tmp_path, database, upgrade):
    upgrade(f"{COUNTED} SELECT * FROM missing;")
    with pytest.raises(StoreUnavailable, match="missing"):
        use(tmp_path, database)
    upgrade()
    assert use(tmp_path, database) == [b"0"]
    upgrade(COUNTED)
    assert use(tmp_path, database) == [b"0"]


@pytest.mark.process
def test_a_newer_database_is_refused_untouched(tmp_path, database, upgrade):
    def state():
        if database:
            return sql(tmp_path, database, "SELECT xmin::text, * FROM warband_schema")
        return {file.name: file.read_bytes() for file in tmp_path.glob("*") if file.stat().st_size}

    upgrade(COUNTED)
    use(tmp_path, database)
    before = state()
    done = warband_process(
        "serve", "--port", 0, "--data", tmp_path, *["--database", database] * bool(database)
    )
    assert done.returncode == 2
    assert NEWER_DATABASE in done.stderr
    assert state() == before


def test_what_a_newer_release_left_in_its_wal_is_untouched_too(tmp_path):
    use(tmp_path / "live", None)
    with closing(sqlite3.connect(tmp_path / "live" / "warband.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
        crashed = shutil.copytree(tmp_path / "live", tmp_path / "crashed")
    files = [crashed / "warband.sqlite3", crashed / "warband.sqlite3-wal"]
    before = [file.read_bytes() for file in files]
    with pytest.raises(StoreUnavailable, match=NEWER_DATABASE):
        use(crashed, None)
    assert [file.read_bytes() for file in files] == before


def test_a_node_is_not_ready_once_another_has_been_upgraded(tmp_path, postgres, upgrade):
    with ServerProcess(tmp_path, database=postgres.new_database()) as node:
        assert node.http.get("/readyz").is_success
        upgrade(COUNTED)
        use(tmp_path, node.database)
        assert NEWER_DATABASE in refused(node.http.get("/readyz"), 503)["detail"]


def test_a_second_service_on_one_sqlite_folder_is_refused(server_process):
    game = duel(server_process)
    done = warband_process("serve", "--port", 0, *server_process.store)
    assert (done.returncode, done.stdout) == (2, "")
    assert str(server_process.data) in done.stderr
    game.act("a1", STRIKE)


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("mysql://warband:hunter2@127.0.0.1:{port}/x", "postgresql://"),
        ("postgresql://warband:hunter2@127.0.0.1:port/x", "does not read"),
        ("postgresql://warband:hunter2@127.0.0.1:{port}/x?sslmode=perhaps", "does not read"),
        ("postgresql://warband:hunter2@127.0.0.1:{port}/typo", "typo"),
        ("postgresql://warband:hunter2@127.0.0.1:{port}/postgres", "--database"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(tmp_path, postgres, url, said):
    with pytest.raises(StoreUnavailable, match=said) as raised:
        asyncio.run(open_store(tmp_path, url.format(port=postgres.port), create=False))
    assert "hunter2" not in str(raised.value)
