"""An httpx transport to an ASGI application on another thread's event loop.

httpx's own transport is async and Litestar's waits for the whole body, so neither can follow a
stream of server-sent events from a plain test.
"""

import asyncio
import itertools
import queue
from urllib.parse import unquote

import httpx

_CHUNK_BYTES = 2**16
_client_ports = itertools.count(1024)


class AsgiTransport(httpx.BaseTransport):
    """`call(scope, receive, send)` starts the application, and gives its loop and its future."""

    def __init__(self, call):
        self._call = call
        self._client = ("127.0.0.1", next(_client_ports))

    def handle_request(self, request):
        path, _, query = request.url.raw_path.partition(b"?")
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.3"},
            "http_version": "1.1",
            "method": request.method,
            "scheme": request.url.scheme,
            "root_path": "",
            "path": unquote(path.decode()),
            "raw_path": path,
            "query_string": query,
            "headers": [(name.lower(), value) for name, value in request.headers.raw],
            "client": self._client,
            "server": (request.url.host, request.url.port),
            "state": {},
        }
        exchange = _Exchange(request, self._call, scope)
        head = exchange.next_message()
        return httpx.Response(head["status"], headers=head.get("headers"), stream=exchange)


class _Exchange(httpx.SyncByteStream):
    """One request, and the body of its answer as it arrives. To close it is to hang up."""

    def __init__(self, request, call, scope):
        self._request = request
        self._unread = memoryview(request.read())
        self._sent = queue.SimpleQueue()
        self._hung_up = asyncio.Event()
        self._loop, self._answering = call(scope, self._receive, self._send)
        self._answering.add_done_callback(lambda _: self._sent.put(None))

    async def _receive(self):
        if self._unread is None:
            await self._hung_up.wait()
            return {"type": "http.disconnect"}
        chunk, self._unread = self._unread[:_CHUNK_BYTES], self._unread[_CHUNK_BYTES:] or None
        return {"type": "http.request", "body": bytes(chunk), "more_body": bool(self._unread)}

    async def _send(self, message):
        self._sent.put(message)

    def next_message(self):
        try:
            message = self._sent.get(timeout=self._request.extensions["timeout"]["read"])
        except queue.Empty:
            self.close()
            raise httpx.ReadTimeout("The application is silent.") from None
        if message is None:
            cause = None if self._answering.cancelled() else self._answering.exception()
            raise httpx.ReadError("The application left its answer unfinished.") from cause
        return message

    def __iter__(self):
        while True:
            message = self.next_message()
            if self._request.method != "HEAD":
                yield message.get("body", b"")
            if not message.get("more_body"):
                return

    def close(self):
        if not self._answering.done():
            self._loop.call_soon_threadsafe(self._hung_up.set)
