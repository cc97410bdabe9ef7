"""Giving a table's result, as a player or as staff."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warband_core.errors import Illegal, WrongMoment
from warband_core.game.actions import Request, Ruling, Undo
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.games import check_not_withdrawn, result_of
from warband_core.tournament.parts import Outcome
from warband_core.tournament.referee.results import table_with_two
from warband_core.tournament.story.phrases import outcome_in_words
from warband_core.tournament.tables import Table


class GiveResult(NamedTuple):
    """Final from staff; from a player, pending until the opponent gives the same."""

    round: int
    table: int
    winner: str | None
    vp: Mapping[str, int] | None = None
    """By player. What is left out is 0, but a forfeit's winner gets a bye's VP."""
    forfeit: bool | None = None
    """By default it was played; but a forfeit that is amended with no VP stays one."""
    confirming: bool = False
    """It is meant to agree with a report, and is refused if that has changed."""


class Clear(NamedTuple):
    """Back to no result. A hosted game goes on from just before it ended."""

    round: int
    table: int


class RecordGameResult(NamedTuple):
    """From the host, in the same transaction as the game's entry that changed its result."""

    game: str
    action: a.GameResult


Command = GiveResult | Clear | RecordGameResult


def record_game_result(drafting: Drafting, command: RecordGameResult) -> a.GameResult:
    game, action = command
    check_not_withdrawn(drafting.tournament, game, action.round, action.table)
    return action


def give_result(drafting: Drafting, command: GiveResult) -> a.ReportResult | a.SetResult:
    tournament, requester = drafting.tournament, drafting.requester
    table = _locked_table(drafting, command)
    command = _by_sides(table, command)
    forfeit = _stays_a_forfeit(table, command) if command.forfeit is None else command.forfeit
    vp = dict.fromkeys(filter(None, table.players), 0)
    if forfeit and command.winner in vp:
        vp[command.winner] = tournament.state.scoring.bye_vp
    outcome = Outcome(command.winner, {**vp, **(command.vp or {})}, forfeit)
    staff = is_staff(requester.by)
    action = (a.SetResult if staff else a.ReportResult)(command.round, command.table, outcome)
    if command.confirming and (staff or requester.by in table.seated):
        _check_still_reported(table, requester.by, outcome)
    if table.game and _changes_result(drafting, action):
        game = drafting.games[table.game]
        usual = (
            "Entered at the tournament's desk." if staff else "Both players reported this result."
        )
        ruling = Ruling(result_of(outcome, table.players))
        request = Request(requester.by if staff else HOST, ruling, reason=drafting.reason or usual)
        return replace(action, checkpoint=_write_to_game(drafting, game, request))
    return action


def clear(drafting: Drafting, command: Clear) -> a.ClearResult:
    table = _locked_table(drafting, command)
    action = a.ClearResult(command.round, command.table, None)
    if table.game and _changes_result(drafting, action):
        game = drafting.games[table.game]
        history = game.history
        live = next(s for s in history.standing(game.seq) if not history.progresses[s].result)
        request = Request(drafting.requester.by, Undo(live), reason=drafting.reason)
        return replace(action, checkpoint=_write_to_game(drafting, game, request))
    return action


def _locked_table(drafting: Drafting, command: GiveResult | Clear) -> Table:
    table = table_with_two(drafting.tournament, command.round, command.table)
    if table.game not in (None, *drafting.games):
        raise WrongMoment("stale", "That table has just been paired anew. Look again.")
    return table


def _by_sides(table: Table, command: GiveResult) -> GiveResult:
    """A side may be named by its team, or by any of its players."""

    def side(who: str) -> str:
        return table.playing_for(who) if table.holds(who) else who

    vp: dict[str, int] = {}
    for who, scored in (command.vp or {}).items():
        if vp.setdefault(side(who), scored) != scored:
            detail = f"A side has one score, and {{{side(who)}}} is given two. Give its total once."
            raise Illegal("result", detail)
    return command._replace(winner=command.winner and side(command.winner), vp=vp)


def _stays_a_forfeit(table: Table, command: GiveResult) -> bool:
    """VP say that it was played after all, as does a draw in the place of a forfeit's win."""
    was = table.result
    return bool(was and was.forfeit and not command.vp and (command.winner or not was.winner))


def _check_still_reported(table: Table, by: str, outcome: Outcome) -> None:
    own = table.playing_for(by) if table.holds(by) else None
    theirs = {player: told for player, told in table.reports.items() if player != own}
    if not table.result and outcome not in theirs.values():
        now = [f"{{{player}}} now says: {outcome_in_words(o)}" for player, o in theirs.items()]
        detail = "That report has changed, so nothing was confirmed"
        raise WrongMoment("report-changed", f"{'. '.join([detail, *now])}.")


def _changes_result(drafting: Drafting, action: a.AnyAction) -> bool:
    return ResultChanged in map(type, drafting.decide(action))


def _write_to_game(drafting: Drafting, game: Game, request: Request) -> str:
    """On a hosted table, a result changes in the game too. Gives that entry's checkpoint."""
    draft = drafting.write_to_game(game, request)
    return game.log.checkpoint_with(draft).signed_by(drafting.notary.key)
