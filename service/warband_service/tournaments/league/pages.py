"""The page on which a league's player picks an opponent."""

from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody

from warband_core.tournament.league.commands import Arrange
from warband_core.tournament.league.referee import check_is_league
from warband_service.tournaments.desk.pages import front_page
from warband_service.tournaments.league.api import GameBody
from warband_service.tournaments.league.views import opponents_of, own_obstacle
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.web.dependencies import Submit
from warband_service.web.guards import chosen_role_only
from warband_service.web.pages import Page, go_to


class LeaguePages(TournamentPages):
    @get("/opponents")
    async def opponents_page(
        self, page: NamedDependency[TournamentPage], to: FromQuery[str] = "arrange"
    ) -> Page:
        check_is_league(page.tournament)
        if not (page.you and page.you in page.state.players and page.self_paced):
            return await front_page(page)
        others = opponents_of(page.tournament, page.state, page.you, by_staff=False)
        place = {player: n for n, player in enumerate(page.by_name(page.state.players))}
        others.sort(key=lambda each: (each.code is not None, not each.table, place[each.player]))
        return page.show(
            "league/opponents",
            found=page.find_players(others, lambda each: each.player),
            reporting=to == "report",
            obstacle=own_obstacle(page),
        )

    @post("/opponents", status_code=200, guards=[chosen_role_only])
    async def arrange_and_go(
        self,
        data: JSONBody[GameBody],
        page: NamedDependency[TournamentPage],
        submit: NamedDependency[Submit],
    ) -> Response[Any]:
        """Arrange a game, and lead to its page, where its result is given."""
        arranged = await submit(Arrange(data.players), data.reason)
        return go_to(page.link(f"/rounds/1/tables/{arranged.action.table}"), arranged.receipt)
