import asyncio
import socket
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import httpx
import pytest

from tests.service.limits.route_table import HOST_KEY, KINDS, new_event, new_game
from tests.support.client import bearer
from tests.support.server import Server
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.host import Config, open_host
from warband_service.server.run import HostServer


@pytest.fixture(scope="module")
def inner(tmp_path_factory):
    """The service on a socket but in this process, so that a test can lower its limits."""
    settings, started = Config(tmp_path_factory.mktemp("inner"), Catalogue.installed()), Future()

    async def serve(listener):
        async with open_host(settings) as host:
            started.set_result(server := HostServer(host))
            await server.serve([listener])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # Soon full.
        port = listener.getsockname()[1]
        thread = threading.Thread(target=lambda: asyncio.run(serve(listener)), daemon=True)
        thread.start()
        server = started.result(60)
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http:
            yield SimpleNamespace(http=http, port=port, connections=server.server_state.connections)
        server.should_exit = True
        thread.join(20)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A service with a host key, and in `tokens` one of every kind."""
    with (
        Server(tmp_path_factory.mktemp("keyed"), "--host-key", HOST_KEY) as server,
        server.client(headers=bearer(HOST_KEY)) as http,
    ):
        server.with_key = SimpleNamespace(http=http)
        game, event = new_game(server), new_event(server)
        server.tokens = {
            "none": None,
            "garbage": "x" * 32,
            "host key": HOST_KEY,
            "another game's": new_game(server).tokens["judge"],
            "another tournament's": new_event(server).tokens["organiser"],
            **game.tokens,
            **event.tokens,
        }
        assert set(server.tokens) == KINDS
        yield server
