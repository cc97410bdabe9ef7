"""Folding a tournament's entries. Nothing is judged here."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from warband_core.log.entry import Entry
from warband_core.tournament import actions as a
from warband_core.tournament.draws.lots import Lots
from warband_core.tournament.fold_teams import (
    places_in_teams,
    rejoined,
    with_rosters,
    without_removed,
)
from warband_core.tournament.league import fold as league
from warband_core.tournament.lineups import chosen_for_next, laid_out, lineups_in
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import (
    Clock,
    Cut,
    Penalty,
    Player,
    Removed,
    Round,
    State,
    Table,
    Upset,
    UpsetKind,
)

TournamentEntry = Entry[a.AnyAction, a.AnyEvent]


def first_state(setup: Setup) -> State:
    versions = {each.name: each for each in setup.versions or ()}
    state = State(setup.settings, setup.name, setup.scoring, setup.tiebreaks, versions=versions)
    state = replace(state, teaming=setup.teams or None, categories=setup.categories or ())
    return replace(state, lots=Lots(setup.log, (setup.commitment,))) if setup.commitment else state


def fold(state: State, setup: Setup, entry: TournamentEntry) -> State:
    action = entry.action
    if state.lots and (lots := _lots_after(state, state.lots, entry)):
        state = replace(state, lots=lots)
    match action:
        case a.Configure():
            return replace(state, **{k: v for k, v in asdict(action).items() if v is not None})
        case a.AcceptVersions(versions):
            return replace(state, versions=state.versions | {each.name: each for each in versions})
        case a.Register(entering, changed):
            added = {p.player: Player(p, p.draw, entered_in=len(state.rounds)) for p in entering}
            state = _edited(replace(state, players=state.players | added), changed)
            return with_rosters(state, action.teams)
        case a.SetTeams(rosters, dissolved):
            return with_rosters(state, rosters, dissolved)
        case a.EditPlayer(person):
            return _edited(state, [person])
        case a.RemovePlayers(players):
            return _removed(state, players)
        case a.ReinstatePlayers(players):
            return _reinstated(state, players)
        case a.SetStatus(player_id, status):
            return _with_player(state, player_id, status=status, status_since=len(state.rounds))
        case a.CheckIn(player_id, present):
            for member in state.members(player_id):
                state = _with_player(state, member, checked_in=present)
            return state
        case a.PinTable(player_id, number):
            return _with_player(state, player_id, pinned=number)
        case a.SubmitList(player_id, sealed, as_text):
            if as_text:
                state = replace(state, text_lists=state.text_lists | {sealed.sealed})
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
            state = _upset(state, entry, "withdrawn", number, state.rounds[-1].tables.values())
            return replace(state, rounds=state.rounds[:-1], withdrawn=withdrawn, draft=None)
        case a.SwapPlayers(number, _, seatings):
            state = _seated_anew(state, number, seatings, entry)
            state = _with_round(state, number, by_hand=True, broken=_broken(entry))
            return _open_lists(state, _seated(seatings)) if setup.hosted else state
        case a.SetBoards():
            return _boards_set(state, setup, action, entry)
        case a.GiveByeBack(number, table):
            round_ = state.round(number)
            alone = {round_.table(table).pairing: (round_.table(table).entrants[0], None)}
            seatings = laid_out(state, alone, lineups_in(state, round_))
            return _seated_anew(state, number, seatings, entry)
        case a.TakeByeSeat(number, tables=seatings) if seatings:
            taken = {n: replace(each, was_bye=True) for n, each in _tables(state, seatings).items()}
            state = _with_round(state, number, tables=state.round(number).tables | taken)
            return _open_lists(state, _seated(seatings)) if setup.hosted else state
        case a.ArrangeGame():
            return league.arranged(state, setup, action, entry)
        case a.CallOffGames(tables):
            return league.called_off(state, tables, entry.seq)
        case a.ReinstateGames(seq):
            return league.reinstated(state, seq)
        case a.TableAction():
            return league.after_table_action(_at_table(state, action, entry), action, entry)
        case a.Penalise(player_id, points, vp):
            penalty = Penalty(_charged(state, player_id), len(state.rounds), points, vp)
            return replace(state, penalties=state.penalties | {entry.seq: penalty})
        case a.GiveBonus(player_id, points, vp):
            bonus = Penalty(_charged(state, player_id), len(state.rounds), -points, -vp)
            return replace(state, penalties=state.penalties | {entry.seq: bonus})
        case a.SetScore(player_id, category, score):
            return _scored(state, player_id, category, score)
        case a.ReversePenalty(seq) | a.ReverseBonus(seq):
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


def _lots_after(state: State, lots: Lots, entry: TournamentEntry) -> Lots | None:
    match action := entry.action:
        case a.PairRound(secret=str(secret)):
            return lots.freezing(action.round).opening(action.round, secret, state.cut is not None)
        case a.ArrangeGame(secret=str(secret)):
            return lots.opening(1, secret, cut=False)
        case a.PairRound() | a.Restore():
            # What a restore lost may have shown the next secret, to which nonces could be fitted.
            return lots.freezing(len(state.rounds) + 1)
    if isinstance(action, a.WithNonce) and action.nonce:
        return lots.with_nonce(entry.by, action.nonce)
    return None


def _with_player(state: State, player: str, **changes: Any) -> State:
    if player in state.teams:
        return replace(state, teams=state.teams | {player: replace(state.teams[player], **changes)})
    changed = replace(state.players[player], **changes)
    return replace(state, players=state.players | {player: changed})


def _charged(state: State, who: str) -> str:
    """Those who play together have one record, which is their team's."""
    return (state.team_of(who) or who) if state.boards == 1 else who


def _scored(state: State, player: str, category: str, points: float | None) -> State:
    given = state.scores.get(player, {}) | {category: points}
    own = {name: score for name, score in given.items() if score is not None}
    return replace(state, scores={p: s for p, s in (state.scores | {player: own}).items() if s})


def _edited(state: State, persons: Sequence[a.Person]) -> State:
    players = dict(state.players)
    for person in persons:
        player = players[person.player]
        names = (*player.earlier_names, player.person.name)
        players[person.player] = replace(player, person=person, earlier_names=names)
    return replace(state, players=players)


def _removed(state: State, names: Sequence[str]) -> State:
    players, penalties, removed = dict(state.players), dict(state.penalties), dict(state.removed)
    places = places_in_teams(state)
    for name in names:
        theirs = {seq: penalties.pop(seq) for seq, p in [*penalties.items()] if p.player == name}
        removed[name] = Removed(players.pop(name), theirs, places.get(name))
    drafted = state.draft and not removed.keys().isdisjoint(_seated(state.draft.tables.values()))
    draft = None if drafted else state.draft
    state = replace(state, players=players, penalties=penalties, removed=removed, draft=draft)
    return without_removed(state)


def _reinstated(state: State, names: Sequence[str]) -> State:
    players, penalties, removed = dict(state.players), dict(state.penalties), dict(state.removed)
    for name in names:
        back = removed.pop(name)
        players[name] = back.player
        penalties |= back.penalties
    players = {name: players[name] for name in sorted(players, key=lambda name: int(name[1:]))}
    places = [(place, name) for name in names if (place := state.removed[name].team)]
    return rejoined(replace(state, players=players, penalties=penalties, removed=removed), places)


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
    return _open_lists(state, _seated(action.tables)) if setup.hosted else state


def _tables(state: State, seatings: Iterable[a.Seating]) -> dict[int, Table]:
    """A board that a team leaves empty has its result from the start."""
    tables = {seat.table: Table.of(seat) for seat in seatings}
    for table in [table for table in tables.values() if table.is_walkover]:
        winner = next(iter(table.seated), None)
        vp = {who: state.scoring.bye_vp * (who == winner) for who in table.players if who}
        tables[table.number] = replace(table, result=a.Outcome(winner, vp, forfeit=True))
    return tables


def _boards_set(state: State, setup: Setup, action: a.SetBoards, entry: TournamentEntry) -> State:
    if (draft := state.draft) and action.round == draft.number:
        tables = draft.tables | _tables(state, action.tables)
        lineups = draft.lineups | {action.team: action.players}
        return replace(state, draft=replace(draft, tables=tables, lineups=lineups))
    was = state.round(action.round)
    state = _seated_anew(state, action.round, action.tables, entry)
    for seat in action.tables:
        state = _with_table(state, action.round, seat.table, was_bye=was.table(seat.table).was_bye)
    return _open_lists(state, _seated(action.tables)) if setup.hosted else state


def _broken(entry: TournamentEntry) -> a.RulesBroken | None:
    return next((event for event in entry.events if isinstance(event, a.RulesBroken)), None)


def _seated(tables: Iterable[Table | a.Seating]) -> frozenset[str]:
    known = (each if isinstance(each, Table) else Table.of(each) for each in tables)
    return frozenset(player for table in known for player in table.seated)


def _seated_anew(
    state: State, number: int, seatings: Sequence[a.Seating], entry: TournamentEntry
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


def _at_table(state: State, action: a.TableAction, entry: TournamentEntry) -> State:
    table = state.round(action.round).table(action.table)
    changes: dict[str, Any] = {}
    match action:
        case a.TakeByeSeat():
            players = table.players[0], action.player
            changes = {"players": players, "game": action.game, "was_bye": True}
            if action.game:
                state = _open_lists(state, players)
        case a.ReportResult():
            changes = {"reports": table.reports | {table.playing_for(entry.by): action.outcome}}
        case a.Dispute():
            changes = {"dispute": "raised", "disputed_at": entry.seq}
        case a.SetResult() | a.ClearResult() | a.CloseDispute():
            changes = {"dispute": None, "reports": {}}
    for event in entry.events:
        if isinstance(event, a.ReportsDiffer) and not table.dispute:
            changes |= {"dispute": "reports-differ", "disputed_at": entry.seq}
        elif isinstance(event, a.ResultChanged) and isinstance(action, a.ResultAction):
            changes |= {"result": event.after, "checkpoint": action.checkpoint, "reports": {}}
            if table.dispute == "reports-differ":
                changes["dispute"] = None
            if event.after is None:
                state = _upset(state, entry, "reopened", action.round, [table])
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
