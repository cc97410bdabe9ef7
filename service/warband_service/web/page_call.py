"""A request from a browser: its token is in a cookie, and it must come from our own pages."""

import contextlib
from collections.abc import Iterable
from typing import Any

from litestar import Request, Response
from litestar.datastructures import Cookie

from warband_core.decoding import encode
from warband_core.errors import NotYours
from warband_service.api.call import Call
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.tokens import BadToken
from warband_service.web.cookies import Held, Jar

SPECTATOR = "spectator"


class PageCall(Call):
    def __init__(self, request: Request[Any, Any, Any], host: Host) -> None:
        super().__init__(request, host)
        self._chosen: str | None = None

    @property
    def token(self) -> str | None:
        """A form sends a host key as the bearer token; all else is the chosen cookie's."""
        # A proxy's own password prompt fills the same header.
        bearer = (self.header("authorization") or "").lower().startswith("bearer ")
        return super().token if bearer else self._chosen

    def require_host_key(self) -> None:
        if self.host.settings.host_key is not None and not self.has_host_key:
            raise BadToken("That is not this host's key. Ask whoever runs the host for it.")

    def check_not_forged(self) -> None:
        """Another site can set neither this header nor the Origin, so no CSRF token is needed."""
        origin, own = self.header("origin"), self.header("host")
        ours = origin is None or origin.partition("://")[2] == own
        # Behind a proxy that rewrites Host, the browser's own word for it still holds.
        ours = ours or self.header("sec-fetch-site") == "same-origin"
        if self.header("x-warband-page") is None or not ours:
            raise NotYours("forged", "That request did not come from this site's own pages.")

    def held(self, jar: Jar) -> list[Held]:
        return jar.read(self._request.cookies)

    def valid(self, jar: Jar, hosted: Hosted[Any]) -> list[Held]:
        """Those of the browser's tokens that have not been replaced."""
        valid = []
        for held in self.held(jar):
            with contextlib.suppress(BadToken):
                valid.append(held._replace(holder=hosted.holder(held.token) or ""))
        return valid

    def choose(self, roles: dict[str, str], strictly: bool, default: str | None) -> str | None:
        """Act with the token, of those in `roles`, that the query names with `as`."""
        role = self.query("as") or default
        if role not in roles and role != SPECTATOR:
            if role and strictly:
                raise BadToken("This browser no longer holds that seat. Ask for a new link.")
            role = default
        self._chosen = roles.get(role or "")
        return role if self._chosen else None

    def act_with(self, token: str) -> None:
        self._chosen = token

    def cookie(self, jar: Jar, held: Iterable[Held]) -> Cookie:
        return jar.holding(held, secure=self._request.url.scheme == "https")


def answer(value: object, *cookies: Cookie) -> Response[bytes]:
    return Response(encode(value), media_type="application/json", cookies=list(cookies))
