"""The story as a game's page shows it, and what a device may add to it or erase."""

from collections.abc import Collection
from textwrap import shorten

from warband_core.game.referee.rulings import erasable
from warband_core.game.story import Passage
from warband_core.rules.interface.messages import side_of
from warband_service.games.play.moves import without_reason_id
from warband_service.games.story.fates import answers_undone, proposal_fate
from warband_service.hosting.kinds.game import HostedGame

_RECENT = 30
_LONGEST_QUOTE = 160


class Telling:
    """For a device that holds `roles` and shows what `reader` may see, just after entry `at`."""

    def __init__(
        self, hosted: HostedGame, reader: str | None, roles: Collection[str], at: int, latest: int
    ) -> None:
        game = self._game = hosted.subject
        self._story, self._sight, self._at = hosted.story(), game.sight(reader), at
        self._roles = [] if hosted.label.imported else list(roles)
        self._standing = set(game.history.standing(at))
        self._in_order = sorted(self._standing)
        self.moment = game.history.tips[at] or None
        """The move on show."""
        self.tellers = [
            role
            for role in self._roles
            if game.log.takes("tell") and not hosted.is_disqualified(role)
        ]
        narrated = (seq for seq in self._standing if game.entries[seq].narration)
        told = (seq for seq in game.history.told if seq <= latest and self._moment_of(seq) <= at)
        # Now, the newest comes last. In a replay, what belongs to the moment on show does.
        self._seqs = sorted((*narrated, *told))
        if at < latest:
            kept = (seq for seq in self._seqs if not self.is_taken_back(seq))
            self._seqs = sorted(kept, key=self._moment_of)

    def is_taken_back(self, seq: int) -> bool:
        """Such a passage is in no replay. The live page keeps it, so that it can be erased."""
        return answers_undone(self._game, seq, self._standing)

    def fate(self, seq: int) -> str:
        return proposal_fate(self._game, seq, self._in_order)

    def _moment_of(self, seq: int) -> int:
        """A later comment on an earlier moment is shown from that moment on."""
        history = self._game.history
        about = history.entries[seq].action.about if history.is_aside(seq) else None
        return history.last_step(seq if about is None else about)

    def passages(self, whole: bool) -> list[Passage]:
        return list(filter(None, map(self._story.passage, self._seqs[0 if whole else -_RECENT :])))

    @property
    def has_earlier(self) -> bool:
        return len(self._seqs) > _RECENT

    def since(self, seq: int) -> list[Passage]:
        """What has been told with that entry or after it."""
        return [each for each in self.passages(whole=False) if each.seq >= seq and each.text]

    def words_of(self, seq: int | None) -> str:
        """Enough of an entry to know it again."""
        if seq is None:
            return ""
        history = self._game.history
        if history.is_aside(seq) and (told := self._story.passage(seq)):
            quote = shorten(told.text or "", _LONGEST_QUOTE, placeholder="…")
            return f"To {told.name}: “{quote}”" if quote else f"To {told.name}"
        undone = history.is_play(seq) and seq not in self._standing
        sentences = self._story.sentences(self._sight, seq)
        return "Taken back: " * undone + without_reason_id(
            sentences, history.progresses[seq].result
        )

    def quote(self, seq: int) -> str:
        """The start of a passage, to go before a sentence."""
        told = self._story.passage(seq)
        if not (told and told.text):
            return ""
        return f"“{told.text[:_LONGEST_QUOTE]}{'…' * (len(told.text) > _LONGEST_QUOTE)}” "

    def blow_to_describe(self, seat: str, named: Collection[str]) -> int | None:
        """The enemy's last move, if it `named` a piece of this seat's, who has not told of it.

        Only a table that tells a story is asked.
        """
        game, blow = self._game, self.moment
        if not blow or not self._seqs or seat not in self.tellers or game.setup.table:
            return None
        by_enemy = side_of(game.entries[blow].actor) != side_of(seat)
        struck = by_enemy and any(word.startswith(f"{seat}-") for word in named)
        has_told = any(each.by == seat for each in self.since(blow))
        return blow if struck and not has_told else None

    def eraser(self, seq: int) -> str | None:
        """As whom this device can erase that entry's words: their author, rather than a judge."""
        able = [role for role in self._roles if erasable(self._game, role, seq)]
        return min(able, key=self._game.setup.is_judge, default=None)

    def has_other_words(self, seq: int) -> bool:
        """Whether a move holds free text that is not on show as a passage."""
        texts = self._game.entries[seq].texts()
        return len(texts) > (seq in self._standing and self._story.passage(seq) is not None)
