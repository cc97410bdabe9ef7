"""A tournament's hosted games: whose they are, and how their results reach the tournament."""

from warband_core.errors import WrongMoment
from warband_core.game.actions import Request
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.tournament.actions import GameResult
from warband_core.tournament.games import outcome_of, result_after
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.ledger import Change, Ledger


def seat_in(game: Game, holder: str | None) -> str | None:
    """Who a tournament's token is in one of its games. Players of other tables only watch."""
    if holder and is_staff(holder):
        return holder
    players = game.setup.table.players if game.setup.table else {}
    return next((seat for seat, player in players.items() if player == holder), None)


def changes_result(tournament: Tournament, change: Change) -> bool:
    """Whether the tournament must hear of a game's next entry. Raises if the game is void."""
    game: Game = change.hosted.subject
    place = game.setup.table
    assert place, "only a tournament's game is asked about"
    assert change.draft
    if tournament.state.table_of_game(game.log.id, place.round, place.table) is None:
        raise WrongMoment("withdrawn", "This game's round was withdrawn; see the new pairings.")
    # Told from the game alone: on another node the tournament may be a moment behind it.
    before, after = game.progress.result, result_after(game, change.draft)
    return outcome_of(after, place) != outcome_of(before, place)


def with_result(
    ledger: Ledger, hosted: Hosted[Tournament], change: Change, request: Request
) -> list[Change]:
    """A game's entry and the tournament's record of its result, for one transaction."""
    game: Game = change.hosted.subject
    place, checkpoint = game.setup.table, ledger.checkpoint(change)
    assert place
    assert change.draft
    judge = request.by if is_staff(request.by) else None
    outcome = outcome_of(result_after(game, change.draft), place)
    drafting = Drafting(hosted.subject, ledger.notary(hosted), HOST, judge and request.reason)
    draft = drafting.finish(GameResult(place.round, place.table, outcome, checkpoint, judge))
    return [change._replace(checkpoint=checkpoint), Change(hosted, draft)]
