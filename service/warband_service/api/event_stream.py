"""Sending a log's entries as server-sent events."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from typing import Any

from litestar import Response

MEDIA_TYPE = "text/event-stream"
SLOWEST_READER = 30.0
"""Seconds for which a client may take in nothing that was sent. It can resume where it was."""

_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class EventStream(Response[object]):
    """Litestar's own stream has no way to drop a slow reader, and costs more for each event."""

    def __init__(self, frames: AsyncGenerator[bytes]) -> None:
        super().__init__(None, media_type=MEDIA_TYPE)
        self._frames = frames
        self._sending_since: float | None = None

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._run

    async def _run(self, _scope: Any, receive: Any, send: Any) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        sending = asyncio.create_task(self._send_frames(send))
        gone = asyncio.create_task(_disconnection(receive))
        try:
            while not sending.done() and not gone.done() and not self._stuck():
                await asyncio.wait(
                    [sending, gone], timeout=SLOWEST_READER / 4, return_when=asyncio.FIRST_COMPLETED
                )
        finally:
            gone.cancel()
            if not sending.cancel():
                sending.result()

    def _stuck(self) -> bool:
        since = self._sending_since
        return since is not None and asyncio.get_running_loop().time() - since > SLOWEST_READER

    async def _send_frames(self, send: Any) -> None:
        clock = asyncio.get_running_loop().time
        async with contextlib.aclosing(self._frames) as frames:
            async for frame in frames:
                self._sending_since = clock()
                await send({"type": "http.response.body", "body": frame, "more_body": True})
                self._sending_since = None
        await send({"type": "http.response.body", "body": b""})


async def _disconnection(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
