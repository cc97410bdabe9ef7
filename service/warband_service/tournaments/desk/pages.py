"""A tournament's front page, which depends on who is looking."""

import asyncio
from functools import partial
from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery

from warband_core.tournament.draws.why import why_this_opponent
from warband_core.tournament.story.notices import notices_for
from warband_service.tournaments.desk.next_step import desk_context
from warband_service.tournaments.league.views import games_owed, open_desk_context, own_obstacle
from warband_service.tournaments.lists.views import list_builder, revisions
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.players.pages import show_players
from warband_service.tournaments.rounds.pages import show_pairings
from warband_service.tournaments.standings.pages import show_standings
from warband_service.tournaments.standings.ranks import row_of
from warband_service.tournaments.standings.settled import settled_standings
from warband_service.web.pages import Page
from warband_service.web.request import whole_number


class FrontPages(TournamentPages):
    @get()
    async def front(
        self,
        page: NamedDependency[TournamentPage],
        only: FromQuery[str] = "",
        since: Annotated[int | None, whole_number(0)] = None,
    ) -> Page:
        return await front_page(page, only, since)


async def front_page(page: TournamentPage, only: str = "", since: int | None = None) -> Page:
    """The desk for staff, their own page for a player, and what is on for anybody else."""
    if (
        page.staff
        and page.self_paced
        and (open_ := await asyncio.to_thread(open_desk_context, page))
    ):
        return page.show("league/desk", **open_)
    if page.staff:
        return page.show(
            "desk", **await asyncio.to_thread(desk_context, page, only == "open", since)
        )
    if page.you:
        standings = await settled_standings(page, "players")
        entrants = await settled_standings(page, "teams") if page.state.teaming else standings
        return page.show(
            "mine",
            only_of=[page.you],
            ranked_after=standings.round if standings.round < len(page.state.rounds) else None,
            row=row_of(standings, page.you),
            entrant=row_of(entrants, page.teams.own or page.you),
            ranked=entrants.ranked,
            entrants=entrants,
            standings=standings,
            why_paired=partial(why_this_opponent, page.tournament, page.state, page.you),
            notices=notices_for(page.tournament, page.you),
            revisions=revisions(page, page.you),
            obstacle=own_obstacle(page),
            owed=partial(games_owed, page.state, page.you),
            builder=await list_builder(page),
        )
    if page.state.rounds:
        ranks_lead = page.state.finished or page.self_paced
        return await show_standings(page) if ranks_lead else show_pairings(page)
    return page.show("sign_up", joining=None) if page.signing_up else show_players(page, only)
