"""Routes for a league's games. Their results go through the same routes as any table's."""

from litestar import Controller, delete, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.tournament.league.commands import Arrange, CallOff
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted, receipted


class GameBody(Reasoned, kw_only=True):
    players: tuple[str, str]


class Arranged(Receipted):
    round: int
    table: int
    game: str | None


class LeagueApi(Controller):
    @post("/games")
    async def arrange_game(
        self, data: JSONBody[GameBody], submit: NamedDependency[Submit]
    ) -> Arranged:
        """Arrange a league's game. If the two have one open, this accepts it and gives that one."""
        hosted, seq, receipt, _, entry = await submit(Arrange(data.players), data.reason)
        assert entry
        state, number = hosted.subject.state, entry.action.table
        table = state.called_off.get(number) or state.round(1).table(number)
        return Arranged(seq, receipt, 1, number, table.game)

    @delete("/games/{table:int}", status_code=200)
    async def call_off_game(
        self, table: FromPath[int], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Call off a league's game: as its player before any play, or as staff with a reason."""
        return receipted(await submit(CallOff(table), data.reason))

    @delete("/games", status_code=200)
    async def call_off_unplayed_games(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """For staff, with a reason: call off every game of a league that has no result."""
        return receipted(await submit(CallOff(), data.reason))
