"""The service's own log: a line a request, with no token, name or secret in it."""

import asyncio
import logging
import random
import re
import sys
import time
import traceback
from typing import Any

import msgspec
import structlog
from litestar.types import ASGIApp

from warband_service.api.metrics import count_request
from warband_service.api.problems import FAILURE
from warband_service.hosting.tokens import LOG_ID

_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
_EVERY_ANSWER = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]

logger = structlog.get_logger()


class _Output:
    """The lines of one turn of the event loop share a write to stderr. Trouble never waits."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def info(self, line: str) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return self.error(line)
        if not self._lines:
            loop.call_soon(self._write)
        return self._lines.append(line)

    def error(self, line: str) -> None:
        self._lines.append(line)
        self._write()

    debug = warning = critical = error

    def _write(self) -> None:
        lines, self._lines = self._lines, []
        sys.stderr.write("".join(f"{line}\n" for line in lines))
        sys.stderr.flush()


def configure_logging() -> None:
    """Readable on a terminal, JSON otherwise. Libraries' warnings take the same form."""
    shared: list[Any] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        _frames_only,
    ]
    renderer = (
        structlog.dev.ConsoleRenderer(pad_event_to=10, sort_keys=False)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(
            lambda line, **_: msgspec.json.encode(line, enc_hook=str).decode()
        )
    )
    output = _Output()
    structlog.configure(
        processors=[*shared, renderer],
        logger_factory=lambda *_: output,
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _frames_only(_logger: object, _method: str, line: Any) -> Any:
    """Where an exception arose, without its words or variables, which could tell a secret."""
    error = line.pop("exc_info", None)
    error = error[1] if isinstance(error, tuple) else error
    parts = []
    while isinstance(error, BaseException):
        parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
        error = error.__cause__
    if parts:
        line["exception"] = "\nwhich led to\n".join(reversed(parts))
    return line


def with_request_log(app: ASGIApp) -> ASGIApp:
    async def logged(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        sent = dict(scope["headers"]).get(b"x-request-id", b"")
        request_id = sent if _REQUEST_ID.fullmatch(sent) else b"%016x" % random.getrandbits(64)
        began, status = time.perf_counter(), 0

        async def send_marked(message: Any) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], list(message["headers"])
                seconds = time.perf_counter() - began
                count_request(scope["method"], scope.get("path_template"), status, seconds)
                names = dict(own)
                own += [header for header in _EVERY_ANSWER if header[0] not in names]
                message["headers"] = [*own, (b"x-request-id", request_id)]
            await send(message)

        try:
            await app(scope, receive, send_marked)
        finally:
            _log_request(scope, request_id.decode(), status, time.perf_counter() - began)

    return logged


def _log_request(scope: Any, request_id: str, status: int, seconds: float) -> None:
    # The route's pattern, never the path or query: people paste tokens anywhere.
    line = {
        "method": scope["method"],
        "route": scope.get("path_template"),
        "status": status,
        "ms": round(seconds * 1000, 1),
        "request_id": request_id,
    }
    if LOG_ID.fullmatch(log_id := scope.get("path_params", {}).get("id", "")):
        line["log"] = log_id
    line["code"], error = scope.pop(FAILURE, (None, None))
    if error is None:
        del line["code"]
    if status >= 500:
        logger.error("request", **line, plugin=getattr(error, "plugin", None), exc_info=error)
    else:
        logger.info("request", **line)
