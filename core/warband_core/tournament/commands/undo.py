"""Undo at the desk: the correction that reverses somebody's last step.

Nothing leaves the log. The correction is refereed and audited like any other entry.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict, replace

from warband_core.errors import NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands import players, results, rounds, scores, settings, teams
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.league import commands as league
from warband_core.tournament.lineups import lineups_in, may_line_up
from warband_core.tournament.parts import Outcome, Person, Roster
from warband_core.tournament.referee.reseating import round_or_draft
from warband_core.tournament.state import State
from warband_core.tournament.story.phrases import outcome_in_words, some_players
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Step, Tournament

Correction = (
    a.AnyAction | players.Command | results.Command | rounds.Command | settings.Command
    | league.Command | teams.Command
)  # fmt: skip

_REASON = "Undoes entry "
_NEWER: dict[type, str] = {
    a.RemovePlayers: "remove-players",
    a.GiveByeBack: "give-bye-back",
    results.Clear: "clear-result",
}
"""The corrections that an older log cannot take, though it takes the step that they reverse."""


class UndoStep(NamedTuple):
    seq: int
    """The step that is meant, so that a late or repeated request reverses no other."""


class Reversal(NamedTuple):
    correction: Correction
    does: str
    """In words, with `{p1}` for a name."""
    touches: Callable[[State], object] = lambda state: None
    """What the step changed. It can be reversed only while that is as the step left it."""
    ends_game: bool = False
    """Whether a hosted game that may be under way is ended or voided."""


def reversal_for(t: Tournament, by: str | None) -> tuple[int, Reversal] | None:
    """The last step of a member of staff, if it can be undone. An undo is not undone in turn."""
    step, state = t.last_steps.get(by or ""), t.state
    if step is None or (t.log.text(step.entry.reason) or "").startswith(_REASON):
        return None
    if _stage(state) != _stage(step.after) or not (reversal := _reversal(t, step)):
        return None
    newer = _NEWER.get(type(reversal.correction))
    if reversal.touches(state) != reversal.touches(step.after) or (
        newer and not t.log.takes(newer)
    ):
        return None
    return step.entry.seq, reversal


def correction_for(t: Tournament, by: str | None, command: UndoStep) -> Correction:
    offered = reversal_for(t, by)
    if offered and offered[0] == command.seq:
        return offered[1].correction
    if 0 <= command.seq <= t.seq and t.entries[command.seq].by != by:
        raise NotYours("not-yours", "You can undo only a step of your own.")
    step = t.last_steps.get(by or "")
    reversal = _reversal(t, step) if step and step.entry.seq == command.seq else None
    if reversal and (newer := _NEWER.get(type(reversal.correction))):
        t.log.check_takes(newer)
    detail = "Nothing was undone: that is no longer your last step, or it cannot be reversed now."
    raise WrongMoment("stale", f"{detail} Put it right where it shows.")


def reason_for(command: UndoStep, given: str | None) -> str:
    return f"{_REASON}{command.seq}. {given or ''}".strip()


def _stage(state: State) -> object:
    """Once a round, a cut or the finish has been built on a step, it is too late for an undo."""
    return len(state.rounds), len(state.withdrawn), state.cut, state.finished


def _reversal(t: Tournament, step: Step) -> Reversal | None:
    for kind in (
        _for_players, _for_teams, _for_scores, _for_rounds, _for_tables, _for_leagues,
        _for_the_event,
    ):  # fmt: skip
        if reversal := kind(t, step):
            return reversal
    return None


def _for_players(t: Tournament, step: Step) -> Reversal | None:
    was = step.before.players

    def of(*names: str) -> Callable[[State], object]:
        return lambda state: [state.players.get(name) or state.teams.get(name) for name in names]

    match step.entry.action:
        case a.Register(entering, ()):
            names = tuple(each.player for each in entering)
            # Removing them undoes only what the entry did to teams by adding them.
            if any(map(t.state.was_paired, names)) or not _only_adds(step, names):
                return None
            return Reversal(a.RemovePlayers(names), f"Removes {some_players(names)}.", of(*names))
        case a.RemovePlayers(names) if not t.state.cut:  # Nobody can enter a cut.
            does = f"Puts {some_players(names)} back."
            return Reversal(a.ReinstatePlayers(names), does, of(*names))
        case a.EditPlayer(Person(name)) if called := t.log.text(was[name].person.name):
            person, text = was[name].person, t.log.text
            details = players.Details(called, text(person.club), text(person.faction))
            does = f"Gives {{{name}}} their earlier details."
            return Reversal(players.CorrectPlayer(name, details), does, of(name))
        case a.SetStatus(name, status) if "active" in (
            status,
            step.before.player_or_team(name).status,
        ):
            before = step.before.player_or_team(name).status
            return Reversal(a.SetStatus(name, before), f"{{{name}}} is {before} again.", of(name))
        case a.CheckIn(name, present):
            members = step.before.members(name)
            changed = [player for player in members if was[player].checked_in != present]
            if len(changed) not in (1, len(members)):
                return None  # No one entry takes back a part of a team.
            name = name if changed[1:] else changed[0]
            does = f"Checks {{{name}}} {'out' if present else 'in'} again."
            return Reversal(a.CheckIn(name, not present), does, of(*members))
        case a.PinTable(name):
            pin = was[name].pinned
            does = f"Pins {f'table {pin}' if pin else 'no table'} for {{{name}}}."
            return Reversal(a.PinTable(name, pin), does, of(name))
    return None


def _only_adds(step: Step, names: tuple[str, ...]) -> bool:
    kept = {
        name: tuple(player for player in team.players if player not in names)
        for name, team in step.after.teams.items()
    }
    was = {name: team.players for name, team in step.before.teams.items()}
    return bool(names) and {name: each for name, each in kept.items() if each} == was


def _for_teams(t: Tournament, step: Step) -> Reversal | None:
    was = step.before

    def rosters(state: State) -> object:
        return state.teams, state.players.keys()

    match step.entry.action:
        case a.SetTeams((Roster(team),), ()) if team not in was.teams:
            return Reversal(a.SetTeams((), (team,)), f"Dissolves {{{team}}}.", rosters)
        case a.SetTeams((Roster(team),), ()):
            back = teams.ChangeTeam(team, t.log.text(was.teams[team].name), was.members(team))
            return Reversal(back, f"Gives {{{team}}} its earlier name and players.", rosters)
        case a.SetTeams((), (team,)) if was.members(team):
            again = a.SetTeams((Roster(team, was.members(team)),))
            return Reversal(again, f"Brings {{{team}}} back.", rosters)
        case a.SetTeams(changed, emptied) if changed and all(r.name is UNSET for r in changed):
            names = [*(roster.team for roster in changed), *emptied]
            again = a.SetTeams(tuple(Roster(name, was.members(name)) for name in names))
            return Reversal(again, f"Gives {some_players(names)} their earlier players.", rosters)
        case a.SetBoards(number, team):
            before = round_or_draft(was, number)
            boards = rounds.Rearrange(number, team, lineups_in(was, before)[team])
            benched = {*boards.players} - {*step.entry.action.players}
            if not all(may_line_up(t.state, team, player) for player in benched if player):
                return None
            does = f"Puts the boards of {{{team}}} back as they were."
            if before is was.draft:
                return Reversal(boards, does, lambda state: (state.draft, state.players))
            tables = _tables(number, *(table.number for table in before.tables_of(team)))
            return Reversal(boards, does, tables, t.setup.hosted)
    return None


def _for_scores(t: Tournament, step: Step) -> Reversal | None:
    match action := step.entry.action:
        case a.Penalise(name) | a.GiveBonus(name):
            seq, is_bonus = step.entry.seq, isinstance(action, a.GiveBonus)
            reverse = a.ReverseBonus(seq) if is_bonus else a.ReversePenalty(seq)
            does = f"Reverses the {'bonus' if is_bonus else 'penalty'} of {{{name}}}."
            return Reversal(reverse, does, lambda state: seq in state.penalties)
        case a.ReversePenalty(seq) | a.ReverseBonus(seq):
            lifted = step.before.penalties[seq]
            name, give = lifted.player, a.GiveBonus if lifted.is_bonus else a.Penalise
            return Reversal(
                give(name, abs(lifted.points), abs(lifted.vp)),
                f"Gives {{{name}}} the {'bonus' if lifted.is_bonus else 'penalty'} again.",
                lambda state: (state.penalties, name in state.players or name in state.teams),
            )
        case a.SetScore(name, category):
            was = step.before.score(name, category)
            does = "Clears the score" if was is None else f"Puts back the {was:g}"
            return Reversal(
                a.SetScore(name, category, was),
                f"{does} of {{{name}}}.",
                lambda s: (s.score(name, category), s.categories, name in s.players),
            )
    return None


def _for_rounds(t: Tournament, step: Step) -> Reversal | None:
    hosted = t.setup.hosted
    match step.entry.action:
        case a.PairRound(number, draft=True) if step.before.draft is None:
            return Reversal(a.WithdrawRound(number), "Discards the draft.", lambda s: s.draft)
        case a.PairRound(number, draft=False):
            does = f"Withdraws {t.round_name(number, step.entry.seq)}."
            return Reversal(a.WithdrawRound(number), does, lambda s: s.round(number).tables, hosted)
        case a.SwapPlayers(number, (one, other), tables):
            # It overrides, since the pairs that it brings back were accepted before.
            back = rounds.Swap(number, one, other, override=True)
            touches = _tables(number, *(seat.table for seat in tables))
            return Reversal(back, f"Swaps {{{one}}} and {{{other}}} back.", touches, hosted)
        case a.TakeByeSeat(number, table, name):
            does = f"Unseats {{{name}}}, and table {table} is a bye again."
            touches = _tables(number, table, *(seat.table for seat in step.entry.action.tables))
            return Reversal(a.GiveByeBack(number, table), does, touches, hosted)
    return None


def _for_tables(t: Tournament, step: Step) -> Reversal | None:
    match step.entry.action, step.entry.events:
        case a.ResultAction(number, table), (ResultChanged(None),):
            does = f"Clears the result of table {table}."
            return Reversal(results.Clear(number, table), does, _tables(number, table))
        case a.ResultAction(number, table), (ResultChanged(Outcome() as was, now),):
            again = results.GiveResult(number, table, was.winner, was.vp, was.forfeit)
            does = f"Table {table} has its result back: {outcome_in_words(was)}."
            return Reversal(again, does, _tables(number, table), t.setup.hosted and now is None)
        case a.Dispute(number, table), _ if not step.before.round(number).table(table).dispute:
            does = f"Closes the dispute at table {table}."
            return Reversal(a.CloseDispute(number, table), does, _tables(number, table))
    return None


def _for_leagues(t: Tournament, step: Step) -> Reversal | None:
    match step.entry.action:
        case a.ArrangeGame(number, table):
            does = f"Calls off game {table}."
            return Reversal(league.CallOff(table), does, _tables(number, table), t.setup.hosted)
        case a.CallOffGames(tables):
            does = f"Brings back the {'games' if tables[1:] else 'game'}."
            return Reversal(a.ReinstateGames(step.entry.seq), does, _tables(1, *tables))
    return None


def _for_the_event(t: Tournament, step: Step) -> Reversal | None:
    was = step.before
    match step.entry.action:
        case a.Configure():
            name = t.log.text(was.name)
            back = settings.ChangeSettings(asdict(was.settings), name, was.scoring, was.tiebreaks)
            kept = [scores.NewCategory(each.name, each.weight, each.id) for each in was.categories]
            back = back._replace(teams=was.teaming, categories=kept)
            return Reversal(back, "Puts the settings back as they were.")
        case a.MakeCut() if was.cut is None:
            return Reversal(a.MakeCut(0, ""), "Takes back the cut.")
        case a.MakeCut() if was.cut:
            size = len(was.cut.seeds)
            return Reversal(rounds.CutTo(size, was.cut.system), f"Cuts to the top {size} again.")
        case a.Finish(finished):
            does = f"{'Reopens' if finished else 'Finishes'} the tournament."
            return Reversal(
                a.Finish(not finished),
                does,
                lambda state: (state.rounds, state.penalties, state.scores),
            )
    return None


def _tables(round_number: int, *numbers: int) -> Callable[[State], list[Table | None]]:
    """More time for a table changes nothing that an undo would lose."""
    return lambda state: [
        table and replace(table, extra_seconds=0)
        for table in map(state.round(round_number).tables.get, numbers)
    ]
