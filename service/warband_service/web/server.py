"""Running the application on uvicorn."""

import contextlib
import signal
import socket
import sys
from collections.abc import Callable, Iterator

import uvicorn

from warband_core.errors import Malformed
from warband_service.api.logs import logger
from warband_service.hosting.host import Host, Settings, open_host
from warband_service.web.site import create_site


class _Server(uvicorn.Server):
    def __init__(self, host: Host) -> None:
        config = uvicorn.Config(
            create_site(host),
            log_config=None,
            access_log=False,  # It prints query strings.
            server_header=False,
            lifespan="off",
            ws="none",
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
        self._host.listening.stop()  # An open stream would hold the shutdown up for ever.
        await super().shutdown(sockets)


async def serve(settings: Settings, address: str, port: int, ready: Callable[[int], None]) -> None:
    """`ready` is told the port, once requests can be sent to it."""
    # The writer's thread needs the interpreter between statements; 5 ms a turn would starve it.
    sys.setswitchinterval(0.0005)
    for broken in settings.catalogue.broken:
        logger.warning("plugin did not load", plugin=broken.name, why=broken.why)
    async with open_host(settings) as host:
        server = _Server(host)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        with _listen(address, port) as listener:
            port = listener.getsockname()[1]
            plugins = list(settings.catalogue.plugins)
            logger.info("serving", host=address, port=port, key=host.key.text, plugins=plugins)
            ready(port)
            await server.serve([listener])
    logger.info("stopped")


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        detail = f"Cannot listen on {address}, port {port}: {error}. Try another --port or --host."
        raise Malformed("cannot-listen", detail) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
