"""Requests a second, per caller. Litestar's own limit is per address, which a whole hall shares."""

import time
from collections import OrderedDict
from typing import Any

from litestar.middleware import ASGIMiddleware
from litestar.types import ASGIApp, Receive, Scope, Send

from warband_service.hosting.streams import TooManyRequests

_BURST_SECONDS = 2
_HALL = 500
"""How many callers' worth one address gets: a whole hall shares one."""
_MOST_CALLERS = 20_000


class RateLimit(ASGIMiddleware):
    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._clear_at: OrderedDict[object, float] = OrderedDict()
        """When each caller will have its whole allowance again."""

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        self.admit(scope)
        await next_app(scope, receive, send)

    def admit(self, scope: Any) -> None:
        address, port = scope.get("client") or ("", 0)
        headers = dict(scope["headers"])
        credential = headers.get(b"authorization") or headers.get(b"cookie")
        caller: object
        # Only a log checks a token, so elsewhere a made-up one must buy no fresh allowance.
        if credential and "id" in scope["path_params"]:
            caller = hash(credential)
        elif scope["method"] == "GET":
            caller = (address, port)  # A spectator is known only by their connection.
        else:
            caller = (address, "writes")
        # The caller's own first: one who is refused must not use up the hall's allowance.
        self._spend(caller, self._per_second)
        self._spend(address, self._per_second * _HALL)

    def _spend(self, caller: object, per_second: int) -> None:
        now = time.monotonic()
        clear_at = max(self._clear_at.get(caller, now), now) + 1 / per_second
        if clear_at - now > _BURST_SECONDS:
            detail = f"Too many requests: the limit is {self._per_second} a second. Wait a moment."
            raise TooManyRequests("rate-limited", detail)
        self._clear_at[caller] = clear_at
        self._clear_at.move_to_end(caller)
        if len(self._clear_at) > _MOST_CALLERS:
            self._clear_at.popitem(last=False)
