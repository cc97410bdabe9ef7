"""Bad input gets a problem that names its cause, and changes nothing."""

import json
import socket

import pytest

from tests.support.client import bearer, refused
from tests.support.duel import STRIKE, duel, passing

READS = ["", "/offers", "/log", "/stream", "/board.svg", "/export", "/audit", "/report.html"]
WRITES = {
    "/actions": {"action": STRIKE},
    "/checks": {"action": STRIKE},
    "/undo": {},
    "/redo": {},
    "/undo/1/accept": {},
    "/undo/1/decline": {},
    "/rulings": {"reason": "Time"},
    "/rulings/1/accept": {},
    "/rulings/1/decline": {},
    "/seats/a1/token": {},
    "/forks": {"at": 1},
}
UNREADABLE = {
    "cut short": b'{"action": {"type": ',
    "no JSON": b"action=concede",
    "a list": b"[]",
    "bad UTF-8": b'{"reason": "\xff\xfe"}',
    "bad UTF-8 in the action": b'{"action": {"type": "warband.pass", "unit": "\xff"}}',
    "UTF-16": '{"reason": "x"}'.encode("utf-16"),
    "half a surrogate": b'{"reason": "\\ud800"}',
    "deep lists": b'{"action": ' + b"[" * 3000 + b"]" * 3000 + b"}",
    "deep objects": b'{"options":' * 3000 + b"1" + b"}" * 3000,
    "NaN": b'{"after": NaN}',
    "infinite": b'{"after": 1e999}',
    "endless digits": b'{"after": ' + b"9" * 10_000 + b"}",
    "an endless field": b'{"' + b"x" * 500_000 + b'": 1}',
}


@pytest.fixture(scope="module")
def standing(server):
    return duel(server)


@pytest.fixture
def game(standing):
    """One game for all of these tests, none of which may change it."""
    before = standing.lines()
    yield standing
    assert standing.lines() == before


@pytest.mark.parametrize("path", ["/actions", "/checks"])
@pytest.mark.parametrize(
    ("by", "body", "status", "code", "named"),
    [
        ("a1", {}, 400, "malformed", "action"),
        ("a1", {"action": "concede"}, 400, "malformed", "object"),
        ("a1", {"action": {}}, 400, "unknown-action", "`type`"),
        ("a1", {"action": {"type": "warband.pas"}}, 400, "unknown-action", "warband.pass"),
        ("a1", {"action": {"type": "undo", "to": 0}}, 400, "unknown-action", "undo"),
        ("a1", {"action": STRIKE | {"furry": 1}}, 400, "malformed", "furry"),
        ("a1", {"action": STRIKE | {"fury": "0"}}, 400, "malformed", "fury"),
        ("a1", {"action": STRIKE | {"fury": 0.5}}, 400, "malformed", "fury"),
        ("a1", {"action": STRIKE | {"fury": 1e308}}, 400, "malformed", "fury"),
        ("a1", {"action": STRIKE | {"fury": 10**30}}, 400, "malformed", "fury"),
        ("a1", {"action": STRIKE, "after": "4"}, 400, "malformed", "after"),
        ("a1", {"action": STRIKE, "after": True}, 400, "malformed", "after"),
        ("a1", {"action": STRIKE, "narration": "\0"}, 400, "malformed", "narration"),
        ("a1", {"action": STRIKE, "narration": "x" * 2001}, 400, "too-long", "2000"),
        (None, {"action": STRIKE}, 403, "spectator", "token"),
        ("judge", {"action": STRIKE}, 403, "not-a-seat", "`for`"),
        ("b1", {"action": STRIKE, "for": "a1", "reason": "x"}, 403, "not-a-judge", "judge"),
        ("judge", {"action": STRIKE, "for": "a1"}, 400, "reason-required", "reason"),
        ("judge", {"action": STRIKE, "for": "c1", "reason": "x"}, 400, "no-such-seat", "a1, b1"),
        ("a1", {"action": STRIKE, "after": 3}, 409, "stale", "moved on"),
        ("a1", {"action": STRIKE, "after": 10**30}, 409, "stale", "moved on"),
    ],
)
def test_a_refused_action_names_its_cause(game, path, by, body, status, code, named):
    problem = refused(game.post(path, by, body), status, code)
    assert named in problem["detail"]
    assert problem["status"] == status
    assert problem["title"]


@pytest.mark.parametrize("path", ["/actions", "/checks"])
@pytest.mark.parametrize(
    ("by", "action", "rule"),
    [
        ("a1", STRIKE | {"fury": 1}, "W15"),
        ("b1", STRIKE, "W2"),
        ("b1", passing("b1"), "W17"),
        ("a1", {"type": "roll"}, "C3"),
    ],
)
def test_an_illegal_action_cites_its_rule(game, path, by, action, rule):
    problem = refused(game.post(path, by, {"action": action}), 422, "illegal")
    assert problem["rule"] == rule
    assert problem["detail"].endswith(f"({rule}).")
    assert "{" not in problem["detail"]


@pytest.mark.parametrize("content", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_body_is_malformed_on_every_route(server, game, content):
    answers = [server.http.post("/v1/games", content=content)] + [
        game.request("POST", path, "a1", key, content=content)
        for path in WRITES.keys() - {"/seats/a1/token"}
        for key in (None, "an-unguessable-key")
    ]
    for answer in answers:
        assert len(refused(answer, 400, "malformed")["detail"]) <= 4000


def test_nesting_as_deep_as_a_body_can_hold_is_malformed(game):
    for deep in (b"[" * 100_000 + b"]" * 100_000, b'{"a":' * 50_000 + b"1" + b"}" * 50_000):
        answer = game.request("POST", "/actions", "a1", content=b'{"action": %s}' % deep)
        refused(answer, 400, "malformed")


def test_no_depth_of_nesting_gets_past_the_reader_and_fails_later(server, game):
    for depth in range(880, 1010):
        deep = "[" * depth + "]" * depth
        action = f'{{"action": {{"type": "concede", "x": {deep}}}}}'
        refused(game.request("POST", "/actions", "a1", "key", content=action), 400)
        for terms in (
            f'"options": {{"warband": {{"unit_points": {deep}}}}}',
            f'"packs": [{{"warband": {{"cards": {{"x": {{"name": {deep}}}}}}}}}]',
        ):
            new = f'{{"rules": ["warband"], "sides": [["Ann"], ["Bo"]], {terms}}}'
            assert server.http.post("/v1/games", content=new).status_code in (400, 422)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_too_large(server, game, chunked):
    def sent(data):
        return iter([data]) if chunked else data

    padded = json.dumps({"action": STRIKE}).encode() + b" " * 2**20
    refused(game.request("POST", "/actions", "a1", content=sent(padded)), 413, "too-large")
    refused(server.http.post("/v1/imports", content=sent(bytes(2**25 + 1))), 413, "too-large")


def test_a_body_that_never_arrives_whole_is_not_acted_on(server_process):
    game, body = duel(server_process), json.dumps({"action": STRIKE})
    with socket.create_connection(("127.0.0.1", server_process.port)) as connection:
        connection.sendall(
            f"POST {game.path}/actions HTTP/1.1\r\nHost: x\r\nX-Request-ID: hung-up\r\n"
            f"Authorization: Bearer {game.tokens['a1']}\r\n"
            f"Content-Length: 999\r\n\r\n{body}".encode()
        )
    assert server_process.logged("hung-up")["status"] == 400


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("", {"at": "-1"}),
        ("", {"at": "1.0"}),
        ("", {"at": "٣"}),
        ("/board.svg", {"at": "9" * 5000}),
        ("/log", {"after": "x"}),
        ("/log", {"limit": "0"}),
        ("/stream", {"after": "-2"}),
    ],
)
def test_a_bad_number_in_a_query_is_named(game, path, query):
    assert next(iter(query)) in refused(game.get(path, **query), 400, "malformed")["detail"]


@pytest.mark.parametrize("authorization", ["Bearer nonsense", "Bearer", "Basic YTpi"])
def test_a_bad_token_is_never_taken_for_a_spectator(game, authorization):
    headers = {"Authorization": authorization}
    answers = [game.request("GET", path, headers=headers) for path in READS]
    answers += [game.request("POST", p, headers=headers, json=body) for p, body in WRITES.items()]
    for answer in answers:
        refused(answer, 401, "bad-token")
        assert answer.headers["www-authenticate"] == "Bearer"


def test_a_token_counts_only_in_its_own_game_and_never_in_a_query(server, game):
    refused(game.request("GET", "", headers=bearer(duel(server).tokens["a1"])), 401)
    assert game.view(token=game.tokens["a1"], access_token=game.tokens["a1"])["you"] is None


@pytest.mark.parametrize("path", sorted(WRITES.keys() - {"/forks"}))
def test_a_spectator_writes_nothing(game, path):
    refused(game.post(path, None, WRITES[path]), 403, "spectator")


@pytest.mark.parametrize("log_id", ["a" * 26, "nope", "%00", "%ff", "x' OR '1'='1"])
def test_an_unknown_game_is_not_found(server, log_id):
    for path in READS:
        refused(server.http.get(f"/v1/games/{log_id}{path}"), 404, "no-such-game")
    for path, body in WRITES.items():
        refused(server.http.post(f"/v1/games/{log_id}{path}", json=body), 404, "no-such-game")


def test_unknown_routes_and_methods_are_problems_too(server, game):
    refused(server.http.get("/v2/games"), 404, "not-found")
    refused(game.post("/undo/last/accept", "a1"), 404, "not-found")
    answer = game.request("DELETE", "", "judge")
    refused(answer, 405, "method-not-allowed")
    assert "GET" in answer.headers["allow"]
