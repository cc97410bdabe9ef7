"""Running the application on uvicorn."""

import asyncio
import contextlib
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator

import structlog
import uvicorn

from warband_core.errors import Malformed
from warband_core.presets import installed_presets
from warband_service.app import create_app
from warband_service.hosting.addresses import origin_at
from warband_service.hosting.host import Config, Host, open_host, sole_server
from warband_service.hosting.rule_watch import warn_of_changed_rules
from warband_service.hosting.streams import MOST_STREAMS
from warband_service.notifications.notifier import notifying
from warband_service.server.connection import MOST_HEADER_BYTES, Connection
from warband_service.web.request import MOST_JSON_BYTES

logger = structlog.get_logger()


class HostServer(uvicorn.Server):
    def __init__(self, host: Host) -> None:
        # The library's own setting. A large game's cookies are over its usual 8 KiB.
        os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", str(MOST_HEADER_BYTES))
        config = uvicorn.Config(
            create_app(host),
            http=Connection,
            log_config=None,
            access_log=False,  # It prints query strings.
            server_header=False,
            lifespan="off",
            ws="websockets-sansio",
            # Over our own limit, so that a message a little too large is told why.
            ws_max_size=2 * MOST_JSON_BYTES,
            ws_per_message_deflate=False,  # It would pack each entry anew for every listener.
            # A client that has stopped reading is cut off after this.
            timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
            timeout_keep_alive=75,
        )
        super().__init__(config)
        self._host = host

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # uvicorn's own raises the signal again, before the store has been closed.

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._host.streams.stop()  # An open stream would hold the shutdown up for ever.
        await super().shutdown(sockets)


Ready = Callable[[Host, int], Coroutine[None, None, None]]


async def serve(config: Config, address: str, port: int, ready: Ready) -> None:
    """`ready` is told the port, once requests can be sent to it."""
    with sole_server(config):
        await _serve(config, address, port, ready)
    logger.info("stopped")


async def _serve(config: Config, address: str, port: int, ready: Ready) -> None:
    # The writer's thread needs the interpreter between statements; 5 ms a turn would starve it.
    sys.setswitchinterval(0.0005)
    _allow_many_sockets()
    for broken in config.catalogue.broken:
        logger.warning("plugin did not load", plugin=broken.name, why=broken.why)
    for mistake in installed_presets(config.catalogue, tuple(config.packs)).mistakes:
        logger.warning("a preset is left out", why=str(mistake))
    async with open_host(config) as host:
        for lost in sorted(host.keyring.lost):
            logger.warning("a key is lost, so its logs are read-only", key=lost)
        server = HostServer(host)
        # A full collection stops every game, so spare it what start-up made, and make it rare.
        gc.freeze()
        gc.set_threshold(2000, 5, 200)
        for number in uvicorn.server.HANDLED_SIGNALS:  # With Ctrl-Break, on Windows.
            signal.signal(number, server.handle_exit)
        with _listen(address, port) as listener:
            port = listener.getsockname()[1]
            key, plugins = host.keyring.current.verifier.text, list(config.catalogue.plugins)
            logger.info("serving", host=address, port=port, key=key, plugins=plugins)
            readying = asyncio.create_task(ready(host, port))
            # Setting a demo up takes a while, and Ctrl-C must not wait for it.
            while not readying.done() and not server.should_exit:
                await asyncio.wait([readying], timeout=0.1)
            if not readying.cancel():
                await readying
                warning = warn_of_changed_rules(host.store, config.catalogue, host.archive_workers)
                watching = asyncio.create_task(warning)
                try:
                    with notifying(host, origin_at("http", address, port)):
                        await server.serve([listener])
                finally:
                    watching.cancel()


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        # The addresses that phones are given are IPv4's.
        both = address == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (address, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        detail = f"Cannot listen on {address}, port {port}: {error}. Try another --port or --host."
        raise Malformed("cannot-listen", detail) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    """The usual limit on open files, 256 or 1,024, is less than one hall's phones."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (3 * MOST_STREAMS, hard, 10_240):
            with contextlib.suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return None
