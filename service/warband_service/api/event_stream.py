"""Sending a log's entries as server-sent events."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from typing import Any

from litestar import Response

MEDIA_TYPE = "text/event-stream"

_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class EventStream(Response[object]):
    """Litestar's own stream costs more for each event. `Connection` drops a slow reader."""

    def __init__(self, frames: AsyncGenerator[bytes]) -> None:
        super().__init__(None, media_type=MEDIA_TYPE)
        self._frames = frames

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._run

    async def _run(self, _scope: Any, receive: Any, send: Any) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        sending = asyncio.create_task(self._send_frames(send))
        gone = asyncio.create_task(_disconnection(receive))
        try:
            await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            if not sending.cancel():
                sending.result()

    async def _send_frames(self, send: Any) -> None:
        async with contextlib.aclosing(self._frames) as frames:
            async for frame in frames:
                await send({"type": "http.response.body", "body": frame, "more_body": True})
        await send({"type": "http.response.body", "body": b""})


async def _disconnection(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
