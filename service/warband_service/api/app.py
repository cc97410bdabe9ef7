"""The Litestar application."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from litestar import Litestar, Response
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from warband_service.api import (
    about,
    game_openings,
    game_reads,
    game_writes,
    tournament_import,
    tournament_players,
    tournament_reads,
    tournament_rounds,
    tournament_setup,
)
from warband_service.api.call import Call
from warband_service.api.logs import with_request_log
from warband_service.api.openapi import openapi_document
from warband_service.api.rate_limit import RateLimit
from warband_service.api.routing import Route
from warband_service.hosting.host import Host


async def get_openapi(call: Call) -> dict[str, Any]:
    """This document."""
    return _document()


ROUTES: Sequence[Route] = (
    *about.routes,
    Route("GET", "/openapi.json", get_openapi),
    *game_openings.routes,
    *game_reads.routes,
    *game_writes.routes,
    *tournament_setup.routes,
    *tournament_reads.routes,
    *tournament_players.routes,
    *tournament_import.routes,
    *tournament_rounds.routes,
)


@functools.cache
def _document() -> dict[str, Any]:
    return openapi_document(ROUTES)


def create_api(
    host: Host, pages: Sequence[HTTPRouteHandler], answer_error: Callable[..., Response[Any]]
) -> ASGIApp:
    rate_limit = host.settings.rate_limit
    app = Litestar(
        [*(route.handler(host) for route in ROUTES), *pages],
        exception_handlers={Exception: answer_error},
        before_request=RateLimit(rate_limit).__call__ if rate_limit else None,
        request_max_body_size=None,  # Each route has its own limit, and its own words for it.
        openapi_config=None,
        logging_config=None,
    )
    return with_request_log(app)
