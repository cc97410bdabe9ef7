"""The sheets to print. Each bears the checkpoint at which it was drawn."""

from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery

from warband_core.tournament.actions import ReplaceToken
from warband_service.hosting.hosted import Submission
from warband_service.hosting.tokens import Caller
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.players.links import unprintable, unused_links
from warband_service.web.guards import organiser_only, staff_only
from warband_service.web.pages import Page, go_to


class PrintPages(TournamentPages):
    path = "/print"

    @get()
    async def sheets_page(self, page: NamedDependency[TournamentPage]) -> Page:
        return page.show("sheets")

    @get("/slips", guards=[staff_only("print the players' links")])
    async def slips(
        self, page: NamedDependency[TournamentPage], player: FromQuery[str | None] = None
    ) -> Page:
        links = unused_links(page, page.state.players)
        players = [p for p in page.state.players if p in links and player in (None, p)]
        return page.show(
            "print/slips",
            slips=[(each, links[each]) for each in page.by_name(players)],
            unprintable=[] if player else unprintable(page, links),
        )

    @post("/slips", status_code=200, guards=[organiser_only("replace the players' links")])
    async def renew_slips(self, page: NamedDependency[TournamentPage]) -> Response[Any]:
        """New links for players whose slips this organiser cannot print. A repeat finds none."""
        caller = Caller(page.token)  # Without the request's Idempotency-Key, which fits one entry.
        for player in unprintable(page, unused_links(page, page.state.players)):
            await page.host.writer.write(page.hosted, Submission(caller, ReplaceToken(player)))
        return go_to(page.link("/print/slips"), page.hosted.checkpoint)

    @get("/standings")
    async def standings(self, page: NamedDependency[TournamentPage]) -> Page:
        if through := page.round_asked:
            page.state.round(through)
        ranked = await page.standings_to_print(through, page.of)
        return page.show("print/standings", rows=ranked.standings, through=through)

    @get("/tables")
    async def pairings_by_table(self, page: NamedDependency[TournamentPage]) -> Page:
        return _of_round(page, "tables")

    @get("/names")
    async def pairings_by_name(self, page: NamedDependency[TournamentPage]) -> Page:
        return _of_round(page, "names")

    @get("/results")
    async def result_slips(self, page: NamedDependency[TournamentPage]) -> Page:
        return _of_round(page, "results")


def _of_round(page: TournamentPage, sheet: str) -> Page:
    number = page.round_asked or len(page.state.rounds) or 1
    return page.show(f"print/{sheet}", round=page.state.round(number))
