"""Every error as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from warband_core import errors
from warband_core.decoding import encode
from warband_service.hosting.streams import TooManyRequests
from warband_service.hosting.tokens import BadToken
from warband_service.store.contract import StoreUnavailable

MEDIA_TYPE = "application/problem+json"
FAILURE = "warband.failure"
"""Where a request's scope keeps the error that its log line reports."""
_LONGEST_DETAIL = 4000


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


def problem_of(error: Exception) -> Problem:
    if isinstance(error, errors.WarbandError):
        status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
        code, detail = error.code, error.detail
        if len(detail) > _LONGEST_DETAIL:  # It quotes what was sent; the fix is at its end.
            detail = f"{detail[: _LONGEST_DETAIL // 2]}…{detail[-_LONGEST_DETAIL // 4 :]}"
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status = error.status_code
        code = HTTPStatus(status).phrase.lower().replace(" ", "-")
        detail = f"{HTTPStatus(status).phrase}. /openapi.json lists the routes."
    else:
        status, code = 500, "internal-error"
        detail = "The service failed. Its log has the cause, under this answer's X-Request-ID."
    rule, plugin = getattr(error, "rule", None), getattr(error, "plugin", None)
    return Problem("about:blank", HTTPStatus(status).phrase, status, code, detail, rule, plugin)


def answer_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = problem_of(error)
    scope: Any = request.scope
    scope[FAILURE] = (problem.code, error)
    headers = _HEADERS.get(problem.status) or getattr(error, "headers", None)
    return Response(
        encode(problem), status_code=problem.status, media_type=MEDIA_TYPE, headers=headers
    )
