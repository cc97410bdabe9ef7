"""Deciding changes to who sits where in a round that is already published."""

from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.referee import hard_rules
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.rounds import check_games, check_overridden
from warband_core.tournament.state import Round, State, Table
from warband_core.tournament.tournament import Tournament


def swapped(pair: Pair, one: str, other: str) -> Pair:
    places, (first, second) = {one: other, other: one}, pair
    return places.get(first, first), second and places.get(second, second)


def tables_of_both(round_: Round, one: str, other: str) -> list[Table]:
    if one == other or not (round_.table_of(one) and round_.table_of(other)):
        detail = f"`players` must be the ids of two players in round {round_.number}."
        raise Malformed("malformed", detail)
    return [table for table in round_.tables.values() if {one, other} & {*table.players}]


def swap_players(
    t: Tournament, requester: Requester, action: a.SwapPlayers
) -> a.RulesBroken | None:
    """Gives all that the round then breaks. Only what it did not break before needs an override."""
    state = t.state
    requester.need_organiser("swap players")
    round_ = state.round(action.round)
    old = tables_of_both(round_, *action.players)
    _check_may_reseat(state, round_, old)
    for name in action.players:
        if (status := state.players[name].status) != "active":
            detail = f"{{{name}}} is {status}, and cannot be given another table (plays-once)."
            raise Illegal("plays-once", detail, "cannot-pair")
    new = {seat.table: seat.players for seat in action.tables}
    if (
        len(action.tables) != len(old)
        or new.keys() != {table.number for table in old}
        or {*new.values()} != {swapped(table.players, *action.players) for table in old}
    ):
        raise Malformed("malformed", "The `tables` are not those of the two players, swapped.")
    playing = [seat.game for seat in action.tables if seat.players[1]]
    check_games(t, playing, [seat.game for seat in action.tables])
    requester.need_reason("swap players in a published round")
    pairs = {number: table.players for number, table in round_.tables.items()}
    before, after = (
        hard_rules.broken_rules(state, t.setup, [*each.values()], after=round_.number - 1)
        for each in (pairs, pairs | new)
    )
    if after and {*after.details} - {*(before.details if before else ())}:
        check_overridden(after, requester, action.override, unavoidable=False)
    return after


def give_bye_back(t: Tournament, requester: Requester, action: a.GiveByeBack) -> None:
    requester.need_organiser("unseat a late player")
    round_ = t.state.round(action.round)
    table = round_.table(action.table)
    if not table.was_bye:
        raise WrongMoment("no-change", f"No late player sits at table {table.number}.")
    _check_may_reseat(t.state, round_, [table])
    requester.need_reason("unseat a late player")


def _check_may_reseat(state: State, round_: Round, tables: list[Table]) -> None:
    state.check_not_finished()
    if round_ is not state.rounds[-1]:
        detail = f"Only the latest round can change. Withdraw round {len(state.rounds)} first."
        raise WrongMoment("not-latest", detail)
    if state.cut and not round_.cut:
        raise WrongMoment("too-late", "Take back the cut first.")
    for table in tables:
        if table.result:
            raise WrongMoment("final", f"Table {table.number} has a result. Clear that first.")
