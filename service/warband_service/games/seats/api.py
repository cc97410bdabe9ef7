"""The route that replaces a game's token."""

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from warband_core.game.actions import ReplaceToken
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import NewToken


class SeatsApi(Controller):
    @post("/seats/{seat:str}/token", status_code=200)
    async def replace_seat_token(
        self, seat: FromPath[str], submit: NamedDependency[Submit]
    ) -> NewToken:
        """Replace a seat's token, or with `judge` the judge's. The old one ends at once."""
        appended = await submit(ReplaceToken(seat))
        return NewToken(appended.seq, appended.receipt, appended.tokens[seat])
