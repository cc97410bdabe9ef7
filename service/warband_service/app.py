"""The whole site: the API, and the pages beside it."""

import mimetypes

from litestar import Response
from litestar.types import ASGIApp

from warband_core.errors import NotFound
from warband_service.api.app import ROUTES, create_api
from warband_service.api.routing import Method
from warband_service.hosting.host import Host
from warband_service.web import (
    audit_pages,
    game_pages,
    home,
    joining,
    reference,
    tournament_pages,
    tournament_print,
)
from warband_service.web.page_call import PageCall
from warband_service.web.rendering import static_files
from warband_service.web.routing import Answerer, answer_for_browser, handler, with_cookies

# Windows's registry may say otherwise, and a browser runs no module of another type.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


async def static_file(call: PageCall) -> Response[bytes]:
    name = call.path("name").lstrip("/")
    if name not in static_files():
        raise NotFound("not-found", "There is no such file.")
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    forever = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(static_files()[name], media_type=kind, headers=forever)


def create_app(host: Host) -> ASGIApp:
    pages: list[tuple[Method, str, Answerer]] = [
        ("GET", "/static/{version}/{name:path}", static_file),
        *with_cookies(list(ROUTES)),
        *home.pages,
        *joining.pages,
        *game_pages.pages,
        *tournament_pages.pages,
        *tournament_print.pages,
        *audit_pages.pages,
        *reference.pages,
    ]
    return create_api(host, [handler(*each, host) for each in pages], answer_for_browser)
