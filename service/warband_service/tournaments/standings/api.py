"""Routes that give the standings."""

from typing import Annotated

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter

from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.standings.views import Of, Standings, ranked_by, standings_of
from warband_service.web.request import whole_number

AsOf = Annotated[int | None, whole_number(0, "As of the end of this round, instead of now.")]
By = Annotated[str, QueryParameter(description="Rank by `points`, `total` or a category's id.")]


class StandingsApi(Controller):
    @get("/standings")
    async def get_standings(
        self,
        access: NamedDependency[Access[HostedTournament]],
        round: AsOf = None,
        of: FromQuery[Of] = "players",
        by: By = "points",
    ) -> Standings:
        """The players or teams in order, each with the sums behind their tiebreaks."""
        state = access.hosted.subject.state
        return ranked_by(await standings_of(access.hosted, round, of), state, by)
