"""From any command to what must be stored for it, all together or not at all."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from warband_core.decoding import decode
from warband_core.game.state.game import Game
from warband_core.log.entry import Draft, Notary
from warband_core.log.log import Log
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.commands import (
    admission,
    erasure,
    importing,
    lists,
    players,
    results,
    rounds,
    scores,
    settings,
    teams,
    undo,
    versions,
)
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.game_clocks import games_following
from warband_core.tournament.games import start_table
from warband_core.tournament.league import commands as league
from warband_core.tournament.league import schedule
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import check_rules_accepted

Command = (
    a.AnyAction | players.Command | rounds.Command | settings.Command | results.Command
    | importing.ImportPlayers | lists.HandInList | erasure.EraseName | undo.UndoStep
    | versions.AcceptChangedRules | league.Command | schedule.OpenNextRound | teams.Command
    | scores.GiveScore
)  # fmt: skip

_ACTION_FOR: dict[type, Callable[[Drafting, Any], a.AnyAction | None]] = {
    players.EnterPlayer: players.enter_player,
    importing.ImportPlayers: importing.import_players,
    players.CorrectPlayer: players.correct_player,
    lists.HandInList: lists.hand_in_list,
    players.AppointJudge: players.appoint_judge,
    rounds.PairNext: rounds.pair_next,
    rounds.Swap: rounds.swap,
    rounds.Rearrange: rounds.rearrange,
    teams.MakeTeam: teams.make_team,
    teams.ChangeTeam: teams.change_team,
    teams.MovePlayer: teams.move_player,
    rounds.Publish: rounds.publish,
    rounds.SeatLatePlayer: rounds.seat_late_player,
    a.SetClock: rounds.run_clock,
    rounds.CutTo: rounds.cut_to,
    league.Arrange: league.arrange,
    league.CallOff: league.call_off,
    schedule.OpenNextRound: schedule.open_next_round,
    results.GiveResult: results.give_result,
    results.Clear: results.clear,
    results.RecordGameResult: results.record_game_result,
    scores.GiveScore: scores.give_score,
    settings.ChangeSettings: settings.change_settings,
    erasure.EraseName: erasure.erase_name,
    versions.AcceptChangedRules: versions.accept_changed_rules,
}


class Decision(NamedTuple):
    action: a.AnyAction
    draft: Draft
    game_drafts: Mapping[str, Draft]
    """One more entry for each of these games, by id."""
    new_tables: Sequence[rounds.NewTable]
    """Hosted tables whose games begin with this entry: see `start_table`."""


class Unchanged(NamedTuple):
    """An accepted command whose entry would change nothing, and so is not stored."""

    entry: TournamentEntry


def games_touched(tournament: Tournament, command: Command) -> list[str]:
    """The games that `decide_command` must be given, since the command may write to them."""
    match command:
        case undo.UndoStep(seq):
            reversals = filter(
                None, (undo.reversal_for(tournament, by) for by in tournament.last_steps)
            )
            meant = [reversal.correction for step, reversal in reversals if step == seq]
            return games_touched(tournament, meant[0]) if meant else []
        case results.GiveResult(number, table) | results.Clear(number, table):
            rounds_ = [each for each in tournament.state.rounds if each.number == number]
            tables = [each.tables[table] for each in rounds_ if table in each.tables]
            return [each.game for each in tables if each.game]
        case league.CallOff():
            return league.games_to_lock(tournament.state, command)
        case rounds.Swap() if boards := rounds.as_rearranging(tournament.state, command):
            return games_touched(tournament, boards)
        case rounds.Rearrange(number, team):
            rounds_ = [each for each in tournament.state.rounds if each.number == number]
            return [table.game for each in rounds_ for table in each.tables_of(team) if table.game]
        case a.SetClock():
            return games_following(tournament.state, command)
        case erasure.EraseName():
            return list(tournament.state.games())
    return []


def decide_command(
    tournament: Tournament,
    by: str,
    command: Command,
    notary: Notary,
    reason: str | None = None,
    games: Mapping[str, Game] = {},
    nonce: str = "",
) -> Decision | Unchanged | None:
    """None if it comes to no action. Raises if the command is refused.

    A `nonce` comes unasked, so it is left out wherever the log has no place for it.
    """
    if isinstance(command, undo.UndoStep):
        Requester(by).need_staff("undo a step at the desk")
        reason, command = (
            undo.reason_for(command, reason),
            undo.correction_for(tournament, by, command),
        )
    drafting = Drafting(tournament, notary, by, reason, games)
    action = (
        command
        if isinstance(command, a.AnyAction) and type(command) not in _ACTION_FOR
        else _ACTION_FOR[type(command)](drafting, command)
    )
    if action is None:
        return None
    counts = nonce and tournament.state.lots and drafting.requester.may_give_nonce
    if counts and isinstance(action, a.WithNonce):
        action = replace(action, nonce=nonce)
    draft = drafting.finish(action)
    admission.check_still_open(tournament.state, by, action)
    admission.check_has_opponent(tournament.state, action)
    check_rules_accepted(tournament, action)
    entry = decode(draft.line, TournamentEntry, "The entry")
    if admission.changes_nothing(drafting, entry):
        if isinstance(action, a.PairRound | a.MakeCut):  # Large: share the one that is in force.
            entry = next(e for e in reversed(tournament.entries) if type(e.action) is type(action))
        return Unchanged(entry)
    admission.check_share(tournament, by)
    return Decision(action, draft, drafting.game_drafts, rounds.new_tables(tournament, entry))


def rehearse(
    tournament: Tournament,
    by: str,
    commands: Sequence[Command],
    notary: Notary,
    reason: str | None,
    games: Mapping[str, Game],
) -> None:
    """Take commands in turn on a copy, until one comes to no action. Raises if any is refused."""
    log = tournament.log
    copy = Tournament(Log(log.lines, log.openings.values()), tournament.catalogue)
    for command in commands:
        decided = decide_command(copy, by, command, notary, reason, games)
        if decided is None:
            return
        if isinstance(decided, Decision):
            for table in decided.new_tables[:1]:  # The others have the same rules and options.
                start_table(copy, *table, notary)
            copy.append(decided.draft)
