"""The pages of a tournament's players: signing up, the list of all, and each one's own."""

from functools import partial
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody

from warband_core.tournament.draws.why import why_this_opponent
from warband_service.tournaments.lists.views import list_builder, revisions
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.tournaments.players.api import EntryBody, find_mentions, may_erase
from warband_service.tournaments.players.links import joined, unused_links
from warband_service.tournaments.players.views import absent, listless
from warband_service.tournaments.standings import ranks
from warband_service.tournaments.standings.views import Of, standings_of
from warband_service.web.cookies import Held, Wallet
from warband_service.web.dependencies import Submit
from warband_service.web.pages import Page, go_to, join_link, path_of


class PlayersPages(TournamentPages):
    @get("/sign-up")
    async def sign_up_page(
        self, page: NamedDependency[TournamentPage], team: FromQuery[str] = ""
    ) -> Page:
        return page.show("sign_up", joining=team if team in page.state.teams else None)

    @post("/sign-up", status_code=200, for_guests=True)
    async def sign_up(
        self,
        data: JSONBody[EntryBody],
        submit: NamedDependency[Submit],
        wallet: NamedDependency[Wallet],
    ) -> Response[Any]:
        """As a guest, whatever else this browser holds; it then holds the new player too."""
        submit.token = None
        command = data.command()
        hosted, _, receipt, tokens, _ = await submit(command, data.reason, nonce=data.nonce)
        ((player, token),) = tokens.items()
        cookies = wallet.adding(hosted, [Held(player, token)])
        return go_to(f"{path_of(hosted)}?as={player}", receipt, cookies)

    @get("/players")
    async def players_page(
        self, page: NamedDependency[TournamentPage], only: FromQuery[str] = "all"
    ) -> Page:
        return show_players(page, only)

    @get("/players/{player:str}")
    async def player_page(
        self, player: FromPath[str], page: NamedDependency[TournamentPage]
    ) -> Page:
        if player in page.state.removed:
            return page.show("removed", player=player)
        return page.show(
            "player",
            player=page.player(player),
            **await rank_context(page, player),
            revisions=revisions(page, player),
            builder=await list_builder(page) if page.staff else None,
            link=unused_links(page, [player]).get(player),
            joined=page.staff and player in joined(page),
        )

    @get("/players/{player:str}/erase", guards=[may_erase])
    async def erase_page(
        self, player: FromPath[str], page: NamedDependency[TournamentPage]
    ) -> Page:
        mentions = await find_mentions(page.host, page.hosted, player)
        return page.show("erase", player=page.player(player), mentions=mentions)

    @get("/move")
    async def move_page(self, page: NamedDependency[TournamentPage]) -> Page:
        """The visitor's own link, on a page of its own so that it is never on show by chance."""
        return page.show(
            "move", link=page.token and join_link(page.origin, page.hosted, page.token)
        )


async def rank_context(page: TournamentPage, who: str) -> dict[str, Any]:
    """What the page of a player or a team needs to explain their rank."""
    of: Of = "teams" if who in page.state.teams else "players"
    standings = await standings_of(page.hosted, page.earlier_round, of)
    row = ranks.row_of(standings, who)
    return {
        "id": who,
        "as_of": standings.round,
        "row": row,
        "standings": standings,
        "why_paired": partial(why_this_opponent, page.tournament, page.state, who),
        "gaps": ranks.gaps(standings, row) if row else [],
    }


def show_players(page: TournamentPage, only: str = "all") -> Page:
    groups = {
        "all": list(page.state.players),
        "absent": absent(page.state),
        "no-list": listless(page.state),
        "no-team": page.teams.teamless,
        "out": [name for name, each in page.state.players.items() if each.status != "active"],
    }
    only = only if only in groups else "all"
    found = page.find_players(page.by_name(groups[only]))
    return page.show("players", groups=groups, only=only, found=found)
