"""A tournament's next entry in the making."""

from collections.abc import Mapping

from warband_core.decoding import convert, encode
from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.game.actions import Request
from warband_core.game.referee.entries import draft_entry
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST, Draft, Entry, Notary, latest_time
from warband_core.log.sealing import Sealed, Sealer
from warband_core.tournament import actions as a
from warband_core.tournament.events import AnyEvent
from warband_core.tournament.referee.entries import decide
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tournament import Tournament


class Drafting:
    """Collects what a command seals and what it writes to games, until `finish` has its action."""

    def __init__(
        self,
        tournament: Tournament,
        notary: Notary,
        by: str,
        reason: str | None,
        games: Mapping[str, Game],
    ) -> None:
        tournament.log.check_room(privileged=by == HOST or is_staff(by))
        self.tournament = tournament
        logs = (tournament.entries, *(game.entries for game in games.values()))
        at = max(notary.now(), *map(latest_time, logs))
        self.notary = notary.stopped_at(at)
        self.requester = Requester(by, at, reason is not None)
        self.reason = reason
        self.sealer = Sealer(tournament.log.id, tournament.seq + 1, notary.random)
        self.games = games
        """By id, those that the command may write to."""
        self.game_drafts: dict[str, Draft] = {}
        self.words: Sealed | None = None
        """Those of an army list."""

    def write_to_game(self, game: Game, request: Request) -> Draft:
        draft = self.game_drafts[game.log.id] = draft_entry(game, request, self.notary)
        return draft

    def decide(self, action: a.AnyAction) -> tuple[AnyEvent, ...]:
        try:
            return decide(self.tournament, self.requester, action)
        except (Illegal, Malformed, WrongMoment):
            # Nobody is asked to put right what an older log could never take.
            self.tournament.log.check_format(encode({"action": action, "events": ()}))
            raise

    def finish(self, action: a.AnyAction) -> Draft:
        # Decided as it will be read back, so that an audit cannot see another action.
        action, requester = convert(action, type(action), "The request"), self.requester
        events, seq = self.decide(action), self.tournament.seq + 1
        reason = self.sealer.seal_text("reason", self.reason)
        entry = Entry(
            seq, requester.at, requester.by, action, events, reason=reason, words=self.words
        )
        line = encode(entry)
        self.tournament.log.check_format(line)
        erases = action.sealed if isinstance(action, a.Erase) else ()
        return Draft(seq, line, tuple(self.sealer.openings), erases)
