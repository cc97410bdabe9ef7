"""Either store, as somebody with the database in their hands sees it."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    """A test may restart it, and leaves it running."""
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def new_database(request):
    """Gives what `--database` should be for an empty store of each kind."""
    if request.param == "sqlite":
        return lambda: None
    return request.getfixturevalue("postgres").new_database


def sql(data, database, statement, triggers=True):
    """Gives the rows. Without `triggers`, it goes behind their back."""
    if database:
        role = "origin" if triggers else "replica"
        rows = Postgres.sql(f"{database}?session_replication_role={role}", statement)
        return list(map(tuple, rows))
    with closing(sqlite3.connect(data / "warband.sqlite3")) as db, db:
        db.execute("BEGIN IMMEDIATE")
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
        dropped = [] if triggers else db.execute(query).fetchall()
        for name, _ in dropped:
            db.execute(f"DROP TRIGGER {name}")
        rows = db.execute(statement).fetchall()
        for _, definition in dropped:
            db.execute(definition)
        return rows


def edit_entry(server, log, seq, old, new):
    where = f"WHERE log = '{log}' AND seq = {seq}"
    [(line,)] = sql(server.data, server.database, f"SELECT line FROM entries {where}")
    assert old in line
    spelt = line.replace(old, new).hex()
    value = f"'\\x{spelt}'" if server.database else f"x'{spelt}'"
    sql(server.data, server.database, f"UPDATE entries SET line = {value} {where}", triggers=False)
