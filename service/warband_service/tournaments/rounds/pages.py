"""The page of a round's pairings."""

from functools import partial

from litestar import get
from litestar.di import NamedDependency

from warband_service.tournaments.league.views import games_owed
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.web.pages import Page


class RoundsPages(TournamentPages):
    @get("/pairings")
    async def pairings_page(self, page: NamedDependency[TournamentPage]) -> Page:
        return show_pairings(page)


def show_pairings(page: TournamentPage) -> Page:
    round_ = page.state.round(page.earlier_round) if page.earlier_round else page.latest
    tables = [*round_.tables.values()] if round_ else []
    found = page.find_tables(reversed(tables) if round_ and round_.arranged else tables)
    running = round_ and round_.arranged and not (page.state.cut or page.state.finished)
    owed = partial(games_owed, page.state) if running else None  # For the drawing thread.
    return page.show("pairings", round=round_, found=found, owed=owed)
