"""Every route with every kind of token. Those who may must succeed; the rest change nothing."""

import pytest

from tests.service.limits.route_table import (
    AT_TABLE,
    EVENT,
    EVENT_ROWS,
    GAME,
    GAME_ROWS,
    HOST_ROWS,
    KINDS,
    PLAYERS,
    READERS,
    STAFF,
    TEAM_ROWS,
    new_event,
    new_game,
    new_table,
    new_teams,
    ready,
)
from tests.support.client import bearer
from warband_service.app import create_litestar
from warband_service.web.openapi import operations


def try_every_token(host, make, method, path, row, known):
    """`known` are the tokens that mean something here: they get 403, and the others 401."""
    got, log = {}, None
    for kind in sorted(KINDS, key=lambda kind: (kind in row.allowed, kind)):
        if log is None:
            log = make(host, **row.terms)
            url, seq = path.format_map(ready(log, row)), log.view()["seq"]
        body = {"content": row.body(log)} if callable(row.body) else {"json": row.body}
        headers = bearer((host.tokens | log.tokens)[kind])
        with host.http.stream(method, url, headers=headers, **body) as response:
            got[kind] = "let in" if response.is_success else response.status_code
            if not path.endswith("/stream"):
                response.read()
        if not response.is_success:
            assert log.view()["seq"] == seq
        elif method != "GET":
            log = None
    refusals = {kind: 403 if kind in known else 401 for kind in KINDS}
    refusals |= dict.fromkeys(row.not_now, 409)
    assert got == refusals | dict.fromkeys(row.allowed, "let in")


def test_every_route_has_a_row():
    tables = {"": HOST_ROWS, GAME: GAME_ROWS, EVENT: EVENT_ROWS | TEAM_ROWS}
    rows = {name.replace(" ", f" {prefix}") for prefix, table in tables.items() for name in table}
    public = {f"{route.method} {route.path}" for route in operations(create_litestar())}
    assert rows == public | {"POST /v1/tournaments/{id}/players/import/preview"}


@pytest.mark.parametrize("name", HOST_ROWS)
def test_a_route_of_the_host(host, name):
    try_every_token(host, new_game, *name.split(" "), HOST_ROWS[name], known=())


@pytest.mark.parametrize("name", GAME_ROWS)
def test_a_route_of_a_game(host, name):
    (method, path), row = name.split(" "), GAME_ROWS[name]
    row = row._replace(allowed=row.allowed - STAFF - PLAYERS)
    known = () if path == "/forks" else AT_TABLE | {"none"}
    try_every_token(host, new_game, method, GAME + path, row, known)


@pytest.mark.parametrize("name", GAME_ROWS)
def test_a_route_of_a_game_in_a_tournament(host, name):
    (method, path), row = name.split(" "), GAME_ROWS[name]
    roles = {"p1": "a1", "p2": "b1", "organiser": "judge", "j1": "judge"}
    allowed = row.allowed | {holder for holder, role in roles.items() if role in row.allowed}
    # Its tokens are the tournament's, and are replaced there.
    elsewhere = AT_TABLE | set(roles) if path.endswith("/token") else set()
    not_now = row.not_now | {holder for holder, role in roles.items() if role in row.not_now}
    row = row._replace(allowed=allowed - elsewhere, not_now=not_now | elsewhere)
    known = () if path == "/forks" else READERS
    try_every_token(host, new_table, method, GAME + path, row, known)


@pytest.mark.parametrize("name", EVENT_ROWS)
def test_a_route_of_a_tournament(host, name):
    (method, path), row = name.split(" "), EVENT_ROWS[name]
    row = row._replace(allowed=row.allowed - AT_TABLE)
    try_every_token(host, new_event, method, EVENT + path, row, READERS - AT_TABLE)


@pytest.mark.parametrize("name", TEAM_ROWS)
def test_a_route_for_teams(host, name):
    (method, path), row = name.split(" "), TEAM_ROWS[name]
    row = row._replace(allowed=row.allowed - AT_TABLE)
    try_every_token(host, new_teams, method, EVENT + path, row, READERS - AT_TABLE)
