"""Deciding a table's result: reports, rulings and disputes."""

from warband_core.errors import Illegal, Malformed, NotYours, WrongMoment
from warband_core.game.setup import is_staff
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.events import AnyEvent, ReportsDiffer, ResultChanged
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


def table_with_two(t: Tournament, round_number: int, number: int) -> Table:
    table = t.state.round(round_number).table(number)
    if table.is_bye:
        raise Illegal("bye", f"Table {number} is a bye, which needs no result.")
    if table.is_walkover:
        empty = f"A team has nobody at table {number}, so it is forfeited"
        raise Illegal("empty-board", f"{empty}. To play it, put somebody on that board.")
    return table


def _table_for(t: Tournament, action: a.ResultAction) -> Table:
    table, outcome = table_with_two(t, action.round, action.table), action.outcome
    if outcome is None and not isinstance(action, a.GameResult | a.ClearResult):
        raise Malformed("malformed", "A result needs an outcome.")
    if outcome and (
        outcome.winner not in (None, *table.players) or {*outcome.vp} != {*table.players}
    ):
        ids = " and ".join(f"{player} ({{{player}}})" for player in table.players)
        raise Illegal("result", f"`winner` and `vp` go by the ids at table {table.number}: {ids}.")
    return table


def report(t: Tournament, requester: Requester, action: a.ReportResult) -> AnyEvent | None:
    table = _table_for(t, action)
    if requester.by not in table.seated:
        raise NotYours("not-yours", "Only a player at that table, or a judge, gives its result.")
    if table.result:
        raise WrongMoment("final", "That result is final. If it is wrong, open a dispute.")
    theirs = table.reports.get(table.against(requester.by) or "")
    if theirs is None:
        return None
    return ResultChanged(None, theirs) if theirs == action.outcome else ReportsDiffer()


def set_result(t: Tournament, requester: Requester, action: a.SetResult) -> ResultChanged | None:
    requester.need_staff("set a result")
    table = _table_for(t, action)
    if table.dispute:
        requester.need_reason("rule on a dispute")
    if table.result == action.outcome:
        return None
    t.state.check_not_finished()
    if table.result:
        requester.need_reason("change a final result")
    return ResultChanged(table.result, action.outcome)


def clear_result(
    t: Tournament, requester: Requester, action: a.ClearResult
) -> ResultChanged | None:
    requester.need_staff("clear a result")
    table = _table_for(t, action)
    if action.outcome:
        raise Malformed("malformed", "A result that is cleared has no outcome.")
    if not (table.result or table.reports):
        raise WrongMoment("no-change", f"Table {table.number} has no result to clear.")
    t.state.check_not_finished()
    requester.need_reason("clear a result")
    return ResultChanged(table.result, None) if table.result else None


def game_result(t: Tournament, requester: Requester, action: a.GameResult) -> ResultChanged:
    table = _table_for(t, action)
    if requester.by != HOST or table.game is None or not is_staff(action.judge or "organiser"):
        raise NotYours("not-yours", "Only the host brings a result, and only from a hosted game.")
    t.state.check_not_finished()
    return ResultChanged(table.result, action.outcome)


def dispute(t: Tournament, requester: Requester, action: a.Dispute) -> None:
    if requester.by not in table_with_two(t, action.round, action.table).seated:
        requester.need_staff("open a dispute at a table that is not their own")
    requester.need_reason("open a dispute")


def close_dispute(t: Tournament, requester: Requester, action: a.CloseDispute) -> None:
    requester.need_staff("rule on a dispute")
    if not table_with_two(t, action.round, action.table).dispute:
        raise WrongMoment("no-dispute", f"No dispute is open at table {action.table}.")
    requester.need_reason("rule on a dispute")
