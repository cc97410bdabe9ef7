"""The route of a game's review."""

from litestar import Controller, MediaType, Response, get
from litestar.di import NamedDependency

from warband_service.games.review.views import GameReview, review_view
from warband_service.hosting import threads
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame


class ReviewApi(Controller):
    @get("/review", media_type=MediaType.JSON, opt={"other_statuses": [202]})
    async def get_review(
        self, host: NamedDependency[Host], access: NamedDependency[Access[HostedGame]]
    ) -> Response[GameReview]:
        """After a result: the chances and the turning points. 202 while they are worked out."""
        hosted = access.hosted
        if (review := host.reviews.of(hosted)).progress < 1:
            return Response(GameReview([], []), status_code=202, headers={"retry-after": "1"})
        return Response(await threads.run_rules(hosted.subject, review_view, hosted, review))
