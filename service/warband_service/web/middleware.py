"""Middleware as a plain factory. Litestar's base class looks for exclusions at every request."""

from abc import ABC, abstractmethod
from functools import partial

from litestar.types import ASGIApp, Receive, Scope, Send


class Middleware(ABC):
    def __call__(self, app: ASGIApp) -> ASGIApp:
        return partial(self.handle, next_app=app)

    @abstractmethod
    async def handle(
        self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp
    ) -> None: ...
