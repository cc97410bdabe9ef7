"""A tournament's pages for the screen. Each shows a visitor the forms that they may use."""

import asyncio

from litestar import Response

from warband_core.tournament import actions as a
from warband_service.api import tournament_players
from warband_service.api.shapes import ToldEntry
from warband_service.api.tournament_reads import standings_of
from warband_service.api.tournament_views import told_entries
from warband_service.web import tournament_ranks as ranks
from warband_service.web.cookies import Held, Jar
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page, rendered
from warband_service.web.routing import Pages
from warband_service.web.tournament_desk import desk_context
from warband_service.web.tournament_event import PAGE_SIZE, TournamentPage, event_of
from warband_service.web.tournament_links import join_link, joined, unused_links
from warband_service.web.tournament_lists import count_lists, list_builder, revisions

pages = Pages("/tournaments/{id}")


@pages.add("GET", "")
async def front_page(call: PageCall) -> Response[str]:
    """The desk for staff, their own page for a player, and what is on for anybody else."""
    event = await event_of(call)
    if event.staff:
        settings, only_open = call.host.settings, call.query("only") == "open"
        return await asyncio.to_thread(
            lambda: rendered(
                "tournament/desk", page=event, **desk_context(event, settings, only_open)
            )
        )
    if event.you:
        return await page(
            "tournament/mine",
            page=event,
            row=ranks.row_of(await standings_of(event.attendance, None), event.you),
            revisions=revisions(event, event.you),
            builder=await list_builder(call, event),
        )
    if event.state.rounds:
        return await (standings_page if event.state.finished else pairings_page)(call)
    return await (sign_up_page if event.signing_up else players_page)(call)


@pages.add("GET", "/sign-up")
async def sign_up_page(call: PageCall) -> Response[str]:
    return await page("tournament/sign_up", page=await event_of(call))


@pages.add("POST", "/sign-up")
async def sign_up(call: PageCall) -> Response[bytes]:
    """As a guest, whatever else this browser holds; it then holds the new player too."""
    hosted = await call.host.tournaments.get(call.path("id"))
    entered, jar = await tournament_players.add_player(call), Jar.of_tournament(hosted.id)
    cookie = call.cookie(jar, [*call.valid(jar, hosted), Held(entered.player, entered.token)])
    go = f"/tournaments/{hosted.id}?as={entered.player}"
    return answer({"go": go, "receipt": entered.receipt}, cookie)


@pages.add("GET", "/players")
async def players_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    active = {name: p for name, p in event.state.players.items() if p.status == "active"}
    groups = {
        "all": list(event.state.players),
        "absent": [n for n, p in active.items() if event.settings.check_in and not p.checked_in],
        "no-list": [n for n, p in active.items() if event.settings.lists and not p.lists],
        "out": [name for name in event.state.players if name not in active],
    }
    only = asked if (asked := call.query("only")) in groups else "all"
    found = event.find_players(event.by_name(groups[only]))
    return await page("tournament/players", page=event, groups=groups, only=only, found=found)


@pages.add("GET", "/players/{player}")
async def player_page(call: PageCall) -> Response[str]:
    event, player = await event_of(call), call.path("player")
    standings = await standings_of(event.attendance, _earlier_round(call, event))
    row = ranks.row_of(standings, player)
    links = await unused_links(call, event)
    return await page(
        "tournament/player",
        page=event,
        player=event.player(player),
        as_of=standings.round,
        row=row,
        gaps=ranks.gaps(standings, row) if row else [],
        revisions=revisions(event, player),
        builder=await list_builder(call, event) if event.staff else None,
        link=links.get(player),
        joined=event.staff and player in joined(event),
    )


@pages.add("GET", "/players/{player}/erase")
async def erase_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    mentions = (await tournament_players.get_mentions(call)).mentions
    player = event.player(call.path("player"))
    return await page("tournament/erase", page=event, player=player, mentions=mentions)


@pages.add("GET", "/pairings")
async def pairings_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    number = _earlier_round(call, event)
    round_ = event.state.round(number) if number else event.latest
    found = event.find_tables(round_.tables.values() if round_ else ())
    return await page("tournament/pairings", page=event, round=round_, found=found)


@pages.add("GET", "/rounds/{n}/tables/{table}")
async def table_page(call: PageCall) -> Response[str]:
    event, number = await event_of(call), call.path_number("n")
    if number > len(event.state.rounds) and any(r.number == number for r in event.state.withdrawn):
        return await page("tournament/withdrawn", page=event, number=number)
    round_ = event.state.round(number)
    table, story = round_.table(call.path_number("table")), list[ToldEntry]()
    for entry in reversed(event.tournament.entries[: event.seq + 1]):
        action = entry.action
        if isinstance(action, a.PairRound) and action.round == round_.number:
            break
        if isinstance(action, a.TableAction | a.SetClock) and (
            (action.round, action.table) == (round_.number, table.number)
        ):
            story[:0] = told_entries(event.tournament, range(entry.seq, entry.seq + 1))
    return await page("tournament/table", page=event, round=round_, table=table, story=story)


@pages.add("GET", "/standings")
async def standings_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    through = _earlier_round(call, event)
    standings = await standings_of(event.attendance, through)
    found = event.find_players(standings.standings, lambda row: row.player)
    return await page("tournament/standings", page=event, through=through, found=found)


@pages.add("GET", "/bracket")
async def bracket_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    return await page("tournament/bracket", page=event, columns=ranks.bracket(event.state))


@pages.add("GET", "/projector")
async def projector_page(call: PageCall) -> Response[str]:
    event, show = await event_of(call), call.query("show")
    usual = ["bracket" if event.state.cut else "pairings", "standings"]
    return await page(
        "tournament/projector",
        page=event,
        panels=[show] if show in ("pairings", "standings", "bracket") else usual,
        rows=(await standings_of(event.attendance, None)).standings,
        columns=ranks.bracket(event.state),
    )


@pages.add("GET", "/log")
async def log_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    end = min(call.number("before", least=1) or event.seq + 1, event.seq + 1)
    run = range(max(0, end - PAGE_SIZE), end)
    entries = await asyncio.to_thread(told_entries, event.tournament, run)
    return await page("tournament/log", page=event, entries=entries, run=run)


@pages.add("GET", "/settings")
async def settings_page(call: PageCall) -> Response[str]:
    event = await event_of(call)
    if event.lost:
        return await front_page(call)
    event.requester.need_organiser("change the settings")
    links = await unused_links(call, event)
    return await page("tournament/settings", page=event, links=links, lists=count_lists(event))


@pages.add("GET", "/move")
async def move_page(call: PageCall) -> Response[str]:
    """The visitor's own link, on a page of its own so that it is never on show by chance."""
    event = await event_of(call)
    link = join_link(event, call.token) if event.you and call.token else None
    return await page("tournament/move", page=event, link=link)


def _earlier_round(call: PageCall, event: TournamentPage) -> int | None:
    """A later one means now, and is no error: the round being watched may be withdrawn."""
    number = call.number("round", least=1)
    return number if number and number < len(event.state.rounds) else None
