"""Deciding changes to who sits where in a round that is already published."""

from collections.abc import Sequence

from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament import actions as a
from warband_core.tournament.events import RulesBroken
from warband_core.tournament.lineups import laid_out, lineups_in, may_line_up, pairs_in
from warband_core.tournament.parts import Lineup, Seating
from warband_core.tournament.referee import hard_rules
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.rounds import (
    check_games,
    check_laid_out,
    check_overridden,
    check_seated_once,
)
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament


def swapped(pair: Pair, one: str, other: str) -> Pair:
    places, (first, second) = {one: other, other: one}, pair
    return places.get(first, first), second and places.get(second, second)


def tables_of_both(state: State, round_: Round, one: str, other: str) -> list[Table]:
    if one == other or not (round_.tables_of(one) and round_.tables_of(other)):
        detail = f"`players` must be the ids of two {state.entrant_word}s in round {round_.number}"
        mates = ", or of two players of one team" * (state.boards > 1)
        raise Malformed("malformed", f"{detail}{mates}.")
    return round_.tables_of(one, other)


def swap_players(t: Tournament, requester: Requester, action: a.SwapPlayers) -> RulesBroken | None:
    """Gives all that the round then breaks. Only what it did not break before needs an override."""
    state = t.state
    requester.need_organiser("swap players")
    round_ = state.round(action.round)
    old = tables_of_both(state, round_, *action.players)
    _check_may_reseat(state, round_, old)
    for name in action.players:
        if (status := state.entrants[name].status) != "active":
            detail = f"{{{name}}} is {status}, and cannot be given another table (plays-once)."
            raise Illegal("plays-once", detail, "cannot-pair")
    new = pairs_in(action.tables)
    if (
        len(action.tables) != len(old)
        or new.keys() != pairs_in(old).keys()
        or {*new.values()} != {swapped(table.entrants, *action.players) for table in old}
    ):
        raise Malformed("malformed", "The `tables` are not those of the two players, swapped.")
    check_laid_out(action.tables, laid_out(state, new, lineups_in(state, round_)))
    check_games(t, action.tables)
    requester.need_reason("swap players in a published round")
    pairs = pairs_in(round_.tables.values())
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
    _check_may_reseat(t.state, round_, round_.tables_of(table.entrants[0]))
    requester.need_reason("unseat a late player")


def round_or_draft(state: State, number: int) -> Round:
    return state.draft if state.draft and state.draft.number == number else state.round(number)


def with_lineup(state: State, round_: Round, team: str, players: Lineup) -> list[Seating]:
    """The tables that change if a team lines up like this."""
    size = state.teaming.size if state.teaming else 0
    state.team(team)
    if not (old := round_.tables_of(team)):
        raise WrongMoment("not-paired", f"{{{team}}} does not play in round {round_.number}.")
    sitting = lineups_in(state, round_)
    if len(players) != size or not any(players):
        detail = f"`players` names from 1 to {size} players, with null for an empty board."
        raise Malformed("malformed", detail)
    for player in filter(None, players):
        state.player(player)
        if not may_line_up(state, team, player) and player not in sitting[team]:
            why = "they are not in it, have dropped, or have not checked in"
            raise Illegal(
                "boards", f"{{{player}}} cannot play for {{{team}}}: {why}.", "cannot-pair"
            )
    new = laid_out(state, pairs_in(old), sitting | {team: players})
    return [seat for seat in new if seat != round_.table(seat.table).seating]


def set_boards(t: Tournament, requester: Requester, action: a.SetBoards) -> None:
    state = t.state
    requester.need_staff("rearrange a team's boards")
    round_ = round_or_draft(state, action.round)
    due = with_lineup(state, round_, action.team, action.players)
    if not due:
        raise WrongMoment("no-change", f"{{{action.team}}} already sits like that.")
    check_laid_out(action.tables, due)
    check_seated_once(round_, due)
    check_games(t, action.tables, round_ is state.draft)
    old = [round_.table(seat.table) for seat in due]
    if round_ is not state.draft:
        _check_may_reseat(state, round_, old, any_round=bool(state.settings.all_rounds_open))
    if any(table.reports or table.dispute for table in old):
        requester.need_reason("rearrange a board that has a report or a dispute")


def _check_may_reseat(
    state: State, round_: Round, tables: Sequence[Table], any_round: bool = False
) -> None:
    state.check_not_finished()
    if round_ is not state.rounds[-1] and not any_round:
        fix = f"Withdraw {state.round_name(len(state.rounds))} first"
        raise WrongMoment("not-latest", f"Only the latest round can change. {fix}.")
    if state.cut and not round_.cut:
        raise WrongMoment("too-late", "Take back the cut first.")
    for table in tables:
        if table.result and not table.is_walkover:
            raise WrongMoment("final", f"Table {table.number} has a result. Clear that first.")
