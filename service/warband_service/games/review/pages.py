"""The review's part of a game's page, which its script asks for until it is ready."""

from typing import Any

from litestar import Controller, get
from litestar.di import NamedDependency

from warband_service.games.play.moves import Moves
from warband_service.games.review.views import review_view, trying
from warband_service.hosting import threads
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.reviews import Review
from warband_service.web.pages import part
from warband_service.web.request import StrictRequest


class ReviewPages(Controller):
    @get("/review")
    async def review_part(
        self,
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedGame]],
        request: StrictRequest,
    ) -> dict[str, Any]:
        if (review := host.reviews.of(access.hosted)).progress < 1:
            return {"progress": review.progress}
        context = await threads.run_rules(access.hosted.subject, _context, access, review)
        needs_key = host.config.host_key is not None and not access.viewer
        return await part(request, "review", needs_key=needs_key, **context)


def _context(access: Access[HostedGame], review: Review) -> dict[str, Any]:
    hosted = access.hosted
    return {
        "base": f"/games/{hosted.id}",
        "role": access.viewer or "spectator",
        "seated": access.viewer in hosted.subject.setup.seats,
        "review": review_view(hosted, review),
        "moves": Moves(hosted, access.viewer, review.ending[0]),
        "named": hosted.story().named,
        "trying": lambda seat: trying(hosted, access.viewer, seat),
    }
