"""Routes for a tournament's rounds: pairing, the clock and the cut."""

import asyncio
from typing import Annotated, Any, Literal

from litestar import Controller, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from warband_core.rules.interface.messages import Name
from warband_core.tournament import actions as a
from warband_core.tournament.commands.rounds import CutTo, PairNext, Publish, SeatLatePlayer, Swap
from warband_core.tournament.events import RulesBroken
from warband_core.tournament.parts import TableNumber
from warband_core.tournament.referee.reseating import round_or_draft
from warband_core.tournament.setup import MOST_PLAYERS, Minutes
from warband_core.tournament.tables import Table
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.writer import Appended
from warband_service.tournaments.rounds import views
from warband_service.tournaments.standings.views import Ordered, ordered
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted, receipted


class Overriding(Reasoned):
    override: bool = False
    """Go ahead though a hard rule is broken. It needs a `reason`."""


class RoundBody(Overriding):
    pairings: Annotated[list[tuple[str, str | None]], Meta(max_length=MOST_PLAYERS)] | None = None
    """Pairs by hand, in table order; by default, the pairing system's."""
    draft: bool = False
    options: dict[str, dict[str, Any]] = {}
    """Over the tournament's, for this round: its scenario and terrain, say."""


class SwapBody(Overriding, kw_only=True):
    players: tuple[str, str]


class PublishBody(Overriding):
    unless_stale: bool = False
    """Refuse it if anything that the draft rests on has changed."""


class SeatBody(Overriding, kw_only=True):
    player: str


class ClockBody(Reasoned):
    do: Literal["start", "pause", "extend", "reset"]
    minutes: Minutes | None = None
    table: TableNumber | None = None


class CutBody(Reasoned):
    size: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)]
    system: Name = "single-elimination"


class Rounds(Struct):
    rounds: list[views.RoundView]


class Paired(Receipted):
    round: int
    draft: bool
    tables: list[views.TableView]
    breaks: list[str]


class TableFilled(Receipted):
    game: str | None


class RoundsApi(Controller):
    @get("/rounds")
    async def get_rounds(self, access: NamedDependency[Access[HostedTournament]]) -> Rounds:
        """Every round with its results, and then any draft."""
        hosted = access.hosted
        return Rounds(await asyncio.to_thread(views.all_rounds, hosted.subject, hosted.now()))

    @get("/rounds/{n:int}")
    async def get_round(
        self, n: FromPath[int], access: NamedDependency[Access[HostedTournament]]
    ) -> views.RoundView:
        """A round's tables, results and clock."""
        t, now = access.hosted.subject, access.hosted.now()
        draft = t.state.draft
        if draft and draft.number == n:
            return views.round_view(t, draft, draft=True, now=now)
        return views.round_view(t, t.state.round(n), draft=False, now=now)

    @post("/rounds")
    async def pair_round(
        self, data: JSONBody[RoundBody], submit: NamedDependency[Submit]
    ) -> Paired:
        """Pair the next round and publish it, with its games, all at once; or only draft it."""
        command = PairNext(data.pairings, data.options, data.draft, data.override)
        return await asyncio.to_thread(_paired, await submit(command, data.reason))

    @post("/rounds/{n:int}/swap", status_code=200)
    async def swap_players(
        self, n: FromPath[int], data: JSONBody[SwapBody], submit: NamedDependency[Submit]
    ) -> Paired:
        """Make two players or teams change places in a draft or, with a reason, in the latest
        round. Two team-mates change boards."""
        appended = await submit(Swap(n, *data.players, data.override), data.reason)
        return await asyncio.to_thread(_paired, appended)

    @post("/rounds/{n:int}/publish")
    async def publish_round(
        self, n: FromPath[int], data: JSONBody[PublishBody], submit: NamedDependency[Submit]
    ) -> Paired:
        """Publish a draft, with its games, all at once."""
        appended = await submit(Publish(n, data.override, data.unless_stale), data.reason)
        return await asyncio.to_thread(_paired, appended)

    @delete("/rounds/{n:int}", status_code=200)
    async def withdraw_round(
        self, n: FromPath[int], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Discard a draft; or, with a reason, withdraw the latest round. It stays in the log."""
        return receipted(await submit(a.WithdrawRound(n), data.reason))

    @post("/rounds/{n:int}/clock", status_code=200)
    async def set_clock(
        self, n: FromPath[int], data: JSONBody[ClockBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Start, pause, extend or reset a round's clock, or extend one table's time."""
        return receipted(
            await submit(a.SetClock(n, data.do, data.minutes, data.table), data.reason)
        )

    @post("/rounds/{n:int}/tables/{table:int}/seat", status_code=200)
    async def take_bye_seat(
        self,
        n: FromPath[int],
        table: FromPath[int],
        data: JSONBody[SeatBody],
        submit: NamedDependency[Submit],
    ) -> TableFilled:
        """Seat a late player or team opposite the bye. No other table moves."""
        appended = await submit(SeatLatePlayer(n, table, data.player, data.override), data.reason)
        return TableFilled(appended.seq, appended.receipt, appended.action.game)

    @post("/cut")
    async def make_cut(self, data: JSONBody[CutBody], submit: NamedDependency[Submit]) -> Ordered:
        """Seed a cut from the standings. Its rounds are then paired like any other."""
        return ordered(await submit(CutTo(data.size, data.system), data.reason))

    @delete("/cut", status_code=200)
    async def take_back_cut(
        self, data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Take back a cut that has no round."""
        return receipted(await submit(a.MakeCut(0, ""), data.reason))


def _paired(appended: Appended) -> Paired:
    hosted, action = appended.hosted, appended.action
    t, draft = hosted.subject, isinstance(action, a.PairRound) and action.draft
    if t.state.teaming or not isinstance(action, a.PairRound):
        after = t.state_after(appended.seq)
        round_ = round_or_draft(after, action.round)
        whole, draft = list(round_.tables.values()), round_ is after.draft
    else:
        whole = [Table.of(each) for each in action.tables]
    tables = [views.table_view(t, table) for table in whole]
    broken = [event for event in appended.events if isinstance(event, RulesBroken)]
    breaks = [hosted.named(detail) for event in broken for detail in event.details]
    return Paired(appended.seq, appended.receipt, action.round, draft, tables, breaks)
