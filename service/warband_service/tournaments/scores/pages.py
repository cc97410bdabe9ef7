"""The grid in which staff type the scores of categories, and the rankings that they give."""

from collections import Counter

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery

from warband_core.tournament.awards import TOTAL
from warband_service.tournaments.desk.pages import front_page
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.scores.views import as_shown, who_is_ranked
from warband_service.tournaments.standings.views import Of, standings_of
from warband_service.web.pages import Page


class ScoresPages(TournamentPages):
    @get("/awards")
    async def awards_page(
        self,
        page: NamedDependency[TournamentPage],
        by: FromQuery[str] = TOTAL,
        who: FromQuery[Of] = "players",  # Not the page's own `of`, which begins with the teams.
    ) -> Page:
        # The category that is being watched may be taken away.
        by = by if any(each.id == by for each in page.state.categories) else TOTAL
        standings = as_shown(await standings_of(page.hosted, None, who), page.state, by)
        found = page.find_players(standings.standings, lambda row: row.player)
        return page.show("awards", by=by, of=who, standings=standings, found=found)

    @get("/print/awards")
    async def awards_sheet(self, page: NamedDependency[TournamentPage]) -> Page:
        rankings = {
            of: as_shown(await page.standings_to_print(None, of), page.state)
            for of in who_is_ranked(page.state)
        }
        return page.show("print/awards", rankings=rankings)

    @get("/scores")
    async def scores_page(self, page: NamedDependency[TournamentPage]) -> Page:
        if page.lost:
            return await front_page(page)
        page.requester.need_staff("give scores")
        players, scores = page.state.players, page.state.scores
        return page.show(
            "scores",
            found=page.find_players(page.by_name(players)),
            scored=Counter(category for player in players for category in scores.get(player, ())),
        )
