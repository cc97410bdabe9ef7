"""The links to a game's seats."""

from typing import Any

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from warband_core.game.actions import ReplaceToken
from warband_core.game.sentences import title_of
from warband_service.hosting.addresses import Reach
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.web.cookies import Held, Wallet
from warband_service.web.dependencies import Submit
from warband_service.web.guards import chosen_role_only
from warband_service.web.pages import Page, go_to, path_of


class SeatsPages(Controller):
    @get("/invite")
    async def invite_page(
        self,
        access: NamedDependency[Access[HostedGame]],
        wallet: NamedDependency[Wallet],
        reach: NamedDependency[Reach],
    ) -> Page:
        hosted = access.hosted
        held = (
            [] if hosted.parent else wallet.valid(hosted)
        )  # A table's links are its tournament's.
        return Page(
            "invite",
            base=path_of(hosted),
            origin=reach.origin,
            reach=reach,
            seq=hosted.subject.seq,
            named=hosted.named,
            rules=[title_of(rules.name) for rules in hosted.subject.setup.rules],
            waiting=[each for each in held if each.invited],
            own=[each for each in held if not each.invited],
        )

    @post("/seats/{seat:str}/link", status_code=200, guards=[chosen_role_only])
    async def new_link(
        self, seat: FromPath[str], submit: NamedDependency[Submit], wallet: NamedDependency[Wallet]
    ) -> Response[Any]:
        """A judge replaces the token of somebody who lost their phone, and passes the link on."""
        game, _, receipt, tokens, entry = await submit(ReplaceToken(seat))
        held = Held(seat, tokens[seat], invited=entry is not None and seat != entry.by)
        return go_to(f"{path_of(game)}/invite", receipt, wallet.adding(game, [held]))
