"""One HTTP connection, with what uvicorn lacks: limits on the size of headers and on stalling,
and the body of a request that offers an upgrade.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from warband_core.decoding import encode
from warband_service.web.problems import MEDIA_TYPE, Problem

MOST_HEADER_BYTES = 64 * 2**10
STALL_SECONDS = 30.0
"""Seconds between two looks at a connection. One that stood still between them is cut off."""


class _Parser(httptools.HttpRequestParser):
    """Keeps what follows the head of a request whose upgrade is declined. uvicorn drops it."""

    again = b""
    """Such a request without its offer, for a new parser to read."""

    def __init__(self, connection: "Connection") -> None:
        super().__init__(connection)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's own has.

    def feed_data(self, data: bytes) -> None:  # type: ignore[override]
        try:
            super().feed_data(data)
        except httptools.HttpParserUpgrade as stop:
            if not self.again:
                raise
            self.again += data[stop.args[0] :]


class Connection(HttpToolsProtocol):
    parser: _Parser
    _header_bytes = 0
    _awaits_request = True
    _progress = 0
    _last_seen = (0, 0)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = _Parser(self)
        self._watch = self.loop.call_later(STALL_SECONDS, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._progress += 1
        while data and not self.transport.is_closing() and self.transport.get_protocol() is self:
            # The parser keeps a header until it ends, so it gets no more than there is room for.
            if not (room := MOST_HEADER_BYTES - self._header_bytes):
                return self._refuse_headers()
            piece, data = data[:room], data[room:]
            self._header_bytes += len(piece)
            super().data_received(piece)
            if self.parser.again:
                data, self.parser = self.parser.again + data, _Parser(self)
        return None

    def on_message_begin(self) -> None:
        self._awaits_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        if self._declines_upgrade():
            self.parser.again = self._head_without_upgrade()
        else:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.again:
            self._header_bytes, self._awaits_request = 0, False
            super().on_message_complete()

    def resume_writing(self) -> None:
        self._progress += 1
        super().resume_writing()

    def _declines_upgrade(self) -> bool:
        """Such as to h2c, which curl and Java offer. The parser would skip the request's body."""
        if not self.parser.should_upgrade():
            return False
        offer, path = dict(self.headers).get(b"upgrade"), self.url.partition(b"?")[0]
        takes_socket = self.parser.get_method() == b"GET" and path.endswith(b"/socket")
        return offer is not None and not (takes_socket and offer.lower() == b"websocket")

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        headers = (b"%s:%s\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, b"".join(headers))

    def _look(self) -> None:
        """It goes on after an upgrade, from when nobody says that the connection ends."""
        unsent = self.transport.get_write_buffer_size()
        owes = unsent or (self._awaits_request and not self.flow.read_paused)
        if owes and self._last_seen == (self._progress, unsent):
            self.transport.abort()  # `close` would wait for the client to read what is unsent.
        elif unsent or not self.transport.is_closing():
            self._last_seen = (self._progress, unsent)
            self._watch = self.loop.call_later(STALL_SECONDS, self._look)

    def _refuse_headers(self) -> None:
        title = "Request Header Fields Too Large"
        detail = f"The address and headers are over the limit of {MOST_HEADER_BYTES // 2**10} KiB."
        body = encode(Problem("about:blank", title, 431, "too-large", detail))
        head = f"HTTP/1.1 431 {title}\r\ncontent-type: {MEDIA_TYPE}\r\nconnection: close\r\n"
        if self.cycle is None or self.cycle.response_complete:
            self.transport.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        self.transport.close()
