"""Folding a tournament's entries. Nothing is judged here."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from warband_core.log.entry import Entry
from warband_core.tournament import actions as a
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import Clock, Cut, Penalty, Player, Round, State, Table

TournamentEntry = Entry[a.AnyAction, a.AnyEvent]


def fold(state: State, setup: Setup, entry: TournamentEntry) -> State:
    action = entry.action
    match action:
        case a.Configure(settings):
            return replace(state, settings=settings)
        case a.Register(entering):
            added = {p.player: Player(p, p.draw, entered_in=len(state.rounds)) for p in entering}
            return replace(state, players=state.players | added)
        case a.EditPlayer(person):
            player = state.players[person.player]
            names = (*player.earlier_names, player.person.name)
            return _with_player(state, person.player, person=person, earlier_names=names)
        case a.SetStatus(player_id, status):
            return _with_player(state, player_id, status=status, status_since=len(state.rounds))
        case a.CheckIn(player_id, present):
            return _with_player(state, player_id, checked_in=present)
        case a.PinTable(player_id, number):
            return _with_player(state, player_id, pinned=number)
        case a.SubmitList(player_id, sealed):
            return _with_player(state, player_id, lists=(*state.players[player_id].lists, sealed))
        case a.OpenLists():
            return _open_lists(state, state.players)
        case a.AddJudge(judge, name):
            return replace(state, judges=state.judges | {judge: name})
        case a.PairRound():
            return _paired(state, setup, action, entry)
        case a.WithdrawRound(number):
            if number > len(state.rounds):
                return replace(state, draft=None)
            withdrawn = (*state.withdrawn, state.rounds[-1])
            return replace(state, rounds=state.rounds[:-1], withdrawn=withdrawn, draft=None)
        case a.TableAction():
            return _at_table(state, action, entry)
        case a.Penalise(player_id, points, vp):
            penalty = Penalty(player_id, len(state.rounds), points, vp)
            return replace(state, penalties=state.penalties | {entry.seq: penalty})
        case a.ReversePenalty(seq):
            return replace(state, penalties={s: p for s, p in state.penalties.items() if s != seq})
        case a.SetClock():
            return _clock_set(state, action, entry.at)
        case a.MakeCut(_, system):
            seeds = [event.players for event in entry.events if isinstance(event, a.Ranked)]
            return replace(state, cut=Cut(system, seeds[0]) if seeds else None, draft=None)
        case a.Finish(finished):
            return replace(state, finished=finished, draft=None)
        case Setup() | a.ReplaceToken() | a.Erase() | a.Restore():
            return state


def _with_player(state: State, player: str, **changes: Any) -> State:
    changed = replace(state.players[player], **changes)
    return replace(state, players=state.players | {player: changed})


def _with_round(state: State, number: int, **changes: Any) -> State:
    rounds = list(state.rounds)
    rounds[number - 1] = replace(state.round(number), **changes)
    return replace(state, rounds=tuple(rounds))


def _with_table(state: State, round_number: int, number: int, **changes: Any) -> State:
    tables = state.round(round_number).tables
    changed = tables | {number: replace(tables[number], **changes)}
    return _with_round(state, round_number, tables=changed)


def _open_lists(state: State, players: Iterable[str]) -> State:
    """Only the revision in force: earlier ones stay sealed."""
    latest = {lists[-1].sealed for player in players if (lists := state.players[player].lists)}
    return replace(state, opened_lists=state.opened_lists | latest)


def _paired(state: State, setup: Setup, action: a.PairRound, entry: TournamentEntry) -> State:
    round_ = Round(
        number=action.round,
        tables={seat.table: Table(seat.table, seat.players, seat.game) for seat in action.tables},
        clock=Clock(state.settings.round_minutes * 60),
        cut=state.cut is not None,
        by_hand=action.by_hand,
        options=action.options,
        broken=next((event for event in entry.events if isinstance(event, a.RulesBroken)), None),
    )
    if action.draft:
        return replace(state, draft=round_)
    state = replace(state, rounds=(*state.rounds, round_), draft=None)
    paired = [player for table in round_.tables.values() for player in table.seated]
    return _open_lists(state, paired) if setup.hosted else state


def _at_table(state: State, action: a.TableAction, entry: TournamentEntry) -> State:
    table = state.round(action.round).table(action.table)
    changes: dict[str, Any] = {}
    match action:
        case a.TakeByeSeat():
            changes = {"players": (table.players[0], action.player), "game": action.game}
            if action.game:
                state = _open_lists(state, (table.players[0], action.player))
        case a.ReportResult():
            changes = {"reports": table.reports | {entry.by: action.outcome}}
        case a.Dispute():
            changes = {"dispute": "raised", "disputed_at": entry.seq}
        case a.SetResult() | a.CloseDispute():
            changes = {"dispute": None, "reports": {}}
    for event in entry.events:
        if isinstance(event, a.ReportsDiffer) and not table.dispute:
            changes |= {"dispute": "reports-differ", "disputed_at": entry.seq}
        elif isinstance(event, a.ResultChanged) and isinstance(action, a.ResultAction):
            changes |= {"result": event.after, "checkpoint": action.checkpoint, "reports": {}}
            if table.dispute == "reports-differ":
                changes["dispute"] = None
    return _with_table(state, action.round, action.table, **changes)


def _clock_set(state: State, action: a.SetClock, now: str) -> State:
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
