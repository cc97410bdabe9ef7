"""The pages of a tournament's teams: the list of all, and each one's own."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath

from warband_core.tournament.referee.teams import teaming_of
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.players.pages import rank_context
from warband_service.tournaments.teams.views import team_view
from warband_service.web.pages import Page


class TeamsPages(TournamentPages):
    @get("/teams")
    async def teams_page(self, page: NamedDependency[TournamentPage]) -> Page:
        return show_teams(page)

    @get("/teams/{team:str}")
    async def team_page(self, team: FromPath[str], page: NamedDependency[TournamentPage]) -> Page:
        if team in page.state.dissolved:
            return show_teams(page)
        view = team_view(page.tournament, team)
        return page.show("teams/team", player=view, **await rank_context(page, team))


def show_teams(page: TournamentPage) -> Page:
    teaming_of(page.state)
    return page.show("teams/list", found=page.find_players(page.by_name(page.state.teams)))
