"""PostgreSQL's tables. Each release's changes are one more migration."""

from asyncpg import Connection

from warband_service.store.contract import NEWER_DATABASE, StoreUnavailable

MIGRATIONS = (
    """
    CREATE TABLE logs (
        id text PRIMARY KEY, kind text NOT NULL, key text NOT NULL, imported boolean NOT NULL,
        size integer NOT NULL, checkpoint text NOT NULL
    ) WITH (fillfactor = 70);
    CREATE TABLE entries (log text, seq integer, line bytea NOT NULL, PRIMARY KEY (log, seq));
    -- An erased opening keeps its row and loses its line, so that other nodes forget it too.
    CREATE TABLE openings (
        log text, seq integer, digest text, line bytea, PRIMARY KEY (log, seq, digest)
    );
    CREATE INDEX erased_openings ON openings (log) WHERE line IS NULL;
    CREATE TABLE tokens (log text, holder text, hash bytea NOT NULL, PRIMARY KEY (log, holder));
    CREATE TABLE retries (
        key bytea PRIMARY KEY, request bytea NOT NULL, log text NOT NULL, seq integer NOT NULL
    );
    CREATE TABLE signers (key text PRIMARY KEY);

    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'entries are append-only'; END $$;
    CREATE TRIGGER entries_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
    """,
    # No table changes, but release 0.1.0 must refuse the store: it calls a format-2 log damaged.
    "SELECT 1;",
)

_MIGRATING = 0x77617262
"""The advisory lock under which nodes that start together migrate once."""


def check_version(version: int) -> None:
    if version > len(MIGRATIONS):
        raise StoreUnavailable(NEWER_DATABASE)


async def migrate(connection: "Connection", create: bool) -> None:
    async with connection.transaction(isolation="read_committed"):
        await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATING, timeout=600)
        if await connection.fetchval("SELECT to_regclass('warband_schema') IS NULL"):
            if not create:
                raise StoreUnavailable("that database holds no Warband store; check --database")
            await connection.execute("CREATE TABLE warband_schema (version integer)")
        version = await connection.fetchval("SELECT max(version) FROM warband_schema") or 0
        check_version(version)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await connection.execute(script, timeout=600)
            await connection.execute("INSERT INTO warband_schema VALUES ($1)", number)
