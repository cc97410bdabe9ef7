"""The service's own log, which holds no token, name or secret."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from typing import Any

import msgspec
import structlog

from warband_service.hosting.workers import frames_of
from warband_service.server.output import queued_output


@contextlib.contextmanager
def service_log() -> Iterator[None]:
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
    # After the renderer is made, which on Windows sets the real console up for colours.
    with queued_output():
        structlog.configure(
            processors=[*shared, renderer],
            logger_factory=structlog.WriteLoggerFactory(sys.stderr),
            cache_logger_on_first_use=True,
        )
        handler = logging.StreamHandler()
        formatter = structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=shared)
        handler.setFormatter(formatter)
        logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
        yield


def _frames_only(_logger: object, _method: str, line: Any) -> Any:
    error = line.pop("exc_info", None)
    error = error[1] if isinstance(error, tuple) else error
    if isinstance(error, BaseException):
        line["exception"] = frames_of(error)
    return line
