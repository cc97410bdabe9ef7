"""Routes for a league's games. Their results go through the same routes as any table's."""

from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from warband_core.game.setup import is_staff
from warband_core.tournament.league.commands import Arrange, CallOff
from warband_core.tournament.league.referee import check_is_league
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.league.views import Opponent, opponents_of
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted


class GameBody(Reasoned, kw_only=True):
    players: tuple[str, str]


class Arranged(Receipted):
    round: int
    table: int
    game: str | None


class CalledOff(Receipted):
    tables: tuple[int, ...]


class Opponents(Struct):
    opponents: list[Opponent]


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
    ) -> CalledOff:
        """Call off a league's game: as its player before any play, or as staff with a reason."""
        appended = await submit(CallOff(table), data.reason)
        return CalledOff(appended.seq, appended.receipt, appended.action.tables)

    @delete("/games", status_code=200)
    async def call_off_unplayed_games(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> CalledOff:
        """For staff, with a reason: call off every game of a league that has no result."""
        appended = await submit(CallOff(), data.reason)
        return CalledOff(appended.seq, appended.receipt, appended.action.tables)

    @get("/players/{player:str}/opponents")
    async def get_opponents(
        self, player: FromPath[str], access: NamedDependency[Access[HostedTournament]]
    ) -> Opponents:
        """Everybody else in a league, each with why this player cannot play them now, if so."""
        t = access.hosted.subject
        check_is_league(t)
        return Opponents(opponents_of(t, t.state, player, is_staff(access.viewer or "")))
