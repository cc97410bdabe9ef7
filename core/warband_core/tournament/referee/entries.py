"""From a request to a tournament's next entry. Nothing here changes a tournament."""

from collections.abc import Callable
from typing import Any

from warband_core.decoding import convert, encode
from warband_core.errors import Malformed
from warband_core.game.setup import is_staff
from warband_core.log.entry import HOST, Draft, Entry, Notary
from warband_core.log.sealing import Sealer
from warband_core.tournament import actions as a
from warband_core.tournament.referee import results, roster, rounds
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tournament import Tournament

_DECIDERS: dict[type, Callable[[Tournament, Requester, Any], a.AnyEvent | None]] = {
    a.Configure: roster.configure,
    a.Register: roster.register,
    a.EditPlayer: roster.edit_player,
    a.SetStatus: roster.set_status,
    a.CheckIn: roster.check_in,
    a.PinTable: roster.pin_table,
    a.SubmitList: roster.submit_list,
    a.OpenLists: roster.open_lists,
    a.AddJudge: roster.add_judge,
    a.ReplaceToken: roster.replace_token,
    a.Erase: roster.erase,
    a.Restore: roster.restore,
    a.PairRound: rounds.pair_round,
    a.WithdrawRound: rounds.withdraw_round,
    a.TakeByeSeat: rounds.take_bye_seat,
    a.SetClock: rounds.set_clock,
    a.MakeCut: rounds.make_cut,
    a.Finish: rounds.finish,
    a.ReportResult: results.report,
    a.SetResult: results.set_result,
    a.GameResult: results.game_result,
    a.Dispute: results.dispute,
    a.CloseDispute: results.close_dispute,
    a.Penalise: results.penalise,
    a.ReversePenalty: results.reverse_penalty,
}


def decide(
    tournament: Tournament, requester: Requester, action: a.AnyAction
) -> tuple[a.AnyEvent, ...]:
    """Live requests and audit both come through here."""
    if (decider := _DECIDERS.get(type(action))) is None:
        raise Malformed("malformed", "A tournament is opened only once.")
    event = decider(tournament, requester, action)
    return (event,) if event else ()


class Drafting:
    """A tournament's next entry in the making: seal what its action needs, then `finish` it."""

    def __init__(self, tournament: Tournament, notary: Notary, by: str, reason: str | None) -> None:
        tournament.log.check_room(privileged=by == HOST or is_staff(by))
        self.tournament = tournament
        self.notary = notary
        self.requester = Requester(by, notary.now(), reason is not None)
        self.reason = reason
        self.sealer = Sealer(tournament.log.id, tournament.seq + 1, notary.random)

    def finish(self, action: a.AnyAction) -> Draft:
        # Decided as it will be read back, so that an audit cannot see another action.
        action = convert(action, type(action), "The request")
        events, seq = decide(self.tournament, self.requester, action), self.tournament.seq + 1
        reason = self.sealer.seal_text("reason", self.reason)
        line = encode(
            Entry(seq, self.requester.at, self.requester.by, action, events, reason=reason)
        )
        erases = action.sealed if isinstance(action, a.Erase) else ()
        return Draft(seq, line, tuple(self.sealer.openings), erases)
