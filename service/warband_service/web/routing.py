"""Declaring pages, and the requests that their scripts make."""

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from litestar import Request, Response
from litestar.handlers import HTTPRouteHandler

from warband_core.errors import DamagedLog
from warband_service.api.problems import answer_with_problem, problem_of
from warband_service.api.routing import Method, Route
from warband_service.hosting.host import Host
from warband_service.web.page_call import PageCall
from warband_service.web.rendering import rendered
from warband_service.web.roles import game_roles, tournament_roles

Answerer = Callable[[PageCall], Awaitable[Response[Any]]]

_A_GAME = re.compile(r"/games/\w+")
_UNDER_A_LOG = re.compile(r"/v1/(games|tournaments)/\{id\}(.*)")


class Pages(list[tuple[Method, str, Answerer]]):
    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix

    def add(self, method: Method, path: str) -> Callable[[Answerer], Answerer]:
        def register(answerer: Answerer) -> Answerer:
            self.append((method, self._prefix + path, answerer))
            return answerer

        return register


def with_cookies(routes: list[Route]) -> Iterator[tuple[Method, str, Answerer]]:
    """Each route of a log again, under its pages and their cookie. /v1 itself reads none."""
    for route in routes:
        if found := _UNDER_A_LOG.fullmatch(route.path):
            yield route.method, f"/{found[1]}/{{id}}/api{found[2]}", _by_cookie(route, found[1])


def _by_cookie(route: Route, kind: str) -> Answerer:
    async def answerer(call: PageCall) -> Response[Any]:
        await (game_roles if kind == "games" else tournament_roles)(call, strictly=True)
        return await route.respond(call)

    return answerer


def handler(method: Method, path: str, answerer: Answerer, host: Host) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        call = PageCall(request, host)
        if method != "GET":
            call.check_not_forged()
        return await answerer(call)

    pattern = re.sub(r"\{(\w+)\}", r"{\1:str}", path)
    return HTTPRouteHandler(pattern, http_method=method, status_code=200)(handle)


def answer_for_browser(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """A person gets a page, and a program a problem."""
    response = answer_with_problem(request, error)
    headers, path = request.headers, request.scope["path"]
    if path.startswith("/v1/"):
        return response
    if "x-warband-page" in headers and response.status_code != 500:
        # Browsers log every 4xx as an error, and a refusal is ordinary while a card is dragged.
        response.status_code = 200
    elif "text/html" in headers.get("accept", ""):
        problem = problem_of(error)
        game = _A_GAME.match(path) if isinstance(error, DamagedLog) else None
        return rendered("problem", problem.status, problem=problem, damaged=game and game[0])
    return response
