"""The pages that rank the players: standings, bracket and projector."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery

from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.scores.views import overall_rankings
from warband_service.tournaments.standings.bracket import bracket
from warband_service.tournaments.standings.ranks import broken_ties
from warband_service.tournaments.standings.views import standings_of
from warband_service.web.pages import Page


class StandingsPages(TournamentPages):
    @get("/standings")
    async def standings_page(self, page: NamedDependency[TournamentPage]) -> Page:
        return await show_standings(page)

    @get("/bracket")
    async def bracket_page(self, page: NamedDependency[TournamentPage]) -> Page:
        return page.show("bracket", columns=bracket(page.state))

    @get("/projector")
    async def projector_page(
        self, page: NamedDependency[TournamentPage], show: FromQuery[str] = ""
    ) -> Page:
        cut = page.state.cut
        usual = ["bracket" if cut else "pairings", "standings"]
        if cut and len(cut.seeds) > 4:  # It needs the whole width.
            usual = ["standings" if page.state.finished else "bracket"]
        if page.state.finished and page.state.has_score:
            usual = ["awards", "standings"]
        offered = ["pairings", "standings"] + ["bracket"] * bool(cut)
        offered += ["awards"] * bool(page.state.categories)
        # A screen may be set to the bracket before there is a cut.
        chosen = show if show in (*offered, "bracket") else None
        return page.show(
            "projector",
            chosen=chosen,
            panels=[chosen] if chosen else usual,
            rows=(await standings_of(page.hosted, None, page.of)).standings,
            offered=offered,
            rankings=await overall_rankings(page) if page.state.categories else {},
            columns=bracket(page.state),
        )


async def show_standings(page: TournamentPage) -> Page:
    standings = await standings_of(page.hosted, page.earlier_round, page.of)
    found = page.find_players(standings.standings, lambda row: row.player)
    cut, rounds = page.state.cut, page.state.rounds[: page.earlier_round]
    ties = broken_ties(standings, cut.seeds if cut and rounds and rounds[-1].cut else ())
    return page.show(
        "standings", standings=standings, through=page.earlier_round, found=found, ties=ties
    )
