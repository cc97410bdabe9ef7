"""Whose pages a tournament's entries change. A kind that is not named here changes everybody's."""

from collections.abc import Iterable
from typing import NamedTuple

from warband_core.game.setup import is_staff
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


class Affected(NamedTuple):
    named: frozenset[str] = frozenset()
    """The players, teams and staff whom the entries are about."""
    figures: bool = False
    """Whether a rank, a count or a name may change on the pages of others too."""
    everybody: bool = False
    """Whether it is news for the whole hall, as a new round is."""


def is_self_paced(t: Tournament, state: State) -> bool:
    """Whether games are now played at any time: in a league, or with all rounds open."""
    over = state.cut or state.finished
    return bool((t.setup.is_league or state.settings.all_rounds_open) and not over)


def is_mid_round(t: Tournament, state: State) -> bool:
    """While it is, a player's page gives the rank that they had after the round before."""
    if not state.rounds or state.finished or is_self_paced(t, state):
        return False
    return any(table.awaits_result for table in state.rounds[-1].tables.values())


def affected_by(t: Tournament, state: State, entries: Iterable[TournamentEntry]) -> Affected:
    """For the latest entries, of which `state` is the outcome."""
    named, figures, mid_round = set[str](), False, is_mid_round(t, state)
    for entry in entries:
        if (about := _about(state, entry.action)) is None:
            return Affected(figures=True, everybody=True)
        named |= {*about} if is_staff(entry.by) else {*about, entry.by}
        figures |= is_self_paced(t, state) or not _keeps_figures(state, entry, mid_round)
    teams = {team for team, each in state.teams.items() if not named.isdisjoint(each.players)}
    members = {player for who in named | teams for player in state.members(who)}
    return Affected(frozenset(named | teams | members), figures)


def _about(state: State, action: a.AnyAction) -> Iterable[str] | None:
    match action:
        case a.TakeByeSeat() | a.GiveByeBack():
            return None
        case a.TableAction(number, table) | a.SetClock(round=number, table=int(table)):
            return _in_pairing(state, number, table)
        case a.PairRound(draft=True) | a.AddJudge():
            return ()
        case a.Register(entering, changed):
            teams = [roster.team for roster in action.teams]
            return [*teams, *(person.player for person in (*entering, *changed))]
        case a.EditPlayer(person):
            return [person.player]
        case a.CheckIn(who) | a.SubmitList(who) | a.PinTable(who) | a.ReplaceToken(who):
            return [who]
        case a.SetStatus(who) | a.Penalise(who) | a.GiveBonus(who) | a.SetScore(who):
            return [who]
    return None


def _in_pairing(state: State, number: int, table: int) -> list[str] | None:
    """Each board of a match shows the match's score. A later entry may have voided the table."""
    tables = state.rounds[number - 1].tables if number <= len(state.rounds) else {}
    if table not in tables:
        return None
    boards = [each for each in tables.values() if each.match == tables[table].match > 0]
    at = boards or [tables[table]]
    return [who for each in at for who in (*each.entrants, *each.seated) if who]


def _keeps_figures(state: State, entry: TournamentEntry, mid_round: bool) -> bool:
    if isinstance(action := entry.action, a.TableAction):
        # A result that is taken back may be what opens the round again.
        reopens = any(isinstance(e, ResultChanged) and not e.after for e in entry.events)
        return mid_round and action.round == len(state.rounds) and not reopens
    return isinstance(
        action,
        a.CheckIn | a.SubmitList | a.PinTable | a.ReplaceToken | a.SetClock | a.PairRound,
    )
