"""Answering with a page, under a strict Content-Security-Policy, or with where to go next."""

import asyncio
import functools
from typing import Any

from litestar import Litestar, MediaType, Request, Response
from litestar.datastructures import Cookie
from litestar.response import Template
from litestar.types import Receive, Scope, Send

from warband_core.errors import NotFound
from warband_core.rules.loading import contributions
from warband_service.hosting.hosted import Hosted
from warband_service.web.citations import rule_links

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Page(Template):
    """One of `templates/`, drawn in a thread: a hall's slips take seconds."""

    def __init__(self, template: str, status: int = 200, /, **context: Any) -> None:
        # Not no-referrer, under which a browser may send `Origin: null` with the page's requests.
        headers = {"content-security-policy": POLICY, "referrer-policy": "same-origin"}
        name, html = f"{template}.html", MediaType.HTML
        super().__init__(
            name, context=context, headers=headers, status_code=status, media_type=html
        )

    def to_asgi_response(self, *arguments: Any, **more: Any) -> Any:
        _reload_if_outdated(more["request"])
        draw = functools.partial(super().to_asgi_response, *arguments, **more)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            self.context = _of_this_host(scope["app"]) | self.context
            await (await asyncio.to_thread(draw))(scope, receive, send)

        return respond


def _reload_if_outdated(request: Request[Any, Any, Any]) -> None:
    """A page of release 0.1.0 would draw today's parts with its own scripts and styles.

    It reloads only when told that it is gone. A browser's request has a Referer.
    """
    if request.headers.get("x-warband-page") == "1" and "referer" in request.headers:
        raise NotFound("not-found", "The host has been upgraded. Reload this page.")


async def part(request: Request[Any, Any, Any], name: str, /, **context: Any) -> dict[str, str]:
    """One of `templates/parts/`, for a script to put into its page."""
    assert request.app.template_engine
    template = request.app.template_engine.get_template(f"parts/{name}.html")
    return {"html": await asyncio.to_thread(template.render, _of_this_host(request.app) | context)}


def _of_this_host(app: Litestar) -> dict[str, Any]:
    """What any template may ask about the installed plugins and what the operator chose."""
    config = app.state.host.config

    def tiebreak_name(tiebreak: str) -> str:
        installed = contributions.tiebreaks(config.catalogue).get(tiebreak)
        return installed.it.name if installed else tiebreak

    return {
        "rule_links": rule_links(config.catalogue),
        "tiebreak_name": tiebreak_name,
        "has_channel": config.channel is not None,
        "needs_key": config.host_key is not None,
    }


def go_to(path: str, receipt: str, cookies: list[Cookie] | None = None) -> Response[Any]:
    """The answer to a page's form: where the browser goes next, and the receipt that it keeps."""
    return Response({"go": path, "receipt": receipt}, cookies=cookies)


def path_of(hosted: Hosted[Any]) -> str:
    return f"/{hosted.kind}s/{hosted.id}"


def join_link(origin: str, hosted: Hosted[Any], token: str) -> str:
    return f"{origin}{path_of(hosted)}/join#{token}"  # A browser sends a fragment to nobody.
