"""The Rematch button."""

from typing import Any

from litestar import Controller, Response, post
from litestar.di import NamedDependency

from warband_core.errors import NotYours
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.rematches import find_rematch, start_rematch, take_seats
from warband_service.web.cookies import Held, Wallet
from warband_service.web.pages import go_to, path_of
from warband_service.web.request import StrictRequest


class RematchPages(Controller):
    @post("/rematch", status_code=200)
    async def rematch(
        self,
        access: NamedDependency[Access[HostedGame]],
        host: NamedDependency[Host],
        request: StrictRequest,
        wallet: NamedDependency[Wallet],
    ) -> Response[Any]:
        """The first player to ask makes it. Each gets the seats that answer to theirs here."""
        game, held = access.hosted, request.user.tokens
        rematch = await find_rematch(host, game) if held else None
        if rematch is None:
            if held.keys().isdisjoint(game.subject.setup.seats):
                raise NotYours("not-a-seat", "Only a player of this game can ask for a rematch.")
            rematch = await start_rematch(host, game)
        seats = [Held(*each) for each in (await take_seats(host, rematch, held)).items()]
        cookies = wallet.adding(rematch.hosted, seats) if seats else None
        return go_to(path_of(rematch.hosted), rematch.hosted.checkpoint, cookies)
