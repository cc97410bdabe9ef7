"""Creating a tournament from the home page, its settings, and its log."""

import asyncio
from typing import Annotated, Any

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec.structs import replace

from warband_core.game.sentences import title_of
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.story.entries import tell_players
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import ToldEntry
from warband_service.tournaments.desk.pages import front_page
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.paging import PAGE_SIZE
from warband_service.tournaments.players.links import unused_links
from warband_service.tournaments.setup.api import NewTournamentBody
from warband_service.web.cookies import Held, Wallet
from warband_service.web.dependencies import Submit
from warband_service.web.guards import host_key_only
from warband_service.web.pages import Page, go_to, path_of
from warband_service.web.request import whole_number


class NewTournamentPages(Controller):
    @post("/tournaments", status_code=200, guards=[host_key_only])
    async def start_tournament(
        self,
        data: JSONBody[NewTournamentBody],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
        wallet: NamedDependency[Wallet],
    ) -> Response[Any]:
        hosted, _, receipt, tokens, _ = await submit.new_log(await data.command(host.config))
        held = [Held(holder, token) for holder, token in tokens.items()]
        return go_to(path_of(hosted), receipt, wallet.adding(hosted, held))


class SetupPages(TournamentPages):
    @get("/settings")
    async def settings_page(self, page: NamedDependency[TournamentPage]) -> Page:
        if page.lost:
            return await front_page(page)
        page.requester.need_organiser("change the settings")
        catalogue = page.tournament.catalogue
        system = contributions.pairing_systems(catalogue).get(page.setup.system)
        return page.show(
            "settings",
            links=unused_links(page, page.state.judges),
            system=system.it.name if system else page.setup.system,
            parts_clubs=system
            and system.it.parts_clubs
            and page.takes("open.settings.clubs_apart"),
            rules=[title_of(name) for name in page.setup.game.rules] if page.setup.game else [],
            tiebreaks=[each.it for each in contributions.tiebreaks(catalogue).values()],
        )

    @get("/log")
    async def log_page(
        self,
        page: NamedDependency[TournamentPage],
        before: Annotated[int | None, whole_number(1)] = None,
    ) -> Page:
        end = min(before or page.seq + 1, page.seq + 1)
        run = range(max(0, end - PAGE_SIZE), end)
        entries = await asyncio.to_thread(page.hosted.tell, page.you, run)
        if not page.staff:
            entries = await asyncio.to_thread(_without_drafts, page.tournament, entries)
        return page.show("log", entries=entries, run=run)


def _without_drafts(t: Tournament, entries: list[ToldEntry]) -> list[ToldEntry]:
    """Each keeps its line, since a gap in a signed log would look like tampering."""
    return [
        replace(entry, text=tell_players(t, entry.seq))
        if isinstance(entry.action, a.PairRound) and entry.action.draft
        else entry
        for entry in entries
    ]
