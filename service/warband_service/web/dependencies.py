"""What a handler can ask for by name: `host`, `access`, `submit`, `reach`, `origin`, `wallet`."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar.connection import ASGIConnection
from litestar.di import NamedDependency, Provide
from litestar.types import Scope

from warband_core.decoding import free_text
from warband_service.hosting.addresses import Reach, find_reach, is_own
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Hosted, Submission
from warband_service.hosting.tokens import Caller
from warband_service.hosting.writer import Appended
from warband_service.web.cookies import Wallet
from warband_service.web.request import StrictRequest

Connection = ASGIConnection[Any, Any, Any, Any]


def host_of(connection: Connection) -> Host:
    return host_in(connection.scope)


def host_in(scope: Scope) -> Host:
    host: Host = scope["litestar_app"].state["host"]  # As an attribute it takes far longer.
    return host


def wallet_of(connection: Connection) -> Wallet:
    return Wallet(connection.cookies, secure=connection.scope["scheme"] == "https")


async def log_of(connection: Connection, fresh: bool = True) -> Hosted[Any]:
    """The log that the address names. Its router says of which `kind` it must be."""
    scope = connection.scope
    host, kind = host_in(scope), scope["route_handler"].opt["kind"]
    hosted = await host.cache.get_any(scope["path_params"]["id"], kind, fresh)
    host.bots.wake(hosted)
    return hosted


class Submit:
    """Hands a route's command to the writer, in the name of whoever sent the request."""

    def __init__(self, request: Connection, caller: Callable[[str | None], Caller]) -> None:
        self._request = request
        self._writer = host_in(request.scope).writer
        self._caller = caller
        self.token = request.auth

    async def __call__(
        self, command: object, reason: str | None = None, after: int | None = None, nonce: str = ""
    ) -> Appended:
        """To the log that the address names. If that is behind the store, the writer finds out."""
        hosted = await log_of(self._request, fresh=False)
        caller = self._caller(self.token)
        submission = Submission(caller, command, free_text(reason, "reason"), after, nonce)
        return await self._writer.write(hosted, submission)

    async def new_log(self, command: object) -> Appended:
        return await self._writer.write(None, Submission(self._caller(self.token), command))


async def provide_host(request: StrictRequest) -> Host:
    return host_of(request)


async def provide_access(request: StrictRequest) -> Access[Any]:
    return Access(await log_of(request), request.auth)


async def provide_submit(request: StrictRequest) -> Submit:
    return Submit(request, request.caller)


async def provide_reach(request: StrictRequest) -> Reach:
    """Where links should lead: to where the caller came, unless only they can reach that."""
    config, url = host_of(request).config, request.url
    came_to, name = f"{url.scheme}://{url.netloc}", url.hostname or ""
    if not is_own(name) and name != (request.client and request.client.host):
        return Reach(config.public_url or came_to)  # Another device, which did get here.
    socket_address, _ = request.scope.get("server") or (name, None)
    if is_own(name) and not is_own(socket_address) and not config.public_url:
        return Reach(came_to, "forwarded")  # As by Docker, whose own addresses no phone reaches.
    return await asyncio.to_thread(find_reach, config.listening_on, config.public_url, came_to)


async def provide_origin(reach: NamedDependency[Reach]) -> str:
    return reach.origin


async def provide_wallet(request: StrictRequest) -> Wallet:
    return wallet_of(request)


DEPENDENCIES = {
    "host": Provide(provide_host),
    "access": Provide(provide_access),
    "submit": Provide(provide_submit),
    "reach": Provide(provide_reach),
    "origin": Provide(provide_origin),
    "wallet": Provide(provide_wallet),
}
