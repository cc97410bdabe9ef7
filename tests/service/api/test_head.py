import re

import pytest

from tests.service.limits import route_table as table
from tests.service.limits.watching import metric, soon
from tests.support.client import HostedGame, succeeded
from tests.support.tournament import HostedTournament
from warband_service.app import create_litestar


def test_head_gives_the_head_of_every_get_and_changes_nothing(server, game):
    event = HostedTournament.create(server, 3, rules=["warband"], lists=True)
    table.pairs(event)
    before = game.lines(), event.lines()
    paths = [route.path_format for route in create_litestar().routes if "GET" in route.methods]
    assert len(paths) > 60
    for pattern in paths:
        log = game if "/games/" in pattern else event
        values = {"id": log.id, "player": "p1", "file_path": "icon.svg"}
        path = re.sub(r"{(\w+)}", lambda name, values=values: values.get(name[1], "1"), pattern)
        head = server.http.head(path)
        with server.http.stream("GET", path) as whole:
            assert head.status_code == whole.status_code != 405, path
            assert head.headers["content-type"] == whole.headers["content-type"], path
            assert head.headers.keys() == whole.headers.keys(), path
    assert (game.lines(), event.lines()) == before


def test_head_does_not_reach_a_write(game):
    assert game.request("HEAD", "/undo", "a1").status_code == 405
    assert game.view()["seq"] == 4


@pytest.mark.parametrize("path", ["/stream", "/log"])
def test_head_leaves_its_connection_ready_for_the_next_request(own_process, path):
    game = HostedGame.create(own_process)
    head = game.request("HEAD", path)
    assert (head.status_code, head.content) == (200, b"")
    line = own_process.logged(head.headers["x-request-id"])
    assert (line["method"], line["route"]) == ("HEAD", f"/v1/games/{{id}}{path}")
    assert succeeded(game.get())["seq"] == 0
    assert soon(lambda: metric(own_process, "warband_open_streams") == 0)
