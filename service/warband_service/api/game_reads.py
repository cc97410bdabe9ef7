"""Routes that show a game."""

import asyncio
from functools import partial

from litestar import Response

from warband_core.drawing.svg.scenes import draw_svg
from warband_core.log.report import AuditReport
from warband_service.api import following
from warband_service.api.call import Call
from warband_service.api.game_views import GameView, Offers, game_view, offers_view, told_entries
from warband_service.api.routing import Routes
from warband_service.api.shapes import LogPage
from warband_service.hosting.games import Visit
from warband_service.hosting.workbench import off_the_loop

routes = Routes("/v1/games/{id}")

_AT = {"at": (int, "Show the game just after this entry, instead of now.")}
_SVG = "image/svg+xml"


async def visit_of(call: Call) -> Visit:
    return await call.host.games.visit(call.path("id"), call.token)


@routes.add("GET", "", query=_AT)
async def get_game(call: Call) -> GameView:
    """The game as the caller may see it."""
    visit = await visit_of(call)
    at = visit.game.history.position(call.number("at"))
    if at == visit.game.seq and visit.game.is_warm:
        return game_view(visit, at)  # Quicker than the way to a thread and back.
    return await asyncio.to_thread(game_view, visit, at)


@routes.add("GET", "/offers")
async def get_offers(call: Call) -> Offers:
    """What the caller may do now. Each action is complete and legal."""
    visit = await visit_of(call)
    return await off_the_loop(visit.game, offers_view, visit, visit.game.seq)


@routes.add("GET", "/board.svg", query=_AT, gives=_SVG)
async def get_board(call: Call) -> Response[str]:
    """The board as the caller may see it."""
    visit = await visit_of(call)
    at = visit.game.history.position(call.number("at"))
    picture = await asyncio.to_thread(lambda: draw_svg(visit.story().scenes(visit.sight, at)))
    policy = {"content-security-policy": "default-src 'none'"}
    return Response(picture, media_type=_SVG, headers=policy)


@routes.add("GET", "/log", query=following.PAGE)
async def get_game_log(call: Call) -> LogPage:
    """The log's entries, each with its sentences."""
    visit = await visit_of(call)
    return await following.log_page(call, visit.hosted, partial(told_entries, visit))


@routes.add("GET", "/stream", query=following.AFTER, gives=following.EVENT_STREAM)
async def stream_game(call: Call) -> Response[object]:
    """One server-sent event for each entry, with `id` = `seq`; Last-Event-ID resumes it."""
    hosted, token = (await visit_of(call)).hosted, call.token

    def audience() -> tuple[object, following.Teller]:
        visit = call.host.games.revisit(hosted, token)
        view = visit.sight if visit.game.secret_entries else None
        # Erasing a name changes the tournament, and with it the sentences here.
        return (view, hosted.parent and hosted.parent.subject.seq), partial(told_entries, visit)

    return following.event_stream(call, hosted, audience)


@routes.add("GET", "/export", gives=following.ZIP)
async def export_game(call: Call) -> Response[bytes]:
    """The archive, with the openings that the caller may see."""
    archive = await call.host.games.export(call.path("id"), call.token)
    return await following.download(archive, call.path("id"))


@routes.add("GET", "/audit")
async def audit_game(call: Call) -> AuditReport:
    """Check the stored bytes and referee them again, as far as the caller may see."""
    return await call.host.games.audit(call.path("id"), call.token)
