"""A tournament on paper. Each sheet bears the checkpoint at which it was drawn."""

import asyncio

from litestar import Response

from warband_core.tournament.actions import ReplaceToken
from warband_service.api.tournament_views import standings_view
from warband_service.hosting.tokens import Caller
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page
from warband_service.web.routing import Pages
from warband_service.web.tournament_event import TournamentPage, event_of
from warband_service.web.tournament_links import unprintable, unused_links

pages = Pages("/tournaments/{id}/print")


@pages.add("GET", "")
async def sheets_page(call: PageCall) -> Response[str]:
    return await page("tournament/sheets", page=await event_of(call))


@pages.add("GET", "/slips")
async def slips(call: PageCall) -> Response[str]:
    event, only = await event_of(call), call.query("player")
    event.requester.need_staff("print the players' links")
    links = await unused_links(call, event)
    players = [p for p in event.state.players if p in links and only in (None, p)]
    return await page(
        "tournament/print/slips",
        page=event,
        slips=[(player, links[player]) for player in event.by_name(players)],
        unprintable=[] if only else unprintable(event, links),
    )


@pages.add("POST", "/slips")
async def renew_slips(call: PageCall) -> Response[bytes]:
    """New links for the players whose slips this organiser cannot print. A repeat finds none."""
    event = await event_of(call)
    event.requester.need_organiser("replace the players' links")
    for player in unprintable(event, await unused_links(call, event)):
        await _renew(call, event, player)
    return answer({"go": event.link("/print/slips"), "receipt": event.hosted.checkpoint})


async def _renew(call: PageCall, event: TournamentPage, player: str) -> None:
    caller = Caller(call.token)  # Without the request's Idempotency-Key, which fits one entry.
    await call.host.tournaments.write(caller, event.hosted, lambda _: ReplaceToken(player))


@pages.add("GET", "/standings")
async def standings(call: PageCall) -> Response[str]:
    event, through = await event_of(call), call.number("round", least=1)
    if through:
        event.state.round(through)
    # Of the very state that the printed checkpoint vouches for.
    ranked = await asyncio.to_thread(
        standings_view, event.tournament, event.state, event.seq, through
    )
    rows = ranked.standings
    return await page("tournament/print/standings", page=event, rows=rows, through=through)


@pages.add("GET", "/tables")
async def pairings_by_table(call: PageCall) -> Response[str]:
    return await _of_round(call, "tables")


@pages.add("GET", "/names")
async def pairings_by_name(call: PageCall) -> Response[str]:
    return await _of_round(call, "names")


@pages.add("GET", "/results")
async def result_slips(call: PageCall) -> Response[str]:
    return await _of_round(call, "results")


async def _of_round(call: PageCall, sheet: str) -> Response[str]:
    event = await event_of(call)
    round_ = event.state.round(call.number("round", least=1) or len(event.state.rounds) or 1)
    return await page(f"tournament/print/{sheet}", page=event, round=round_)
