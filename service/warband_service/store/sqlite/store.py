"""The default store: one SQLite file in WAL mode, synced at every commit."""

import asyncio
import contextlib
import os
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from warband_service.store.contract import (
    PROBE_BYTES,
    Append,
    Collision,
    NotEmpty,
    Retry,
    Stored,
    StoreUnavailable,
    as_append,
)
from warband_service.store.sqlite.reader import FIRST_LINES, read_log
from warband_service.store.sqlite.schema import migrate, refuse_newer
from warband_service.store.sqlite.writer import Write, commit_group, empty_wal, insert
from warband_service.store.sqlite.writer_lock import WriterLock

T = TypeVar("T")

BUSY_TIMEOUT_SECONDS = 5.0
_POLL_SECONDS = 0.2
# How long every write is held up for a reader to leave the WAL: at an erasure, and at each retry.
_ERASE_WAIT_SECONDS, _RETRY_WAIT_SECONDS = 0.5, 0.02


@contextlib.contextmanager
def _as_unavailable(where: str = "") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreUnavailable(f"{where}{error}") from error


class SqliteStore:
    """A `Store` in one file, with a thread that writes and a thread that reads whole logs."""

    def __init__(self, file: Path) -> None:
        self._file = file
        with _as_unavailable(f"{file}: "):
            self._writer_lock = WriterLock(file, BUSY_TIMEOUT_SECONDS)
        with _as_unavailable(f"{file}: "), self._writer_lock:
            if not file.exists():
                os.close(os.open(file, os.O_CREAT, 0o600))  # It holds face-down cards.
            refuse_newer(file)
            self._write_db = _connect(file)
            migrate(self._write_db)
            # An erased name is on the disk until the WAL is emptied, and a crash may come between.
            self._wal_may_hold_erased = not empty_wal(self._write_db, _RETRY_WAIT_SECONDS)
            self._read_db = _connect(file)
            self._lookup_db = _connect(file)
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._reader = ThreadPoolExecutor(1, "sqlite-reader")
        self._waiting: list[tuple[Write, asyncio.Future[Exception | None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._failing = False

    async def commit(self, appends: Sequence[Append], retry: Retry | None) -> None:
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((Write(appends, retry), done))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        if error := await done:
            self._failing |= not isinstance(error, Collision)
            if isinstance(error, Collision | StoreUnavailable):
                raise error
            raise StoreUnavailable(str(error)) from error

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                errors = await _in_thread(self._writer, self._commit, [write for write, _ in group])
            except Exception as error:
                errors = [error] * len(group)
            for (_, done), failure in zip(group, errors, strict=True):
                if not done.cancelled():
                    done.set_result(failure)
        self._flushing = None

    def _commit(self, group: Sequence[Write]) -> list[Exception | None]:
        with self._writer_lock:
            errors = commit_group(self._write_db, group)
            if any(append.erases for write in group for append in write.appends):
                self._wal_may_hold_erased = not empty_wal(self._write_db, _ERASE_WAIT_SECONDS)
            return errors

    def _finish_erasing(self) -> None:
        with self._writer_lock:
            self._wal_may_hold_erased = not empty_wal(self._write_db, _RETRY_WAIT_SECONDS)

    async def read(self, log: str, first: int = 0) -> Stored | None:
        return await _in_thread(self._reader, self._read, log, first)

    def _read(self, log: str, first: int) -> Stored | None:
        with self._read_db as db:
            db.execute("BEGIN")
            return read_log(db, log, first)

    async def dump(self) -> AsyncGenerator[Append | Retry]:
        # Only commands dump and fill a store, and they have nothing else for their loop to do.
        with _as_unavailable(), contextlib.closing(_connect(self._file)) as db:
            db.execute("BEGIN")
            for (log,) in db.execute("SELECT id FROM logs"):
                if stored := read_log(db, log, 0):
                    yield as_append(log, stored)
            for row in db.execute("SELECT key, request, log, seq FROM retries"):
                yield Retry(*row)

    async def fill(self, items: AsyncIterator[Append | Retry]) -> None:
        with _as_unavailable(), self._writer_lock, self._write_db as db:
            db.execute("BEGIN IMMEDIATE")
            if db.execute("SELECT 1 FROM logs LIMIT 1").fetchone():
                raise NotEmpty
            async for item in items:
                insert(db, [item])

    async def probe(self) -> None:
        def write() -> None:
            with self._writer_lock:
                (version,) = self._write_db.execute("PRAGMA user_version").fetchone()
                self._write_db.execute(f"PRAGMA user_version = {version}")
                if self._failing:  # On a full disk, the WAL may still have room for one page.
                    with self._write_db as db:
                        db.execute("BEGIN IMMEDIATE")
                        db.execute(f"CREATE TABLE probe AS SELECT randomblob({PROBE_BYTES})")
                        db.execute("DROP TABLE probe")
                    self._failing = False

        await _in_thread(self._writer, write)

    async def size(self, log: str) -> int | None:
        rows = self._look_up("SELECT size FROM logs WHERE id = ?", log)
        return rows[0][0] if rows else None

    async def recall(self, key: bytes) -> Retry | None:
        rows = self._look_up("SELECT key, request, log, seq FROM retries WHERE key = ?", key)
        return Retry(*rows[0]) if rows else None

    async def first_lines(
        self, kind: str, after: str, most: int, until: bytes
    ) -> list[tuple[str, bytes]]:
        def read() -> list[tuple[str, bytes]]:
            return self._read_db.execute(FIRST_LINES, (until, kind, after, most)).fetchall()

        return await _in_thread(self._reader, read)

    async def signers(self) -> set[str]:
        return {key for (key,) in self._look_up("SELECT key FROM signers")}

    def _look_up(self, query: str, *values: object) -> list[Any]:
        # On the event loop: a look-up by key never waits for a WAL's writer, and takes less time
        # than a hop to a thread would.
        with _as_unavailable():
            return self._lookup_db.execute(query, values).fetchall()

    async def watch(self, changed: Callable[[str | None], None]) -> None:
        def version() -> object:
            # This changes only when another connection has written.
            return self._write_db.execute("PRAGMA data_version").fetchone()

        seen = None
        while True:
            with contextlib.suppress(StoreUnavailable):
                if seen != (seen := await _in_thread(self._writer, version)):
                    changed(None)
                if self._wal_may_hold_erased:
                    await _in_thread(self._writer, self._finish_erasing)
            await asyncio.sleep(_POLL_SECONDS)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._reader.shutdown()
        self._writer.shutdown()
        for connection in (self._lookup_db, self._read_db, self._write_db):
            connection.close()
        self._writer_lock.close()


async def _in_thread(thread: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
    with _as_unavailable():
        return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)


def _connect(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(
        file,
        timeout=BUSY_TIMEOUT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=512,
    )
    # On macOS only fullfsync reaches the disk; elsewhere it does nothing.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    return db
