"""The events that an action gives, or why it is refused. Nothing here changes a tournament."""

from collections.abc import Callable
from typing import Any

from warband_core.decoding import is_printable
from warband_core.errors import Malformed, NotYours
from warband_core.tournament import actions as a
from warband_core.tournament import versions
from warband_core.tournament.events import AnyEvent, ResultChanged
from warband_core.tournament.league import referee as league
from warband_core.tournament.referee import (
    lists,
    penalties,
    reseating,
    results,
    roster,
    rounds,
    scores,
    teams,
)
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tournament import Tournament

_DECIDERS: dict[type, Callable[[Tournament, Requester, Any], AnyEvent | None]] = {
    a.Configure: roster.configure,
    a.AcceptVersions: versions.accept_versions,
    a.Register: roster.register,
    a.RemovePlayers: roster.remove_players,
    a.ReinstatePlayers: roster.reinstate_players,
    a.EditPlayer: roster.edit_player,
    a.SetStatus: roster.set_status,
    a.CheckIn: roster.check_in,
    a.PinTable: roster.pin_table,
    a.SubmitList: lists.submit_list,
    a.OpenLists: lists.open_lists,
    a.AddJudge: roster.add_judge,
    a.ReplaceToken: roster.replace_token,
    a.Erase: roster.erase,
    a.Restore: roster.restore,
    a.PairRound: rounds.pair_round,
    a.WithdrawRound: rounds.withdraw_round,
    a.TakeByeSeat: rounds.take_bye_seat,
    a.GiveByeBack: reseating.give_bye_back,
    a.SwapPlayers: reseating.swap_players,
    a.ArrangeGame: league.arrange_game,
    a.AcceptGame: league.accept_game,
    a.CallOffGames: league.call_off_games,
    a.ReinstateGames: league.reinstate_games,
    a.SetTeams: teams.set_teams,
    a.SetBoards: reseating.set_boards,
    a.SetClock: rounds.set_clock,
    a.MakeCut: rounds.make_cut,
    a.Finish: rounds.finish,
    a.ReportResult: results.report,
    a.SetResult: results.set_result,
    a.ClearResult: results.clear_result,
    a.GameResult: results.game_result,
    a.Dispute: results.dispute,
    a.CloseDispute: results.close_dispute,
    a.Penalise: penalties.penalise,
    a.ReversePenalty: penalties.reverse,
    a.GiveBonus: penalties.give_bonus,
    a.ReverseBonus: penalties.reverse,
    a.SetScore: scores.set_score,
}


def decide(
    tournament: Tournament, requester: Requester, action: a.AnyAction
) -> tuple[AnyEvent, ...]:
    """Live requests and audit both come through here."""
    if (decider := _DECIDERS.get(type(action))) is None:
        raise Malformed("malformed", "A tournament is opened only once.")
    if isinstance(action, a.WithNonce) and action.nonce:
        if not requester.may_give_nonce:
            raise NotYours("not-yours", "Only players give nonces.")
        if not is_printable(action.nonce):
            raise Malformed("malformed", "A `nonce` is one line of printable text.")
    if tournament.setup.is_league:
        league.check_fits_league(tournament, requester, action)
    event = decider(tournament, requester, action)
    league.check_allowed_one_more(
        tournament, requester.by, action, isinstance(event, ResultChanged)
    )
    if event and isinstance(action, a.Finish):
        return event, *scores.awarded(tournament)
    return (event,) if event else ()
