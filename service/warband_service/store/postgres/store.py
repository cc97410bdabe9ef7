"""The store for several nodes. They hold no state of their own, and share the key."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from typing import Any

import asyncpg

from warband_service.store.contract import (
    PROBE_BYTES,
    Append,
    Collision,
    Diverged,
    Label,
    NotEmpty,
    Retry,
    Stored,
    StoreUnavailable,
    as_append,
)
from warband_service.store.postgres.groups import Groups
from warband_service.store.postgres.schema import check_version, migrate

TIMEOUT_SECONDS = 5.0
_CHANNEL = "warband"
# Not as start-up parameters, which PgBouncer refuses.
_SETTINGS = "SET synchronous_commit = on; SET default_transaction_isolation = 'read committed'"
_WATCHER = "warband-node"
_SERVED = """
    SELECT EXISTS (
        SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1
    )
"""

# One statement, so one round trip and one transaction.
_WRITE = f"""
    WITH entry AS (
        INSERT INTO entries SELECT * FROM unnest($1::text[], $2::integer[], $3::bytea[])
    ), head AS (
        INSERT INTO logs SELECT id, kind, key, imported, (
            -- NULL, and so refused, if the log is neither new nor still there.
            SELECT size WHERE id <> ALL ($26::text[]) OR EXISTS (SELECT FROM logs WHERE id = new.id)
        ), checkpoint FROM unnest(
            $4::text[], $5::text[], $6::text[], $7::boolean[], $8::integer[], $9::text[]
        ) AS new (id, kind, key, imported, size, checkpoint)
        ON CONFLICT (id) DO UPDATE SET checkpoint = (
            -- NULL, and so refused, if its writer remembers entries that the database has lost.
            SELECT excluded.checkpoint WHERE logs.checkpoint = ANY ($25::text[])
        ), size = (
            -- NULL, and so refused, unless the log is as long as its writer thought.
            SELECT excluded.size FROM unnest($1::text[], $2::integer[]) AS added (log, seq)
            WHERE added.log = logs.id HAVING min(added.seq) = logs.size
        )
    ), opening AS (
        INSERT INTO openings
        SELECT * FROM unnest($10::text[], $11::integer[], $12::text[], $13::bytea[])
    ), erasure AS (
        UPDATE openings SET line = NULL FROM unnest($14::text[], $15::text[]) AS gone (log, digest)
        WHERE openings.log = gone.log AND openings.digest = gone.digest
    ), token AS (
        INSERT INTO tokens SELECT * FROM unnest($16::text[], $17::text[], $18::bytea[])
        ON CONFLICT (log, holder) DO UPDATE SET hash = excluded.hash
    ), retry AS (
        INSERT INTO retries
        SELECT * FROM unnest($19::bytea[], $20::bytea[], $21::text[], $22::integer[])
    ), signer AS (
        INSERT INTO signers SELECT * FROM unnest($23::text[]) ON CONFLICT DO NOTHING
    )
    SELECT pg_notify('{_CHANNEL}', note) FROM unnest($24::text[]) AS note
"""
# A full disk still lets a row be updated in place. This makes a table grow, and takes it back.
_PROBE_SPACE = f"""
    DO $$ BEGIN
        INSERT INTO entries SELECT '', -n, decode(repeat(md5(random()::text), 64), 'hex')
        FROM generate_series(1, {PROBE_BYTES // 1024}) AS n;
        RAISE no_data_found;
    EXCEPTION WHEN no_data_found THEN END $$
"""
# One statement, so one snapshot.
_READ = """
    SELECT kind, key, imported, checkpoint,
        ARRAY(SELECT line FROM entries WHERE log = $1 AND seq >= $2 ORDER BY seq),
        ARRAY(SELECT line FROM openings WHERE log = $1 AND seq >= $2 AND line IS NOT NULL),
        ARRAY(SELECT digest FROM openings WHERE log = $1 AND line IS NULL),
        ARRAY(SELECT holder FROM tokens WHERE log = $1 ORDER BY holder),
        ARRAY(SELECT hash FROM tokens WHERE log = $1 ORDER BY holder)
    FROM logs WHERE id = $1
"""


@contextlib.contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except (asyncpg.IntegrityConstraintViolationError, asyncpg.DeadlockDetectedError) as error:
        # The size's column comes first, so a writer that is merely behind collides.
        if error.as_dict().get("column_name") == "checkpoint":
            raise Diverged from None
        raise Collision from None
    except asyncpg.PostgresError as error:
        raise StoreUnavailable(f"PostgreSQL says: {error.args[0]}") from error
    except (asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        # Not the error's own words, which may hold the URL and its password.
        raise StoreUnavailable(f"PostgreSQL cannot be reached ({type(error).__name__})") from error


class PostgresStore:
    """A `Store` in PostgreSQL, which several nodes may share."""

    def __init__(self, url: str, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._url = url
        self._pool = pool
        self._node = secrets.token_hex(8)
        self._failing = False
        self._groups = Groups(self._write)

    @classmethod
    async def open(cls, url: str, create: bool, alone: bool) -> "PostgresStore":
        async def skip_reset(_: object) -> None:
            """A connection keeps its settings, and is given no other state."""

        with _as_unavailable():
            try:
                connection = await asyncpg.connect(url, timeout=TIMEOUT_SECONDS)
            except (ValueError, OverflowError, IndexError):
                form = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
                raise StoreUnavailable(f"the database's URL does not read {form}") from None
            try:
                if alone and await connection.fetchval(_SERVED, _WATCHER):
                    raise StoreUnavailable("a Warband is serving that database: stop every node")
                await migrate(connection, create)
            finally:
                await connection.close()
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=16,
                timeout=TIMEOUT_SECONDS,
                command_timeout=4 * TIMEOUT_SECONDS,
                server_settings={"application_name": "warband"},
                init=lambda connection: connection.execute(_SETTINGS, timeout=TIMEOUT_SECONDS),
                reset=skip_reset,
            )
        return cls(url, pool)

    async def _fetch(
        self, query: str, *values: object, seconds: float | None = None
    ) -> list[asyncpg.Record]:
        with _as_unavailable():
            async with self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection:
                try:
                    return await connection.fetch(query, *values, timeout=seconds)
                except TimeoutError:
                    connection.terminate()  # Or the pool would wait again, for it to be cancelled.
                    raise

    async def commit(self, appends: Sequence[Append], retry: Retry | None) -> None:
        if len(appends) == 1 and appends[0].first:
            await self._groups.commit(appends[0], retry)
        else:
            await self._write(appends, [retry] if retry else [])

    async def _write(self, appends: Sequence[Append], retries: Sequence[Retry]) -> None:
        old = [append for append in appends if append.first]
        # A tournament's tokens are also its games', whose streams must end with them.
        changed = ["" if a.tokens and a.label.kind != "game" else a.log for a in old]
        notes = [f"{self._node} {log}" for log in changed]
        columns = _columns(appends, retries)
        try:
            await self._fetch(
                _WRITE, *columns, notes, [a.follows for a in old], [a.log for a in old]
            )
        except StoreUnavailable:
            self._failing = True
            raise

    async def read(self, log: str, first: int = 0) -> Stored | None:
        return next(map(_stored, await self._fetch(_READ, log, first)), None)

    async def size(self, log: str) -> int | None:
        rows = await self._fetch(
            "SELECT size FROM logs WHERE id = $1", log, seconds=TIMEOUT_SECONDS
        )
        return rows[0][0] if rows else None

    async def recall(self, key: bytes) -> Retry | None:
        rows = await self._fetch("SELECT key, request, log, seq FROM retries WHERE key = $1", key)
        return Retry(*rows[0]) if rows else None

    async def first_lines(
        self, kind: str, after: str, most: int, until: bytes
    ) -> list[tuple[str, bytes]]:
        query = """
            SELECT id, substring(line FOR greatest(0, position($1::bytea IN line) - 1))
            FROM logs JOIN entries ON log = id AND seq = 0
            WHERE kind = $2 AND id > $3 AND NOT imported ORDER BY id LIMIT $4
        """
        return [(log, line) for log, line in await self._fetch(query, until, kind, after, most)]

    async def signers(self) -> set[str]:
        return {key for (key,) in await self._fetch("SELECT key FROM signers")}

    async def probe(self) -> None:
        touch = "UPDATE warband_schema SET version = version RETURNING version"
        # Another node may have been upgraded.
        check_version(max(row[0] for row in await self._fetch(touch, seconds=TIMEOUT_SECONDS)))
        if self._failing:
            await self._fetch(_PROBE_SPACE, seconds=TIMEOUT_SECONDS)
            self._failing = False

    async def dump(self) -> AsyncGenerator[Append | Retry]:
        with _as_unavailable():
            async with (
                self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection,
                connection.transaction(isolation="repeatable_read", readonly=True),
            ):
                async for (log,) in connection.cursor("SELECT id FROM logs"):
                    yield as_append(log, _stored((await connection.fetch(_READ, log, 0))[0]))
                async for row in connection.cursor("SELECT key, request, log, seq FROM retries"):
                    yield Retry(*row)

    async def fill(self, items: AsyncIterator[Append | Retry]) -> None:
        with _as_unavailable():
            async with (
                self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection,
                connection.transaction(),
            ):
                await connection.execute("LOCK TABLE logs")
                if await connection.fetchval("SELECT EXISTS (SELECT FROM logs)"):
                    raise NotEmpty
                retries: list[Retry] = []
                async for item in items:
                    if isinstance(item, Retry):
                        retries.append(item)
                    if isinstance(item, Append) or len(retries) >= 1000:
                        appends = [item] if isinstance(item, Append) else []
                        await connection.execute(_WRITE, *_columns(appends, retries), [], [], [])
                        retries = []
                await connection.execute(_WRITE, *_columns([], retries), [], [], [])

    async def watch(self, changed: Callable[[str | None], None]) -> None:
        """Tell `changed` of other nodes' writes. NOTIFY only wakes it: the table is the truth."""

        def notified(_connection: object, _process: int, _channel: str, note: object) -> None:
            node, _, log = str(note).partition(" ")
            if node != self._node:
                changed(log or None)

        while True:
            with contextlib.suppress(StoreUnavailable), _as_unavailable():
                connection = await asyncpg.connect(
                    self._url,
                    timeout=TIMEOUT_SECONDS,
                    server_settings={"application_name": _WATCHER},
                )
                try:
                    await connection.add_listener(_CHANNEL, notified)
                    changed(None)  # For whatever was written while nobody listened.
                    while True:
                        await asyncio.sleep(1)
                        await connection.execute("SELECT", timeout=TIMEOUT_SECONDS)
                finally:
                    connection.terminate()
            await asyncio.sleep(0.5)

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._pool.close(), 0.5)
        self._pool.terminate()


def _stored(row: asyncpg.Record) -> Stored:
    kind, key, imported, checkpoint, lines, openings, erased, holders, hashes = row
    tokens = dict(zip(holders, hashes, strict=True))
    return Stored(Label(kind, key, imported), checkpoint, lines, openings, erased, tokens)


def _columns(appends: Sequence[Append], retries: Sequence[Retry]) -> Iterator[Sequence[Any]]:
    """The arrays of `_WRITE`. Every node takes rows in one order, a tournament's first."""
    appends = sorted(appends, key=lambda append: (append.label.kind == "game", append.log))
    tables: list[tuple[int, Sequence[Sequence[Any]]]] = [
        (3, [(a.log, seq, line) for a in appends for seq, line in enumerate(a.lines, a.first)]),
        (6, [(a.log, *a.label, a.first + len(a.lines), a.checkpoint) for a in appends]),
        (4, [(a.log, o.seq, o.digest, o.line) for a in appends for o in a.openings]),
        (2, [(a.log, digest) for a in appends for digest in a.erases]),
        (3, [(a.log, *token) for a in appends for token in a.tokens.items()]),
        (4, retries),
        (1, [*{(a.label.key,) for a in appends if not a.first and not a.label.imported}]),
    ]
    for width, rows in tables:
        yield from zip(*rows, strict=True) if rows else [()] * width
