"""Giving a table's result, as a player or as staff."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warband_core.errors import WrongMoment
from warband_core.game.actions import Request, Ruling
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.games import check_not_withdrawn, result_of
from warband_core.tournament.referee.entries import decide
from warband_core.tournament.referee.results import table_with_two


class GiveResult(NamedTuple):
    """Final from staff; from a player, pending until the opponent gives the same."""

    round: int
    table: int
    winner: str | None
    vp: Mapping[str, int] | None = None
    """By player. What is left out is 0, but a forfeit's winner gets a bye's VP."""
    forfeit: bool = False


class RecordGameResult(NamedTuple):
    """From the host, in the same transaction as the game's entry that changed its result."""

    game: str
    action: a.GameResult


Command = GiveResult | RecordGameResult


def record_game_result(drafting: Drafting, command: RecordGameResult) -> a.GameResult:
    game, action = command
    check_not_withdrawn(drafting.tournament, game, action.round, action.table)
    return action


def give_result(drafting: Drafting, command: GiveResult) -> a.ReportResult | a.SetResult:
    tournament, requester = drafting.tournament, drafting.requester
    table = table_with_two(tournament, command.round, command.table)
    if table.game not in (None, *drafting.games):
        raise WrongMoment("stale", "That table has just been paired anew. Look again.")
    vp = dict.fromkeys(table.seated, 0)
    if command.forfeit and command.winner in vp:
        vp[command.winner] = tournament.setup.scoring.bye_vp
    outcome = a.Outcome(command.winner, {**vp, **(command.vp or {})}, command.forfeit)
    kind = a.SetResult if is_staff(requester.by) else a.ReportResult
    action = kind(command.round, command.table, outcome)
    if table.game and a.ResultChanged in map(type, decide(tournament, requester, action)):
        checkpoint = _rule_in_game(drafting, drafting.games[table.game], outcome)
        return replace(action, checkpoint=checkpoint)
    return action


def _rule_in_game(drafting: Drafting, game: Game, outcome: a.Outcome) -> str:
    """On a hosted table, a result that becomes final is also a ruling. Gives its checkpoint."""
    assert game.setup.table
    by, staff = drafting.requester.by, is_staff(drafting.requester.by)
    usual = "Entered at the tournament's desk." if staff else "Both players reported this result."
    ruling = Ruling(result_of(outcome, game.setup.table))
    request = Request(by if staff else HOST, ruling, reason=drafting.reason or usual)
    draft = drafting.write_to_game(game, request)
    return game.log.checkpoint_with(draft).signed_by(drafting.notary.key)
