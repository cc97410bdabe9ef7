"""Routes for a tournament's rounds: pairing, the clock, results and disputes."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta

from warband_core.errors import NotFound
from warband_core.game.setup import is_staff
from warband_core.tournament import actions as a
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.referee.results import table_with_two
from warband_core.tournament.setup import MOST_PLAYERS, Minutes, Vp
from warband_core.tournament.state import Table
from warband_core.tournament.story import named
from warband_service.api.call import Call
from warband_service.api.entering import Reasoned, enter, enter_plainly, reason_in
from warband_service.api.routing import Routes
from warband_service.api.shapes import Receipted
from warband_service.api.tournament_reads import attendance_of
from warband_service.api.tournament_views import TableView, table_view
from warband_service.hosting import desk
from warband_service.hosting.tournaments import Entered, Made

routes = Routes("/v1/tournaments/{id}/rounds")

_TABLE = "/{n}/tables/{table}"


class Overriding(Reasoned):
    override: bool = False
    """Go ahead though a hard rule is broken. It needs a `reason`."""


class RoundBody(Overriding):
    pairings: Annotated[list[tuple[str, str | None]], Meta(max_length=MOST_PLAYERS)] | None = None
    """Pairs by hand, in table order; by default, the pairing system's."""
    draft: bool = False
    options: dict[str, dict[str, Any]] = {}
    """Over the tournament's, for this round: its scenario and terrain, say."""


class SwapBody(Reasoned):
    players: tuple[str, str]


class SeatBody(Overriding, kw_only=True):
    player: str


class ClockBody(Reasoned):
    do: Literal["start", "pause", "extend", "reset"]
    minutes: Minutes | None = None
    table: a.TableNumber | None = None


class ResultBody(Reasoned):
    winner: str | None
    vp: dict[str, Vp] | None = None
    forfeit: bool = False
    """The loser did not play; with no winner, neither did."""


class Paired(Receipted):
    round: int
    draft: bool
    tables: list[TableView]
    breaks: list[str]


class Seated(Receipted):
    game: str | None


class ResultGiven(Receipted):
    status: Literal["final", "pending", "disputed"]
    before: a.Outcome | None = None
    after: a.Outcome | None = None
    """Both are null unless the final result changed."""


def _paired(entered: Entered) -> Paired:
    t, action = entered.hosted.subject, entered.action
    assert isinstance(action, a.PairRound)
    tables = [table_view(t, Table(each.table, each.players, each.game)) for each in action.tables]
    events = t.entries[entered.seq].events
    breaks = [named(t, d) for e in events if isinstance(e, a.RulesBroken) for d in e.details]
    return Paired(entered.seq, entered.receipt, action.round, action.draft, tables, breaks)


def _place(call: Call) -> tuple[int, int]:
    return call.path_number("n"), call.path_number("table")


@routes.add("POST", "", status=201, body=RoundBody)
async def pair_round(call: Call) -> Paired:
    """Pair the next round and publish it, with its games, all at once; or only draft it."""
    body = await call.body(RoundBody)
    entered = await enter(
        call,
        lambda d: desk.pair(d, body.pairings, body.options, body.draft, body.override),
        body.reason,
        slow=True,
    )
    return _paired(entered)


@routes.add("POST", "/{n}/swap", body=SwapBody)
async def swap_players(call: Call) -> Paired:
    """Make two players change places in a draft."""
    body, number = await call.body(SwapBody), call.path_number("n")
    return _paired(
        await enter(call, lambda d: desk.swap(d, number, *body.players), body.reason, slow=True)
    )


@routes.add("POST", "/{n}/publish", status=201, body=Overriding)
async def publish_round(call: Call) -> Paired:
    """Publish a draft, with its games, all at once."""
    body, number = await call.body(Overriding), call.path_number("n")
    return _paired(
        await enter(call, lambda d: desk.publish(d, number, body.override), body.reason, slow=True)
    )


@routes.add("DELETE", "/{n}", body=Reasoned)
async def withdraw_round(call: Call) -> Receipted:
    """Discard a draft; or, with a reason, withdraw the latest round. It stays in the log."""
    return await enter_plainly(call, a.WithdrawRound(call.path_number("n")), await reason_in(call))


@routes.add("POST", "/{n}/clock", body=ClockBody)
async def set_clock(call: Call) -> Receipted:
    """Start, pause, extend or reset a round's clock, or extend one table's time."""
    body = await call.body(ClockBody)
    action = a.SetClock(call.path_number("n"), body.do, body.minutes, body.table)
    return await enter_plainly(call, action, body.reason)


@routes.add("POST", f"{_TABLE}/seat", body=SeatBody)
async def take_bye_seat(call: Call) -> Seated:
    """Seat a late player opposite the bye. No other table moves."""
    body = await call.body(SeatBody)
    action = a.TakeByeSeat(*_place(call), body.player, override=body.override)
    entered = await enter(call, lambda d: desk.take_bye_seat(d, action), body.reason, slow=True)
    assert isinstance(entered.action, a.TakeByeSeat)
    return Seated(entered.seq, entered.receipt, entered.action.game)


@routes.add("PUT", f"{_TABLE}/result", body=ResultBody)
async def give_result(call: Call) -> ResultGiven:
    """Final from staff; from a player, pending until the opponent gives the same."""
    body, attendance, place = await call.body(ResultBody), await attendance_of(call), _place(call)
    t = attendance.tournament
    staff, games = is_staff(attendance.viewer or ""), []
    with suppress(NotFound):  # A retry gets its answer even if the round was withdrawn since.
        if game := t.state.round(place[0]).table(place[1]).game:
            games.append(await call.host.tournaments.game(game))

    def make(drafting: Drafting) -> Made:
        vp = dict.fromkeys(table_with_two(t, *place).seated, 0)
        if body.forfeit and body.winner in vp:
            vp[body.winner] = t.setup.scoring.bye_vp
        outcome = a.Outcome(body.winner, vp | (body.vp or {}), body.forfeit)
        action = a.SetResult(*place, outcome) if staff else a.ReportResult(*place, outcome)
        return desk.give_result(drafting, action, games[0] if games else None)

    entered = await enter(call, make, body.reason, with_games=games)
    match t.entries[entered.seq].events:
        case (a.ResultChanged(before, after),):
            return ResultGiven(entered.seq, entered.receipt, "final", before, after)
        case (a.ReportsDiffer(),):
            return ResultGiven(entered.seq, entered.receipt, "disputed")
    return ResultGiven(entered.seq, entered.receipt, "final" if staff else "pending")


@routes.add("POST", f"{_TABLE}/disputes", status=201, body=Reasoned)
async def open_dispute(call: Call) -> Receipted:
    """Call a judge, with a reason; also after the result is final."""
    return await enter_plainly(call, a.Dispute(*_place(call)), await reason_in(call))


@routes.add("POST", f"{_TABLE}/disputes/close", body=Reasoned)
async def close_dispute(call: Call) -> Receipted:
    """Rule, with a reason, that nothing changes. Giving the result closes a dispute too."""
    return await enter_plainly(call, a.CloseDispute(*_place(call)), await reason_in(call))
