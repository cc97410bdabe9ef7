"""A line in the service's log for each request, and the headers that every answer has."""

import random
import re
import time
from typing import Any

import structlog
from litestar.types import ASGIApp

from warband_core.log.log import LOG_ID
from warband_service.web.metrics import count_request
from warband_service.web.problems import FAILURE, Problem, problem_of

Failure = tuple[Problem, Exception]

_ID = "warband.request_id"
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
_EVERY_ANSWER = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]

logger = structlog.get_logger()


def with_request_log(app: ASGIApp) -> ASGIApp:
    async def logged(scope: Any, receive: Any, send: Any) -> None:
        sent = dict(scope["headers"]).get(b"x-request-id", b"")
        request_id = sent if _REQUEST_ID.fullmatch(sent) else b"%016x" % random.getrandbits(64)
        began, status = time.perf_counter(), 0
        if scope["type"] == "websocket":
            scope[_ID] = request_id.decode()
            await app(scope, receive, send)
            failure = scope.pop(FAILURE, None)
            return _log(scope, "SOCKET", scope[_ID], 101, time.perf_counter() - began, failure)

        async def send_marked(message: Any) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                # A page's script is sent its problems under a 200.
                status = scope[FAILURE][0].status if FAILURE in scope else message["status"]
                own = list(message["headers"])
                seconds = time.perf_counter() - began
                count_request(scope["method"], scope.get("path_template"), status, seconds)
                names = dict(own)
                own += [header for header in _EVERY_ANSWER if header[0] not in names]
                message["headers"] = [*own, (b"x-request-id", request_id)]
            await send(message)

        try:
            await app(scope, receive, send_marked)
        except Exception as error:  # Too late to be answered, as in the middle of a stream.
            scope[FAILURE], status = (problem_of(error), error), 500
            raise
        finally:
            seconds, failure = time.perf_counter() - began, scope.pop(FAILURE, None)
            _log(scope, scope["method"], request_id.decode(), status, seconds, failure)

    return logged


def log_message(scope: Any, began: float, failure: Failure | None = None) -> None:
    """A socket's message is counted as a request is. Only one that fails gets a line."""
    seconds, status = time.perf_counter() - began, failure[0].status if failure else 201
    count_request("MESSAGE", scope["path_template"], status, seconds)
    if failure:
        _log(scope, "MESSAGE", scope[_ID], status, seconds, failure)


def _log(
    scope: Any, method: str, request_id: str, status: int, seconds: float, failure: Failure | None
) -> None:
    # The route's pattern, never the path or query: people paste tokens anywhere.
    line = {
        "method": method,
        "route": scope.get("path_template"),
        "status": status,
        "ms": round(seconds * 1000, 1),
        "request_id": request_id,
    }
    if LOG_ID.fullmatch(log_id := scope.get("path_params", {}).get("id", "")):
        line["log"] = log_id
    problem, error = failure or (None, None)
    if problem:
        line["code"] = problem.code
        status = line["status"] = problem.status
    if status >= 500:
        logger.error("request", **line, plugin=getattr(error, "plugin", None), exc_info=error)
    else:
        logger.info("request", **line)
