"""SQLite's tables. Each release's changes are one more migration."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

from warband_service.store.contract import NEWER_DATABASE, StoreUnavailable

MIGRATIONS = (
    """
    CREATE TABLE logs (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, key TEXT NOT NULL, imported INTEGER NOT NULL,
        size INTEGER NOT NULL, checkpoint TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE entries (
        log TEXT NOT NULL, seq INTEGER NOT NULL, line BLOB NOT NULL, PRIMARY KEY (log, seq)
    );
    -- Rows are only added at the end, and erased by overwriting them in place, so SQLite never
    -- moves one and leaves a stale copy of a name behind.
    CREATE TABLE openings (
        log TEXT NOT NULL, seq INTEGER NOT NULL, digest TEXT NOT NULL, line BLOB NOT NULL,
        erased INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX openings_by_log ON openings (log, seq);
    CREATE INDEX erased_openings ON openings (log) WHERE erased;
    CREATE TABLE tokens (
        log TEXT NOT NULL, holder TEXT NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (log, holder)
    ) WITHOUT ROWID;
    CREATE TABLE retries (
        key BLOB PRIMARY KEY, request BLOB NOT NULL, log TEXT NOT NULL, seq INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE signers (key TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TRIGGER entries_are_not_updated BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END;
    CREATE TRIGGER entries_are_not_deleted BEFORE DELETE ON entries
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END;
    -- INSERT OR REPLACE gets past the other two.
    CREATE TRIGGER entries_are_not_replaced BEFORE INSERT ON entries
    WHEN EXISTS (SELECT 1 FROM entries WHERE log = NEW.log AND seq = NEW.seq)
        OR EXISTS (SELECT 1 FROM entries WHERE rowid = NEW.rowid)
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END;
    """,
    # No table changes, but release 0.1.0 must refuse the store: it calls a format-2 log damaged.
    "SELECT 1;",
)


def uri_of(file: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the URI's host, and SQLite refuses one."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def refuse_newer(file: Path) -> None:
    # Closing a connection that may write folds a crash's WAL into the file; one that may not
    # leaves an empty WAL where there was none.
    mode = "ro" if Path(f"{file.resolve()}-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{uri_of(file.resolve())}?mode={mode}", uri=True)) as db:
        if db.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise StoreUnavailable(NEWER_DATABASE)


def migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        with connection:  # It commits, or rolls back.
            connection.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number};")
