"""The WebSocket. It needs a real server, which `inner` is."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.service.limits.watching import metric, soon
from tests.service.web.seats import headers_of
from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.duel import MUSTER, STEP_BACK, STRIKE, duel
from tests.support.process import ServerProcess
from tests.support.server import Server, warband
from tests.support.sockets import opened, socket_of
from tests.support.tournament import HostedTournament


@pytest.fixture
def game(inner):
    return duel(inner)


def test_entries_are_the_streams_and_resume_without_gap_or_repeat(game):
    with socket_of(game, "b1") as socket, game.stream("b1") as response:
        streamed = sent_events(response)
        assert [socket.entry() for _ in range(5)] == [next(streamed)[1] for _ in range(5)]
    game.act("a1", STRIKE)
    with socket_of(game, after=4) as socket:
        receipt = game.act("a1", STEP_BACK)["receipt"]
        missed, new = socket.entry(), socket.entry()
    assert (missed["seq"], new["seq"], new["receipt"]) == (5, 6, receipt)
    assert soon(lambda: metric(game.server, "warband_open_streams") == 0)


@pytest.mark.process
def test_a_secret_is_told_only_to_its_owner(own_process):
    game = HostedGame.create(own_process, ["warband", "envelope"])
    with socket_of(game, "a1", after=0) as ann, socket_of(game, "b1", after=0) as bo:
        answer = ann.ask(action={"type": "envelope.seal", "word": "swordfish"})
        told = ["swordfish" in json.dumps(each) for each in (answer, ann.entry(), bo.entry())]
    assert told == [True, True, False]


def test_messages_sent_together_are_taken_in_turn(game):
    with socket_of(game, "a1", after=4) as socket:
        socket.send(id="x", action=STRIKE, after=4)
        socket.send(id="again", action=STRIKE, after=4)
        socket.send(id=[3], action=STEP_BACK)
        first, second, third = (socket.answer() for _ in range(3))
        assert first["events"] == socket.entry()["events"]
    assert set(first) == {"id", "seq", "receipt", "events"}
    assert (first["id"], first["seq"], third["id"], third["seq"]) == ("x", 5, [3], 6)
    assert (second["id"], second["problem"]["code"]) == ("again", "stale")


def test_a_retry_gets_the_first_answer_whichever_way_it_comes(game):
    with socket_of(game, "a1") as socket:
        first = socket.ask(key="one", action=STRIKE)
        assert succeeded(game.post("/actions", "a1", {"action": STRIKE}, "one")) == first
        second = succeeded(game.post("/actions", "a1", {"action": STEP_BACK}, "two"))
        assert socket.ask(2, action=STEP_BACK, key="two") == second
        assert socket.ask(3, action=STRIKE, key="one") == first
        reused = socket.ask(key="one", action=STEP_BACK)["problem"]
    assert (reused["code"], game.view()["seq"]) == ("idempotency-key-reused", 6)


@pytest.mark.parametrize(
    ("by", "body"),
    [
        (None, {"action": STRIKE}),
        ("b1", {"action": STRIKE}),
        ("b1", {"action": STRIKE, "for": "a1", "reason": "Why not"}),
        ("judge", {"action": STRIKE, "for": "a1"}),
        ("a1", {"action": {"type": "nothing"}}),
        ("a1", {"action": STRIKE, "narration": "x" * 2001}),
    ],
)
def test_an_action_is_refused_as_over_http(game, by, body):
    with socket_of(game, by) as socket:
        assert socket.ask(**body) == {"problem": game.post("/actions", by, body).json()}
    assert game.view()["seq"] == 4


@pytest.mark.parametrize(
    ("sent", "id", "status"),
    [
        ("{", None, 400),
        (b"{}", None, 400),
        ("[" * 100_000, None, 400),
        (json.dumps({"action": STRIKE}), None, 400),
        (json.dumps({"id": 7, "action": STRIKE, "after": "4"}), 7, 400),
        (json.dumps({"id": 7, "action": STRIKE, "key": ""}), 7, 400),
        (json.dumps({"id": 7, "action": STRIKE, "misspelt": 1}), 7, 400),
        ('{"id": 7, "action": %s}' % ("[" * 33 + "]" * 33), 7, 400),
        (json.dumps({"id": 7, "action": STRIKE}) + " " * 2**20, 7, 413),
    ],
    ids=range(9),
)
def test_a_bad_message_gets_a_problem_and_the_socket_goes_on(game, sent, id, status):
    with socket_of(game, "a1") as socket:
        socket.connection.send(sent)
        answer = socket.answer()
        assert (answer["id"], answer["problem"]["status"]) == (id, status)
        assert socket.ask(action=STRIKE)["seq"] == 5


@pytest.mark.parametrize(
    ("path", "greeting", "code"),
    [
        ("/v1/games/{}/socket", {"token": "made-up"}, "bad-token"),
        ("/v1/games/{}/socket", {"after": -2}, "malformed"),
        ("/v1/games/{}/socket", {"id": 1, "action": STRIKE}, "malformed"),
        ("/v1/tournaments/{}/socket", {}, "no-such-tournament"),
        ("/games/none/api/socket", {}, "no-such-game"),
        ("/games/{}/api/socket?as=a1", {}, "bad-token"),
    ],
)
def test_a_socket_that_cannot_begin_says_why(game, path, greeting, code):
    with opened(game.server, path.format(game.id), greeting) as socket:
        assert socket.ending() == code


@pytest.mark.process
def test_a_socket_resumed_from_before_a_restore_skips_nothing(tmp_path):
    with Server(tmp_path / "old") as old:
        game = duel(old)
        assert warband("backup", tmp_path / "backup", *old.store).returncode == 0
    game.server = ServerProcess(tmp_path / "new")
    assert warband("restore", tmp_path / "backup", *game.server.store).returncode == 0
    with game.server:
        game.act("a1", STRIKE)
        for restores, first in ((0, 5), (1, 6)):
            with socket_of(game, after=5, restores=restores) as socket:
                assert socket.entry()["seq"] == first


def test_a_socket_ends_when_its_token_is_replaced(game):
    with socket_of(game, "a1", after=3) as ann, socket_of(game, "b1", after=4) as bo:
        ann.entry()
        succeeded(game.post("/seats/a1/token", "judge"))
        assert (ann.ending(), bo.entry()["seq"]) == ("bad-token", 5)


def test_a_tournaments_socket_only_listens_and_its_token_ends_its_games_too(inner):
    event = HostedTournament.create(inner, 2, rules=["warband"])
    game = event.game(event.pair([["p1", "p2"]])["tables"][0])
    seq = event.entries()[-1]["seq"]
    with socket_of(event, "p1", after=seq - 1) as hall, socket_of(game, "p1") as table:
        assert (hall.entry()["seq"], table.entry()["seq"]) == (seq, 0)
        assert hall.ask(action=MUSTER)["problem"]["status"] == 400
        event.do("/players/p1/token")
        assert hall.ending() == table.ending() == "bad-token"


def test_cookies_count_only_on_the_pages_socket_and_from_our_own_origin(game):
    cookies = {"Cookie": headers_of(game, "a1")["Cookie"]}
    ours, path = f"http://127.0.0.1:{game.server.port}", f"/games/{game.id}/api/socket"
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        with (
            pytest.raises(InvalidStatus, match="403"),
            opened(game.server, path, origin=origin, additional_headers=cookies),
        ):
            pass
    with opened(game.server, f"{game.path}/socket", additional_headers=cookies) as socket:
        assert socket.ask(action=STRIKE)["problem"]["code"] == "spectator"
    with opened(game.server, path, origin=ours, additional_headers=cookies) as socket:
        assert socket.ask(action=STRIKE)["seq"] == 5


def test_sockets_and_streams_share_their_limit_when_it_is_lowered(game, monkeypatch):
    monkeypatch.setattr("warband_service.hosting.streams.MOST_STREAMS_OF_A_LOG", 1)
    with socket_of(game) as first:
        first.entry()
        refused(game.get("/stream"), 429, "too-many-streams")
        with socket_of(game) as second:
            assert second.ending() == "too-many-streams"


def test_a_socket_that_says_nothing_is_closed_with_the_limit_lowered(game, monkeypatch):
    monkeypatch.setattr("warband_service.web.sockets.GREETING_SECONDS", 0)
    monkeypatch.setattr("websockets.sync.client.ClientConnection.send", lambda *_: None)
    with socket_of(game) as socket:
        assert socket.ending() == "malformed"


@pytest.mark.process
def test_messages_and_requests_share_one_rate_limit_and_the_log_holds_no_token(tmp_path):
    with ServerProcess(tmp_path, "--rate-limit", 1) as server:
        game = HostedGame.create(server)
        with socket_of(game, "a1") as ann, socket_of(game, "b1") as bo:
            codes = {ann.ask(action=STRIKE, after=9)["problem"]["code"] for _ in range(20)}
            assert codes == {"stale", "rate-limited"}
            assert 429 in {game.get("", "a1").status_code for _ in range(2)}
            assert bo.ask(action=STRIKE, after=9)["problem"]["code"] == "stale"
            assert server.stop() == 0
    text = server.log_file.read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert {line["level"] for line in lines} == {"info"}
    assert sum(line.get("method") == "MESSAGE" for line in lines) == 21
    assert game.tokens["a1"] not in text
