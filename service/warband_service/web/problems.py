"""Every error as an RFC 9457 problem."""

import re
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from warband_core import errors
from warband_core.decoding import encode
from warband_service.hosting.streams import TooManyRequests
from warband_service.hosting.tokens import BadToken
from warband_service.hosting.workers import WorkerFailed
from warband_service.store.contract import StoreUnavailable
from warband_service.web.pages import Page

MEDIA_TYPE = "application/problem+json"
FAILURE = "warband.failure"
"""Where a request's scope keeps its problem and error, for its log line and the metrics."""
_LONGEST_DETAIL = 4000
_A_GAME = re.compile(r"/games/\w+")


STATUSES: dict[type[errors.WarbandError], int] = {
    errors.Malformed: 400,
    BadToken: 401,
    errors.NotYours: 403,
    errors.NotFound: 404,
    errors.WrongMoment: 409,
    errors.TooLarge: 413,
    errors.Illegal: 422,
    TooManyRequests: 429,
    errors.PluginFailed: 503,
    errors.DamagedLog: 503,
    StoreUnavailable: 503,
    WorkerFailed: 503,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


class Problem(Struct, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None
    plugin: str | None = None
    field: str | None = None
    fault: str | None = None


def problem_of(error: Exception) -> Problem:
    if isinstance(error, errors.WarbandError):
        status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
        code, detail = error.code, error.detail
        if len(detail) > _LONGEST_DETAIL:  # It quotes what was sent; the fix is at its end.
            detail = f"{detail[: _LONGEST_DETAIL // 2]}…{detail[-_LONGEST_DETAIL // 4 :]}"
    elif isinstance(error, ValidationException) and isinstance(error.extra, list):
        status, code = 400, "malformed"
        detail = " ".join(
            f"`{each['key']}` is not valid: {each['message']}." for each in error.extra
        )
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status = error.status_code
        code = HTTPStatus(status).phrase.lower().replace(" ", "-")
        detail = f"{HTTPStatus(status).phrase}. /openapi.json lists the routes."
    else:
        status, code = 500, "internal-error"
        detail = "The service failed. Its log has the cause, under this answer's X-Request-ID."
    rule, plugin = getattr(error, "rule", None), getattr(error, "plugin", None)
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, code, detail, rule, plugin)
    if isinstance(error, errors.Misfit) and error.field and detail == error.detail:
        problem.field, problem.fault = error.field, error.fault
    return problem


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """A program gets a problem, and a person a page."""
    problem = problem_of(error)
    scope: Any = request.scope
    scope[FAILURE] = (problem, error)
    status, path = problem.status, scope["path"]
    if not path.startswith("/v1/"):
        if "x-warband-page" in request.headers and status != 500:
            # Browsers log every 4xx as an error, and a refusal is ordinary while a card is dragged.
            status = 200
        elif "text/html" in request.headers.get("accept", ""):
            game = _A_GAME.match(path) if isinstance(error, errors.DamagedLog) else None
            return Page("problem", status, problem=problem, damaged=game and game[0])
    headers = _HEADERS.get(problem.status) or getattr(error, "headers", None)
    return Response(encode(problem), status_code=status, media_type=MEDIA_TYPE, headers=headers)
