"""SQLite's one writing connection. Whatever arrives during a commit shares the next one."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from warband_service.store.contract import Append, Collision, Retry


class Write(NamedTuple):
    appends: Sequence[Append]
    retry: Retry | None


def commit_group(db: sqlite3.Connection, group: Sequence[Write]) -> list[Exception | None]:
    """How each write ended. One that fails never fails the others."""
    try:
        _commit(db, group)
    except (sqlite3.Error, ValueError, OverflowError) as error:
        # A locked database is nobody's fault, and trying each alone would wait once for each.
        if len(group) > 1 and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            return [commit_group(db, [write])[0] for write in group]
        return [Collision() if isinstance(error, sqlite3.IntegrityError) else error] * len(group)
    return [None] * len(group)


def empty_wal(db: sqlite3.Connection, patience: float) -> bool:
    """False if a reader still holds it after `patience` seconds, or if the disk fails."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")


def _commit(db: sqlite3.Connection, group: Sequence[Write]) -> None:
    db.execute("BEGIN IMMEDIATE")
    try:
        for appends, retry in group:
            insert(db, [*appends, retry] if retry else appends)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def insert(db: sqlite3.Connection, items: Sequence[Append | Retry]) -> None:
    """Within the caller's transaction."""
    for item in items:
        if isinstance(item, Retry):
            db.execute("INSERT INTO retries VALUES (?, ?, ?, ?)", item)
        else:
            _append(db, item)


def _append(db: sqlite3.Connection, append: Append) -> None:
    log, size = append.log, append.first + len(append.lines)
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?)",
        [(log, seq, line) for seq, line in enumerate(append.lines, append.first)],
    )
    if append.first:
        row = (size, append.checkpoint, log)
        db.execute("UPDATE logs SET size = ?, checkpoint = ? WHERE id = ?", row)
    else:
        new = (log, *append.label, size, append.checkpoint)
        db.execute("INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?)", new)
        if not append.label.imported:
            db.execute("INSERT OR IGNORE INTO signers VALUES (?)", (append.label.key,))
    for opening in append.openings:
        db.execute(
            "INSERT INTO openings (log, seq, digest, line) VALUES (?, ?, ?, ?)",
            (log, opening.seq, opening.digest, opening.line),
        )
    for digest in append.erases:
        db.execute(
            "UPDATE openings SET line = zeroblob(length(line)), erased = 1"
            " WHERE log = ? AND digest = ?",
            (log, digest),
        )
    for holder, hashed in append.tokens.items():
        db.execute("INSERT OR REPLACE INTO tokens VALUES (?, ?, ?)", (log, holder, hashed))
