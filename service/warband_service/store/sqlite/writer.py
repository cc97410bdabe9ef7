"""SQLite's one writing connection. Whatever arrives during a commit shares the next one."""

import sqlite3
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from warband_service.store.contract import Append, Collision, Retry

_MOST_ROWS = 64
_SIGNER = "INSERT OR IGNORE INTO signers VALUES {}"
_TOKEN = "INSERT OR REPLACE INTO tokens VALUES {}"
_UPDATE_HEADS = """
    UPDATE logs SET size = column3, checkpoint = column4
    FROM (VALUES {}) WHERE id = column1 AND size = column2
"""
_ERASE = """
    UPDATE openings SET line = zeroblob(length(line)), erased = 1
    FROM (VALUES {}) WHERE log = column1 AND digest = column2
"""


class Write(NamedTuple):
    """What one caller commits, all or nothing."""

    appends: Sequence[Append]
    retry: Retry | None


def commit_group(db: sqlite3.Connection, group: Sequence[Write]) -> list[Exception | None]:
    """Commit writes together, and give each one's error. One that fails never fails the others."""
    try:
        _commit(db, group)
    except (sqlite3.Error, ValueError, OverflowError) as error:
        # A locked database is nobody's fault, and trying each alone would wait once for each.
        if len(group) > 1 and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            return [commit_group(db, [write])[0] for write in group]
        return [Collision() if isinstance(error, sqlite3.IntegrityError) else error] * len(group)
    return [None] * len(group)


def empty_wal(db: sqlite3.Connection, timeout: float) -> bool:
    """Truncate the WAL. False if a reader holds it past `timeout` seconds, or the disk fails."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {round(timeout * 1000)}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")


def _commit(db: sqlite3.Connection, group: Sequence[Write]) -> None:
    db.execute("BEGIN IMMEDIATE")
    try:
        insert(db, [item for appends, retry in group for item in (*appends, retry) if item])
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def insert(db: sqlite3.Connection, items: Sequence[Append | Retry]) -> None:
    """Insert items, within the caller's transaction.

    One statement a table, however many items: after each, this thread must win the interpreter
    back from the event loop.
    """
    appends = [item for item in items if isinstance(item, Append)]
    new, old = [a for a in appends if not a.first], [a for a in appends if a.first]
    lines = [(a.log, seq, line) for a in appends for seq, line in enumerate(a.lines, a.first)]
    openings = [(a.log, o.seq, o.digest, o.line) for a in appends for o in a.openings]
    moved = [(a.log, a.first, a.first + len(a.lines), a.checkpoint) for a in old]
    for statement, rows in (
        ("INSERT INTO entries VALUES {}", lines),
        (
            "INSERT INTO logs VALUES {}",
            [(a.log, *a.label, len(a.lines), a.checkpoint) for a in new],
        ),
        (_SIGNER, [(a.label.key,) for a in new if not a.label.imported]),
        ("INSERT INTO openings (log, seq, digest, line) VALUES {}", openings),
        (_ERASE, [(a.log, digest) for a in appends for digest in a.erases]),
        (_TOKEN, [(a.log, *token) for a in appends for token in a.tokens.items()]),
        ("INSERT INTO retries VALUES {}", [item for item in items if isinstance(item, Retry)]),
    ):
        _execute(db, statement, rows)
    if _execute(db, _UPDATE_HEADS, moved) != len(moved):
        raise sqlite3.IntegrityError("a log is not as long as its writer thought")


def _execute(db: sqlite3.Connection, statement: str, rows: Sequence[Sequence[object]]) -> int:
    """Run a statement over rows, in batches. Gives how many rows it changed."""
    changed = 0
    for start in range(0, len(rows), _MOST_ROWS):
        some = rows[start : start + _MOST_ROWS]
        places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        changed += db.execute(statement.format(places), [*chain.from_iterable(some)]).rowcount
    return changed
