"""Folding what happens to rounds: pairing, reseating, results and the clock."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.events import (
    ReportsDiffer,
    ResultChanged,
    RulesBroken,
)
from warband_core.tournament.folding.players import (
    open_lists,
)
from warband_core.tournament.lineups import chosen_for_next, laid_out, lineups_in
from warband_core.tournament.parts import Outcome, Seating
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import (
    Round,
    State,
    Upset,
    UpsetKind,
)
from warband_core.tournament.tables import Clock, Table


def _with_round(state: State, number: int, **changes: Any) -> State:
    rounds = list(state.rounds)
    rounds[number - 1] = replace(state.round(number), **changes)
    return replace(state, rounds=tuple(rounds))


def _with_table(state: State, round_number: int, number: int, **changes: Any) -> State:
    tables = state.round(round_number).tables
    changed = tables | {number: replace(tables[number], **changes)}
    return _with_round(state, round_number, tables=changed)


def paired(state: State, setup: Setup, action: a.PairRound, entry: TournamentEntry) -> State:
    round_ = Round(
        number=action.round,
        tables=_tables(state, action.tables),
        clock=Clock(state.settings.round_minutes * 60),
        cut=state.cut is not None,
        by_hand=action.by_hand,
        options=action.options,
        broken=_broken(entry),
        timed=state.cut is not None or not state.settings.all_rounds_open,
        game_clock=state.settings.clock or None,
    )
    if action.draft:
        round_ = replace(round_, lineups=chosen_for_next(state))
        kept = state.draft.drafted_on if state.draft and action.swapped else None
        return replace(state, draft=replace(round_, drafted_on=kept or replace(state, draft=None)))
    state = replace(state, rounds=(*state.rounds, round_), draft=None)
    return _lists_in_play(state, setup, action.tables)


def withdrawn(state: State, number: int, entry: TournamentEntry) -> State:
    if number > len(state.rounds):
        return replace(state, draft=None)
    *standing, last = state.rounds
    state = _upset(state, entry, "withdrawn", number, last.tables.values())
    return replace(state, rounds=(*standing,), withdrawn=(*state.withdrawn, last), draft=None)


def swapped(state: State, setup: Setup, action: a.SwapPlayers, entry: TournamentEntry) -> State:
    state = _seated_anew(state, action.round, action.tables, entry)
    state = _with_round(state, action.round, by_hand=True, broken=_broken(entry))
    return _lists_in_play(state, setup, action.tables)


def late_team_seated(state: State, setup: Setup, action: a.TakeByeSeat) -> State:
    taken = {n: replace(each, was_bye=True) for n, each in _tables(state, action.tables).items()}
    state = _with_round(state, action.round, tables=state.round(action.round).tables | taken)
    return _lists_in_play(state, setup, action.tables)


def bye_given_back(state: State, action: a.GiveByeBack, entry: TournamentEntry) -> State:
    round_ = state.round(action.round)
    table = round_.table(action.table)
    alone = laid_out(state, {table.pairing: (table.entrants[0], None)}, lineups_in(state, round_))
    return _seated_anew(state, action.round, alone, entry)


def _lists_in_play(state: State, setup: Setup, seatings: Iterable[Seating]) -> State:
    """A hosted game musters its players' lists, which opens them."""
    return open_lists(state, _seated(map(Table.of, seatings))) if setup.hosted else state


def _tables(state: State, seatings: Iterable[Seating]) -> dict[int, Table]:
    """A board that a team leaves empty has its result from the start."""
    tables = {seat.table: Table.of(seat) for seat in seatings}
    for table in [table for table in tables.values() if table.is_walkover]:
        winner = next(iter(table.seated), None)
        vp = {who: state.scoring.bye_vp * (who == winner) for who in table.players if who}
        tables[table.number] = replace(table, result=Outcome(winner, vp, forfeit=True))
    return tables


def boards_set(state: State, setup: Setup, action: a.SetBoards, entry: TournamentEntry) -> State:
    if (draft := state.draft) and action.round == draft.number:
        tables = draft.tables | _tables(state, action.tables)
        lineups = draft.lineups | {action.team: action.players}
        return replace(state, draft=replace(draft, tables=tables, lineups=lineups))
    was = state.round(action.round)
    state = _seated_anew(state, action.round, action.tables, entry)
    for seat in action.tables:
        state = _with_table(state, action.round, seat.table, was_bye=was.table(seat.table).was_bye)
    return _lists_in_play(state, setup, action.tables)


def _broken(entry: TournamentEntry) -> RulesBroken | None:
    return next((event for event in entry.events if isinstance(event, RulesBroken)), None)


def _seated(tables: Iterable[Table]) -> frozenset[str]:
    return frozenset(player for table in tables for player in table.seated)


def _seated_anew(
    state: State, number: int, seatings: Sequence[Seating], entry: TournamentEntry
) -> State:
    round_ = state.round(number)
    old = {seat.table: round_.table(seat.table) for seat in seatings}
    new = _tables(state, seatings)
    state = _upset(state, entry, "swapped", number, [*old.values(), *new.values()])
    state = replace(state, replaced=(*state.replaced, replace(round_, tables=old)))
    return _with_round(state, number, tables=round_.tables | new)


def _upset(
    state: State, entry: TournamentEntry, kind: UpsetKind, number: int, tables: Iterable[Table]
) -> State:
    return replace(state, upsets=(*state.upsets, Upset(entry.seq, kind, number, _seated(tables))))


def at_table(state: State, action: a.TableAction, entry: TournamentEntry) -> State:
    table = state.round(action.round).table(action.table)
    changes: dict[str, Any] = {}
    match action:
        case a.TakeByeSeat():
            players = table.players[0], action.player
            changes = {"players": players, "game": action.game, "was_bye": True}
            if action.game:
                state = open_lists(state, players)
        case a.ReportResult():
            changes = {"reports": table.reports | {table.playing_for(entry.by): action.outcome}}
        case a.Dispute():
            changes = {"dispute": "raised", "disputed_at": entry.seq}
        case a.SetResult() | a.ClearResult() | a.CloseDispute():
            changes = {"dispute": None, "reports": {}}
    for event in entry.events:
        if isinstance(event, ReportsDiffer) and not table.dispute:
            changes |= {"dispute": "reports-differ", "disputed_at": entry.seq}
        elif isinstance(event, ResultChanged) and isinstance(action, a.ResultAction):
            changes |= {"result": event.after, "checkpoint": action.checkpoint, "reports": {}}
            if isinstance(action, a.ClearResult):
                changes |= {"reports": table.overruled, "overruled": {}}
            elif isinstance(action, a.SetResult) and not (table.result or table.dispute):
                contradicted = event.after not in table.reports.values()
                changes["overruled"] = table.reports if contradicted else {}
            if table.dispute == "reports-differ":
                changes["dispute"] = None
            if event.after is None:
                state = _upset(state, entry, "reopened", action.round, [table])
    return _with_table(state, action.round, action.table, **changes)


def clock_set(state: State, action: a.SetClock, now: str) -> State:
    round_, seconds = state.round(action.round), (action.minutes or 0) * 60
    if action.table is not None:
        extra = round_.table(action.table).extra_seconds + seconds
        return _with_table(state, action.round, action.table, extra_seconds=extra)
    clock, left = round_.clock, round_.clock.left_at(now)
    changed = {
        "start": Clock(seconds or left, now),
        "pause": Clock(left),
        "extend": replace(clock, seconds=clock.seconds + seconds),
        "reset": Clock(seconds or state.settings.round_minutes * 60),
    }
    return _with_round(state, action.round, clock=changed[action.do])
