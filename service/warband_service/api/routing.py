"""Declaring a route once, for both Litestar and the OpenAPI document."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from litestar import Request, Response
from litestar.handlers import HTTPRouteHandler

from warband_service.api.call import Call
from warband_service.hosting.host import Host

Method = Literal["GET", "POST", "PUT", "DELETE"]
Answerer = Callable[[Call], Awaitable[Any]]

JSON = "application/json"
_encode = msgspec.json.Encoder().encode


class _Json(Response[bytes]):
    """It has no headers or cookies of its own, and so skips Litestar's merging of them."""

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._send

    async def _send(self, _scope: Any, _receive: Any, send: Any) -> None:
        length = b"%d" % len(self.content)
        headers = [(b"content-type", b"application/json"), (b"content-length", length)]
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": self.content})


@dataclass(frozen=True, slots=True)
class Route:
    """The answerer's docstring describes it, and its return type is the answer's schema."""

    method: Method
    path: str
    answerer: Answerer
    status: int = 200
    body: type | str | None = None
    """A type for JSON, or the media type of a file."""
    gives: str = JSON
    query: Mapping[str, tuple[type, str]] = field(default_factory=dict)

    async def respond(self, call: Call) -> Response[Any]:
        answer = await self.answerer(call)
        if isinstance(answer, Response):
            return answer
        if self.gives == JSON:
            return _Json(_encode(answer), status_code=self.status, media_type=JSON)
        return Response(answer, status_code=self.status, media_type=self.gives)

    def handler(self, host: Host) -> HTTPRouteHandler:
        async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
            return await self.respond(Call(request, host))

        path = self.path.replace("}", ":str}")
        return HTTPRouteHandler(path, http_method=self.method, status_code=self.status)(handle)


class Routes(list[Route]):
    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix

    def add(self, method: Method, path: str, **details: Any) -> Callable[[Answerer], Answerer]:
        def register(answerer: Answerer) -> Answerer:
            self.append(Route(method, self._prefix + path, answerer, **details))
            return answerer

        return register
