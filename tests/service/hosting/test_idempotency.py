"""A retry gets the first answer."""

import json
from uuid import uuid4

import pytest

from tests.support.client import HostedGame, bearer, refused, succeeded
from tests.support.duel import STEP_BACK, STRIKE, duel


def test_every_write_is_retried_to_the_same_answer_also_after_a_restart(own_server):
    game = duel(own_server)
    writes = [
        (by, game.path + path, json.dumps(body).encode())
        for by, path, body in [
            ("a1", "/actions", {"action": STRIKE, "after": 4}),
            ("a1", "/undo", {}),
            ("a1", "/redo", {}),
            ("b1", "/undo", {"to": 4}),
            ("a1", "/undo/8/decline", {}),
            ("b1", "/undo", {"to": 4}),
            ("a1", "/undo/10/accept", {}),
            ("a1", "/rulings", {"reason": "Draw?"}),
            ("b1", "/rulings/12/decline", {}),
            ("a1", "/rulings", {"reason": "Draw?"}),
            ("b1", "/rulings/14/accept", {}),
            (None, "/forks", {"at": 4}),
            ("judge", "/seats/judge/token", {}),
        ]
    ]
    new = b'{"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}'
    writes[:0] = [(None, "/v1/games", new), (None, "/v1/imports", game.export())]
    keys = [str(uuid4()) for _ in writes]

    def send(write, key):
        by, path, content = write
        headers = bearer(game.tokens.get(by)) | {"Idempotency-Key": key}
        answer = own_server.http.post(path, content=content, headers=headers)
        return answer.status_code, succeeded(answer)

    def stored():
        return own_server.sql("SELECT count(*), sum(size) FROM logs")

    first = list(map(send, writes, keys))
    after = stored()
    assert list(map(send, writes, keys)) == first
    own_server.kill_and_restart()
    assert list(map(send, writes, keys)) == first
    assert stored() == after
    assert HostedGame(own_server, first[0][1]).view("a1")["you"] == "a1"


def test_a_replaced_token_can_retry_its_own_replacement_and_nothing_else(own_server):
    game, key = duel(own_server), str(uuid4())
    first = succeeded(game.post("/seats/a1/token", "a1", key=key))
    assert succeeded(game.post("/seats/a1/token", "a1", key=key)) == first
    own_server.kill_and_restart()
    assert succeeded(game.post("/seats/a1/token", "a1", key=key)) == first
    refused(game.post("/seats/a1/token", "a1", key=str(uuid4())), 401)
    for other in ("b1", None):
        refused(game.post("/seats/a1/token", other, key=key), 403)
    game.tokens["a1"] = first["token"]
    assert game.view("a1")["seq"] == 5


def test_spacing_and_the_order_of_fields_make_no_other_request(game):
    first = succeeded(game.post("/actions", "a1", {"action": STRIKE, "after": 4}, "key"))
    again = json.dumps({"after": 4, "action": dict(reversed(STRIKE.items()))}, indent=2)
    assert succeeded(game.request("POST", "/actions", "a1", "key", content=again)) == first


def test_a_key_fits_one_route_and_is_its_callers_own(game):
    game.act("a1", STRIKE)
    succeeded(game.post("/undo", "a1", key="1"))
    refused(game.post("/redo", "a1", key="1"), 422, "idempotency-key-reused")
    assert succeeded(game.post("/undo", "b1", key="1"))["seq"] == 7


def test_a_refused_request_does_not_use_up_its_key(game):
    refused(game.post("/actions", "a1", {"action": STRIKE | {"fury": 3}}, "key"), 422, "illegal")
    assert succeeded(game.post("/actions", "a1", {"action": STEP_BACK}, "key"))["seq"] == 5


@pytest.mark.parametrize("path", ["/forks", "/seats/a1/token"])
def test_a_request_that_issues_tokens_needs_an_unguessable_key(game, path):
    refused(game.post(path, "a1", key="1"), 400, "guessable-idempotency-key")
    assert game.view("a1")["seq"] == 4


def test_the_database_holds_no_plain_token_and_its_retries_no_name_or_secret(own_server):
    key = str(uuid4())
    new = {"rules": ["warband", "envelope"], "sides": [["Ottoline"], ["Bo"]], "judge": True}
    created = own_server.http.post("/v1/games", json=new, headers={"Idempotency-Key": key})
    game = HostedGame(own_server, succeeded(created))
    sealing = {"action": {"type": "envelope.seal", "word": "halibut"}, "narration": "Psst"}
    succeeded(game.post("/actions", "a1", sealing, key))
    new_token = succeeded(game.post("/seats/b1/token", "b1", key=key))["token"]
    retries = own_server.sql("SELECT * FROM retries WHERE log = ? ORDER BY seq", game.id)
    assert [(len(a), len(b), *rest) for a, b, *rest in retries] == [
        (32, 32, game.id, seq) for seq in range(3)
    ]
    assert not [word for word in ("Ottoline", "halibut", "Psst") if word in str(retries)]
    files = b"".join(file.read_bytes() for file in own_server.data.iterdir())
    assert b"Ottoline" in files
    assert not [t for t in (*game.tokens.values(), new_token, key) if t.encode() in files]
