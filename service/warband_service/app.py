"""The Litestar application: every feature's routes, under /v1 and beside the pages."""

from litestar import Litestar, Router
from litestar.types import ASGIApp, ControllerRouterHandler

from warband_service.games import routes as games
from warband_service.hosting.host import Host
from warband_service.logs.api import LogApi
from warband_service.logs.pages import AuditPages, JoinPages
from warband_service.site.api import SiteApi
from warband_service.site.pages import SitePages
from warband_service.site.rules.pages import RulesPages
from warband_service.tournaments import routes as tournaments
from warband_service.web import templating
from warband_service.web.authentication import BearerAuthentication, CookieAuthentication
from warband_service.web.dependencies import DEPENDENCIES
from warband_service.web.guards import chosen_role_only, own_pages_only
from warband_service.web.head import with_head
from warband_service.web.problems import answer_error
from warband_service.web.rate_limit import RateLimit
from warband_service.web.request import MOST_JSON_BYTES, StrictRequest, check_whole_numbers
from warband_service.web.request_log import with_request_log
from warband_service.web.sockets import SocketProblems


def create_app(host: Host) -> ASGIApp:
    app = create_litestar(host.config.rate_limit)
    app.state.host = host
    return with_request_log(with_head(app))  # Outside it, to see requests that match no route.


def create_litestar(rate_limit: int = 0) -> Litestar:
    routers = [_pages("/", [SitePages, RulesPages]), templating.static_files()]
    for kind, feature in (("game", games), ("tournament", tournaments)):
        log, api = f"/{kind}s/{{id:str}}", [*feature.API, LogApi]
        routers += [
            _api("/v1", feature.CREATION_API),
            _api(f"/v1{log}", api, kind=kind),
            _pages("/", feature.CREATION_PAGES),
            _pages(log, [*feature.PAGES, JoinPages, AuditPages], kind=kind),
            # The same routes for the pages' scripts, with their cookie. /v1 itself reads none.
            _pages(f"{log}/api", api, strict=True, kind=kind),
        ]
    limit = RateLimit(rate_limit) if rate_limit else None
    app = Litestar(
        [SiteApi, *routers],
        dependencies=DEPENDENCIES,
        middleware=[SocketProblems(), *filter(None, [limit])],
        before_request=check_whole_numbers,
        exception_handlers={Exception: answer_error},
        request_class=StrictRequest,
        request_max_body_size=MOST_JSON_BYTES,
        template_config=templating.template_config(),
        openapi_config=None,
        logging_config=None,
    )
    app.state.rate_limit = limit  # A socket's messages count too.
    return app


def _api(path: str, controllers: list[ControllerRouterHandler], **opt: str) -> Router:
    return Router(path, route_handlers=controllers, middleware=[BearerAuthentication()], opt=opt)


def _pages(
    path: str, controllers: list[ControllerRouterHandler], strict: bool = False, **opt: str
) -> Router:
    return Router(
        path,
        route_handlers=controllers,
        middleware=[CookieAuthentication()],
        guards=[own_pages_only, chosen_role_only] if strict else [own_pages_only],
        include_in_schema=False,
        opt=opt,
    )
