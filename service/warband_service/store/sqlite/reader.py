"""Reading one log from SQLite."""

import sqlite3
from typing import Any

from warband_service.store.contract import Label, Stored

# The casts matter where somebody has edited a line with a text editor's tools.
_LINES = "SELECT CAST(line AS BLOB) FROM entries WHERE log = ? AND seq >= ? ORDER BY seq"
_OPENINGS = "SELECT CAST(line AS BLOB) FROM openings WHERE log = ? AND seq >= ? AND NOT erased"
FIRST_LINES = """
    SELECT id, substr(CAST(line AS BLOB), 1, max(0, instr(CAST(line AS BLOB), ?) - 1))
    FROM logs CROSS JOIN entries ON log = id AND seq = 0
    WHERE kind = ? AND id > ? AND NOT imported ORDER BY id LIMIT ?
"""


def read_log(db: sqlite3.Connection, log: str, first: int) -> Stored | None:
    """Read a log from entry `first` on, within the caller's transaction."""

    def column(query: str, *values: object) -> list[Any]:
        return [row[0] for row in db.execute(query, (log, *values))]

    query = "SELECT kind, key, imported, checkpoint FROM logs WHERE id = ?"
    if (head := db.execute(query, (log,)).fetchone()) is None:
        return None
    return Stored(
        Label(head[0], head[1], bool(head[2])),
        head[3],
        column(_LINES, first),
        column(_OPENINGS, first),
        column("SELECT digest FROM openings WHERE log = ? AND erased"),
        dict(db.execute("SELECT holder, hash FROM tokens WHERE log = ?", (log,))),
    )
