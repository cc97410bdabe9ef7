"""Server-sent events."""

import asyncio
import socket
from itertools import islice

import httpx
import uvicorn

from tests.support.client import refused, sent_events, succeeded
from tests.support.duel import MUSTER, STEP_BACK, STRIKE, duel
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.app import create_app
from warband_service.hosting.host import Config, open_host


def test_a_stream_gives_the_log_so_far_and_then_each_new_entry(game):
    with game.stream() as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        events = sent_events(response)
        assert [seq for seq, _ in islice(events, 5)] == [0, 1, 2, 3, 4]
        answer = game.act("a1", STRIKE, narration="One\n\ndata: two")
        assert next(events) == (5, game.entries()[5] | {"receipt": answer["receipt"]})


def test_a_client_that_only_follows_the_stream_agrees_with_the_server_after_an_undo(game):
    with game.stream() as response:
        game.act("a1", STRIKE)
        game.post("/undo", "a1")
        game.post("/redo", "a1")
        game.post("/undo", "a1")
        last = game.act("a1", STEP_BACK)["seq"]
        standing = []
        for seq, entry in islice(sent_events(response), last + 1):
            first = entry["events"][0]
            if first["type"] == "went-back":
                standing.append(standing[first["to"]])
            else:
                standing.append([*(standing[-1] if seq else []), seq])
    assert standing[-1] == [0, 1, 2, 3, 4, 9]
    assert [entry["seq"] for entry in game.entries() if entry["undone"]] == [5]


def test_a_stream_resumed_after_a_restart_gets_each_missed_entry_once_in_order(own_server):
    game = duel(own_server)
    with game.stream() as response:
        seen = [seq for seq, _ in islice(sent_events(response), 5)]
    game.act("a1", STRIKE)
    own_server.kill_and_restart()
    for _ in range(60):  # More than the service sends in one piece.
        game.post("/undo", "a1")
        game.post("/redo", "a1")
    with game.stream(last_event_id=seen[-1]) as response:
        last = game.act("a1", STEP_BACK)["seq"]
        seen += [seq for seq, _ in islice(sent_events(response), last - 4)]
    assert seen == list(range(127))


def test_a_bad_last_event_id_is_malformed(game):
    refused(game.request("GET", "/stream", headers={"Last-Event-ID": "five"}), 400)


def test_each_listener_gets_only_their_own_sides_secrets(secret_game):
    game = secret_game
    with game.stream("a1", 1) as own, game.stream("b1", 1) as other, game.stream(None, 1) as public:
        game.act("a1", {"type": "envelope.seal", "word": "marlin"})
        told = ["marlin" in str(next(sent_events(each))) for each in (own, other, public)]
    assert told == [True, False, False]


def test_a_replaced_token_gets_nothing_more_on_a_stream_already_open(secret_game):
    with secret_game.stream("a1", 0) as response:
        events = sent_events(response)
        assert "swordfish" in str(next(events))
        secret_game.tokens["a1"] = succeeded(secret_game.post("/seats/a1/token", "a1"))["token"]
        secret_game.act("a1", MUSTER)
        assert list(events) == []


def test_when_clients_disconnect_subscriptions_return_to_their_starting_count(tmp_path):
    async def listeners_come_and_go(host, http):
        async def count_reaches(count):
            while host.streams.count != count:  # noqa: ASYNC110  (nothing announces it)
                await asyncio.sleep(0.01)

        new = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
        path = f"/v1/games/{succeeded(await http.post('/v1/games', json=new))['id']}/stream"
        streams = [await http.send(http.build_request("GET", path), stream=True) for _ in range(20)]
        await count_reaches(20)
        for stream in streams:
            await stream.aclose()
        await count_reaches(0)

    async def serve_here(listener):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            open_host(Config(tmp_path, Catalogue.installed())) as host,
            httpx.AsyncClient(base_url=url, trust_env=False) as http,
        ):
            config = uvicorn.Config(create_app(host), log_config=None, lifespan="off", ws="none")
            server = uvicorn.Server(config)
            serving = asyncio.create_task(server.serve([listener]))
            try:
                await asyncio.wait_for(listeners_come_and_go(host, http), 20)
            finally:
                host.streams.stop()
                server.should_exit = True
                await serving

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(serve_here(listener))
