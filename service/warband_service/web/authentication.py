"""Finding a request's token: in its header under /v1, and in its cookies for the pages.

Each middleware leaves it in `request.auth`. The log that it is for says whether it is valid.
"""

import contextlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from warband_core.errors import DamagedLog
from warband_core.game.setup import JUDGE, is_staff
from warband_core.tournament.setup import ORGANISER
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import BadToken
from warband_service.web.cookies import Wallet
from warband_service.web.dependencies import Connection, host_in, log_of, wallet_of
from warband_service.web.middleware import Middleware

SPECTATOR = "spectator"


class Roles(NamedTuple):
    """A page's `request.user`: what its browser may act as in the log that it shows."""

    tokens: dict[str, str] = {}
    """By seat or office, the usual one first."""
    lost: bool = False
    """Whether all the tokens that it was playing with have been replaced since."""
    lacks_chosen: bool = False
    """Whether the address names, with `as`, a role that it does not hold."""


class BearerAuthentication(Middleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        scope["auth"] = _bearer_token(scope)
        if scope["auth"] is None and _authorization(scope) is not None:
            raise BadToken("Send the token as `Authorization: Bearer TOKEN`.")
        await next_app(scope, receive, send)


class CookieAuthentication(Middleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        connection: Connection = ASGIConnection(scope)
        chosen, roles = connection.query_params.get("as"), Roles()
        wallet, hosted = wallet_of(connection), None
        if "id" in connection.path_params:
            with contextlib.suppress(DamagedLog):  # Its audit and export must still open.
                hosted = await log_of(connection)
                roles = _roles(hosted, wallet, chosen)
        if scope.get("method") == "GET" and (moved := wallet.tidying(hosted)):
            send = _setting(moved, send)
        usual = None if chosen == SPECTATOR else next(iter(roles.tokens.values()), None)
        # A form sends the host key as a bearer token. A proxy's password is none.
        scope["auth"] = _bearer_token(scope) or roles.tokens.get(chosen or "", usual)
        scope["user"] = roles
        await next_app(scope, receive, send)


def known_holder(scope: Scope) -> tuple[str, str] | None:
    """The log and holder of a valid token in the request. It never reads the store, so it knows
    only the logs that are in memory.
    """
    hosted = host_in(scope).cache.in_memory(scope["path_params"].get("id", ""))
    if hosted is None:
        return None
    if bearer := _bearer_token(scope):
        return holder_of(hosted, [bearer])
    wallet = wallet_of(ASGIConnection(scope))
    return holder_of(hosted, [held.token for held in wallet.held(hosted)])


def holder_of(hosted: Hosted[Any], tokens: Iterable[str | None]) -> tuple[str, str] | None:
    """The log that issued the first valid one, and its holder."""
    issuer = hosted.issuer
    holder = next(filter(None, map(issuer.holder, filter(None, tokens))), None)
    return (issuer.id, holder) if holder else None


def _authorization(scope: Scope) -> str | None:
    for name, value in scope["headers"]:
        if name.lower() == b"authorization":
            return value.decode("latin-1")
    return None


def _bearer_token(scope: Scope) -> str | None:
    scheme, _, token = (_authorization(scope) or "").strip().partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def _setting(cookies: list[Cookie], send: Send) -> Send:
    async def send_with_cookies(message: Message) -> None:
        if message["type"] == "http.response.start":
            added = [cookie.to_encoded_header() for cookie in cookies]
            message["headers"] = [*message["headers"], *added]
        await send(message)

    return send_with_cookies


def _roles(hosted: Hosted[Any], wallet: Wallet, chosen: str | None) -> Roles:
    playing = [held.token for held in wallet.valid(hosted) if not held.invited]
    tokens = {role: token for token in playing if (role := hosted.viewer(token))}
    # In a game one usually plays, and in a tournament one usually runs the desk.
    if isinstance(hosted, HostedGame):
        order = sorted(tokens, key=lambda role: (role == JUDGE or is_staff(role), role))
    else:
        order = sorted(tokens, key=lambda role: (role != ORGANISER, not is_staff(role), role))
    return Roles(
        {role: tokens[role] for role in order},
        lost=not playing and any(not held.invited for held in wallet.held(hosted)),
        lacks_chosen=bool(chosen) and chosen not in (*tokens, SPECTATOR),
    )
