"""Folding a league's own entries, and what a report or a result changes for one of its games."""

from collections.abc import Iterable

from msgspec.structs import replace

from warband_core.tournament import actions as a
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import Round, State
from warband_core.tournament.tables import Arrangement, Clock, Table


def arranged(state: State, setup: Setup, action: a.ArrangeGame, entry: a.TournamentEntry) -> State:
    if not state.rounds:
        options = setup.game.options if setup.game else None
        round_ = Round(1, {}, Clock(0), False, False, options, None, timed=False, arranged=True)
        state = replace(state, rounds=(round_,))
    terms = Arrangement(entry.by, entry.at, game_clock=state.settings.clock or None)
    table = Table(action.table, action.players, action.game, arrangement=terms)
    if action.game:  # Both lists are mustered at once, whoever has agreed.
        table = _with_lists(state, table, table.seated)
    return _taken_up(state, table, table.spoken_for_by(entry.by))


def after_table_action(state: State, action: a.TableAction, entry: a.TournamentEntry) -> State:
    """Whoever accepts or reports a game has taken it up, as both have once it has a result."""
    table = state.round(action.round).table(action.table)
    if table.arrangement is None:
        return state
    if any(isinstance(event, ResultChanged) for event in entry.events):
        ended_at = table.result and (table.arrangement.ended_at or entry.at)
        table = replace(table, arrangement=replace(table.arrangement, ended_at=ended_at))
        return _taken_up(state, table, table.seated)
    if isinstance(action, a.AcceptGame | a.ReportResult):
        return _taken_up(state, table, table.spoken_for_by(entry.by))
    return state


def called_off(state: State, numbers: Iterable[int], seq: int) -> State:
    tables, gone = dict(state.rounds[0].tables), {}
    for number in numbers:
        table = tables.pop(number)
        terms = table.arrangement and replace(table.arrangement, called_off_in=seq)
        gone[number] = replace(table, arrangement=terms)
    void = replace(state.rounds[0], tables=gone)
    return replace(_with_tables(state, tables), replaced=(*state.replaced, void))


def reinstated(state: State, seq: int) -> State:
    back = {
        table.number: replace(table, arrangement=replace(terms, called_off_in=None))
        for table in state.called_off.values()
        if (terms := table.arrangement) and terms.called_off_in == seq
    }
    void = tuple(r for r in state.replaced if not r.arranged or back.keys().isdisjoint(r.tables))
    tables = dict(sorted((state.rounds[0].tables | back).items()))
    return replace(_with_tables(state, tables), replaced=void)


def _taken_up(state: State, table: Table, players: list[str]) -> State:
    """A list opens only once nobody can look at it and then back out, or it is in play here."""
    table = _with_lists(state, table, players)
    assert table.arrangement
    terms = replace(table.arrangement, agreed=table.arrangement.agreed.union(players))
    if table.game or terms.agreed.issuperset(table.seated):
        kept = {sealed.sealed for sealed in terms.lists.values() if sealed}
        state = replace(state, opened_lists=state.opened_lists | kept)
    changed = {table.number: replace(table, arrangement=terms)}
    return _with_tables(state, state.rounds[0].tables | changed)


def _with_lists(state: State, table: Table, players: list[str]) -> Table:
    """Those that the game already has stay."""
    assert table.arrangement
    in_force = {p: next(reversed(state.players[p].lists), None) for p in players}
    lists = in_force | table.arrangement.lists
    return replace(table, arrangement=replace(table.arrangement, lists=lists))


def _with_tables(state: State, tables: dict[int, Table]) -> State:
    return replace(state, rounds=(replace(state.rounds[0], tables=tables), *state.rounds[1:]))
