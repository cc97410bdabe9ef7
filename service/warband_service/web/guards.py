"""Who may use a route at all. Whether a command is theirs to give is for core's referees."""

import hmac

from litestar import WebSocket
from litestar.handlers import BaseRouteHandler
from litestar.types import Guard

from warband_core.errors import NotYours
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import GUEST
from warband_service.hosting.tokens import BadToken
from warband_service.web.dependencies import Connection, host_of, log_of


def has_host_key(connection: Connection) -> bool:
    host_key, sent = host_of(connection).config.host_key, (connection.auth or "").encode("latin-1")
    return host_key is not None and hmac.compare_digest(host_key.encode(), sent)


async def host_key_only(connection: Connection, _: BaseRouteHandler) -> None:
    if host_of(connection).config.host_key is None or has_host_key(connection):
        return
    if connection.scope["path"].startswith("/v1/"):
        raise BadToken("This host asks for its host key as the bearer token.")
    raise BadToken("That is not this host's key. Ask whoever runs the host for it.")


async def host_key_or_token(connection: Connection, handler: BaseRouteHandler) -> None:
    hosted = await log_of(connection)
    if not has_host_key(connection) and hosted.viewer(connection.auth) is None:
        await host_key_only(connection, handler)


async def own_pages_only(connection: Connection, _: BaseRouteHandler) -> None:
    """Another site can set neither this header nor the Origin, so no CSRF token is needed."""
    if connection.scope.get("method") in ("GET", "HEAD", "OPTIONS"):
        return
    headers = connection.headers
    ours = "origin" not in headers or headers["origin"].partition("://")[2] == headers.get("host")
    # Behind a proxy that rewrites Host, the browser's own word for it still holds.
    ours = ours or headers.get("sec-fetch-site") == "same-origin"
    # A socket can have no header of ours, but a browser always gives it an Origin.
    marked = "x-warband-page" in headers or isinstance(connection, WebSocket)
    if not (marked and ours):
        raise NotYours("forged", "That request did not come from this site's own pages.")


async def chosen_role_only(connection: Connection, _: BaseRouteHandler) -> None:
    if not isinstance(connection, WebSocket):  # That looks once it is open, and can say why.
        check_chosen_role(connection)


def check_chosen_role(connection: Connection) -> None:
    """A page falls back on another of the browser's roles. What it sends must not."""
    if connection.user.lacks_chosen:
        raise BadToken("This browser no longer holds that seat. Ask for a new link.")


def staff_only(to: str) -> Guard:
    """The organiser and judges, and on a player's own route that player."""

    async def guard(connection: Connection, _: BaseRouteHandler) -> None:
        (await _requester(connection)).need_staff(to, connection.path_params.get("player"))

    return guard


def organiser_only(to: str) -> Guard:
    async def guard(connection: Connection, _: BaseRouteHandler) -> None:
        (await _requester(connection)).need_organiser(to)

    return guard


async def _requester(connection: Connection) -> Requester:
    return Requester((await log_of(connection)).viewer(connection.auth) or GUEST)
