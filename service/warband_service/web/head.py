"""HEAD, for every GET route. Litestar would want a second handler for each."""

from typing import Any

from litestar.types import ASGIApp


def with_head(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") != "HEAD":
            return await app(scope, receive, send)
        as_get = scope | {"method": "GET"}

        async def send_head(message: Any) -> None:
            if message["type"] == "http.response.start":
                scope.update(as_get, method="HEAD")  # The request's log line reads its route there.
                await send(message)
                # The server then reports a disconnect, which ends a stream.
                await send({"type": "http.response.body"})

        return await app(as_get, receive, send_head)

    return answer
