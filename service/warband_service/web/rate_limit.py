"""Requests a second, per caller. Litestar's own limit is per address, which a whole hall shares."""

import time
from collections import OrderedDict

from litestar.types import ASGIApp, Receive, Scope, Send

from warband_service.hosting.streams import TooManyRequests
from warband_service.web.authentication import known_holder
from warband_service.web.middleware import Middleware

_BURST_SECONDS = 2
_HALL = 500
"""How many callers' worth one address gets: a whole hall shares one."""
_MOST_CALLERS = 20_000


class RateLimit(Middleware):
    """Those without a token are told apart by connection when they read, and on a route that is
    marked `for_guests`, which a whole hall posts to at once. Their other writes go by address.
    """

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._clear_at: OrderedDict[object, float] = OrderedDict()
        """When each caller will have its whole allowance again."""

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        address, port = scope.get("client") or ("", 0)
        # Anybody can make a token up, so only one that its log knows has its own allowance.
        caller: object = known_holder(scope)
        if caller is None:
            by_connection = (
                scope.get("method", "GET") == "GET" or "for_guests" in scope["route_handler"].opt
            )
            caller = (address, port if by_connection else "writes")
        self.admit(caller, address)
        await next_app(scope, receive, send)

    def admit(self, caller: object, address: str) -> None:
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
