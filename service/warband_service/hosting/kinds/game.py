"""A hosted game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from warband_core.errors import NotYours, WarbandError
from warband_core.game.actions import Accept, Claim, Erase, Redo, ReplaceToken, Request, Tell, Undo
from warband_core.game.audit.rule_changes import RuleChange, rule_change
from warband_core.game.commands import (
    Command,
    EraseTexts,
    check_not_stale,
    entry_repeated,
    request_for,
)
from warband_core.game.referee.entries import draft_entry
from warband_core.game.setup import KIND, Setup
from warband_core.game.state.codec import GameEntry, Unread, Unsealed
from warband_core.game.state.game import Game, Sight, show
from warband_core.game.story import Story
from warband_core.game.words import words_of
from warband_core.log.entry import HOST, Draft, Notary
from warband_core.tournament.commands.admission import check_not_disqualified, is_disqualified
from warband_core.tournament.commands.results import RecordGameResult
from warband_core.tournament.games import result_for_table, seat_in
from warband_core.tournament.league.commands import acceptance_by_play
from warband_core.tournament.setup import KIND as TOURNAMENT
from warband_service.hosting import threads
from warband_service.hosting.hosted import Change, Decision, Hosted, Submission, ToldEntry
from warband_service.hosting.imported_ids import came_with_tournament, id_beside
from warband_service.hosting.tokens import Caller

_WRAPPED = frozenset({Unsealed, Unread})


class HostedGame(Hosted[Game]):
    kind = KIND

    @cached_property
    def rule_change(self) -> RuleChange | None:
        """Slow at first, after a plugin has changed. Another host's game never ran these."""
        return None if self.label.imported else rule_change(self.subject)

    async def referee(
        self, by: str | None, submission: Submission, games: Sequence[Hosted[Any]], notary: Notary
    ) -> Decision:
        _, command, reason, after, _ = submission
        game, request = self.subject, self.request_for(by, command, reason, after)
        if _is_heavy(game, request):
            draft = await threads.run_rules(game, draft_entry, game, request, notary)
        else:
            draft = draft_entry(game, request, notary)
        changes = [Change(self, draft, self.token_holders(request.action))]
        if isinstance(request.action, Tell | Erase):
            return Decision(changes)  # Words give no result, and take up no league's game.
        if self.parent and (
            result := result_for_table(self.parent.subject, game, draft, request.by, notary.key)
        ):
            record, why = RecordGameResult(self.id, result), result.judge and reason
            return Decision(changes, Submission(Caller(acting_as=HOST), record, why))
        if repeated := entry_repeated(game, request, draft):
            return Decision([], answer=repeated)
        if self.parent and (accepted := acceptance_by_play(self.parent.subject, game, request.by)):
            player = Caller(acting_as=self._player_in(request.by))
            return Decision(changes, Submission(player, accepted))
        return Decision(changes)

    def request_for(
        self, by: str | None, command: Command, reason: str | None, after: int | None
    ) -> Request:
        if by is None:
            raise NotYours("spectator", "Spectators only watch. Send your token as a Bearer token.")
        if self.parent and not isinstance(command, EraseTexts):
            check_not_disqualified(self.parent.subject.state, self._player_in(by))
        check_not_stale(self.subject, after)
        return request_for(self.subject, by, command, reason)

    def take_in(self, draft: Draft | None, checkpoint: str, tokens: Mapping[str, bytes]) -> None:
        super().take_in(draft, checkpoint, tokens)
        if draft and draft.states is not None:
            self.subject.keep_states(draft.seq, draft.states)

    def is_disqualified(self, seat: str | None) -> bool:
        return self.parent is not None and is_disqualified(
            self.parent.subject.state, self._player_in(seat)
        )

    def _player_in(self, seat: str | None) -> str | None:
        place = self.subject.setup.table
        return place.players.get(seat or "") if place else None

    def replace_token(self, holder: str) -> object:
        return ReplaceToken(holder)

    def token_holders(self, action: object) -> Sequence[str]:
        match action:
            case Setup():
                return action.token_holders()
            case ReplaceToken(holder):
                return [holder]
        return ()

    def tell(self, viewer: str | None, run: range) -> list[ToldEntry]:
        game, story, told = self.subject, self.story(), []
        sight, undone = game.sight(viewer), game.history.undone(run, game.seq)
        for entry in game.entries[run.start : run.stop]:
            action, *events = self._as_shown(entry, sight, story)
            told.append(
                ToldEntry(
                    seq=entry.seq,
                    at=entry.at,
                    by=entry.by,
                    action=action,
                    events=events,
                    text=story.tell(sight, entry.seq),
                    undone=entry.seq in undone,
                    for_seat=entry.for_seat,
                    reason=game.log.text(entry.reason),
                    narration=game.log.text(entry.narration),
                    inherited=entry.inherited,
                )
            )
        return told

    def events(self, viewer: str, seq: int) -> list[Any]:
        game = self.subject
        return self._as_shown(game.entries[seq], game.sight(viewer), self.story())[1:]

    def _as_shown(self, entry: GameEntry, sight: Sight, story: Story) -> list[Any]:
        """Its action and then its events, with a seal for each that `sight` does not admit."""
        parts = [entry.action, *entry.events]
        if not _WRAPPED.isdisjoint(map(type, parts)):
            parts = [_shown(part, sight, entry.seq) for part in parts]
        return list(story.with_words(parts))

    def story(self) -> Story:
        return Story(self.subject, self.parent.subject.name_of if self.parent else None)

    def named(self, text: str) -> str:
        return self.story().named(text) if "{" in text else text

    def explain(self, refusal: WarbandError) -> None:
        refusal.detail = self.story().named(refusal.detail, words_of(refusal))

    @property
    def title(self) -> str:
        return self.named("{a} v {b}")

    @property
    def is_void(self) -> bool:
        """Whether its tournament no longer counts it."""
        if not (self.parent and (place := self.subject.setup.table)):
            return False
        return not self.parent.subject.state.table_of_game(self.id, place.round, place.table)

    @property
    def surroundings(self) -> str:
        """A digest of what its page shows of its tournament, which changes with no entry here."""
        shown = self.parent and (self.is_void, self.title, self.parent.title)
        return sha256(repr(shown).encode()).hexdigest()[:12]

    @property
    def parent_id(self) -> str | None:
        place = self.subject.setup.table
        if place is None or not self.label.imported:
            return place.tournament if place else None
        together = came_with_tournament(self.id, self.subject.log)
        return id_beside(self.id, TOURNAMENT, place.tournament) if together else None

    def audience(self, viewer: str | None) -> object:
        sight = self.subject.sight(viewer) if self.subject.has_sealed_secrets else None
        # Erasing a name changes the tournament, and with it the sentences here.
        return sight, self.parent and self.parent.subject.seq

    def viewer(self, token: str | None) -> str | None:
        if self.parent:
            return seat_in(self.subject, self.parent.viewer(token))
        return super().viewer(token)


def _is_heavy(game: Game, request: Request) -> bool:
    """Whether refereeing this may take milliseconds."""
    if isinstance(request.action, Claim):
        return True  # The clocks may have to be worked out from the first entry on.
    if game.secret_entries and isinstance(request.action, (Undo, Redo, Accept)):
        return True  # Each entry that it crosses is refereed again, to find any reveal.
    ruleset = game.ruleset
    return bool(ruleset and (ruleset.heavy_in_battle if game.progress.round else ruleset.heavy))


def _shown(part: Any, sight: Sight, seq: int) -> Any:
    value = show(part, sight, seq)
    return value.json if isinstance(value, Unread) else value
