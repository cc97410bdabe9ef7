"""A game's entries, and which of them stand. It needs no plugin."""

from bisect import bisect_left
from collections.abc import Iterator

from warband_core.errors import DamagedLog, NotFound
from warband_core.game.actions import RECORD_EVENTS, Erased, Told, WentBack
from warband_core.game.state.codec import GameEntry
from warband_core.game.state.progress import STEPS, advance
from warband_core.game.state.record import Record, after_going_back, after_play, after_record_action
from warband_core.rules.interface.view import Progress

_RECORD_EVENTS, _PROGRESS_EVENTS = frozenset(RECORD_EVENTS), frozenset(STEPS)


class History:
    """A game's entries, with the progress and record after each, and which of them stand.

    Its lists only grow, so whatever is read at a given `seq` stays true.
    """

    def __init__(self, commitment: str) -> None:
        self.entries: list[GameEntry] = []
        self.tips: list[int] = []
        """After each entry, the last entry of play that stands. Equal tips mean equal states."""
        self.progresses: list[Progress] = []
        self.records: list[Record] = []
        self.told: list[int] = []
        """The story entries."""
        self._asides: set[int] = set()
        self._undos: list[int] = []
        self._first_record = Record(commitment)

    @property
    def seq(self) -> int:
        return len(self.records) - 1

    def position(self, at: int | None) -> int:
        seq = self.seq
        if at is None:
            return seq
        if not 0 <= at <= seq:
            raise NotFound(
                "no-such-entry", f"There is no entry {at}: the log runs from 0 to {seq}."
            )
        return at

    def add(self, entry: GameEntry) -> None:
        seq, events = len(self.records), entry.events
        if entry.seq != seq:
            detail = f"The line in its place is numbered {entry.seq}."
            raise DamagedLog("misnumbered-line", detail, seq)
        tip = seq
        progress = self.progresses[-1] if seq else Progress()
        record = self.records[-1] if seq else self._first_record
        if seq and events and type(first := events[0]) in _RECORD_EVENTS:
            if isinstance(first, WentBack):
                if not 0 <= first.to < seq:
                    detail = f"It goes back to entry {first.to}, which is not earlier."
                    raise DamagedLog("dangling-reference", detail, seq)
                self._undos.append(seq)
                tip, progress = self.tips[first.to], self.progresses[first.to]
                record = after_going_back(self.records, first, progress.result is not None)
            else:
                tip, record = self.tips[-1], after_record_action(record, seq, first)
                if isinstance(first, Told | Erased):
                    self._asides.add(seq)
                    self.told += [seq] * isinstance(first, Told)
        elif (
            record.requests
            or record.redoable is not None
            or not _PROGRESS_EVENTS.isdisjoint(map(type, events))
        ):
            progress, record = advance(progress, events), after_play(record, seq, events)
        self.entries.append(entry)
        self.tips.append(tip)
        self.progresses.append(progress)
        self.records.append(record)

    def is_play(self, seq: int) -> bool:
        return self.tips[seq] == seq

    def is_aside(self, seq: int) -> bool:
        """Whether an entry only tells or erases words, and so is no step of the game at all."""
        return seq in self._asides

    def last_step(self, at: int) -> int:
        """The latest entry up to `at` that is not an aside."""
        while at in self._asides:
            at -= 1
        return at

    def move_numbers(self, upto: int) -> list[int]:
        """How many entries of play stood after each entry, not counting entry 0."""
        numbers = [0]
        for seq, tip in enumerate(self.tips[1 : upto + 1], 1):
            numbers.append(numbers[-1] + 1 if tip == seq else numbers[tip])
        return numbers

    def standing(self, at: int) -> Iterator[int]:
        """The entries of play that stood just after `at`, the latest first, down to entry 0."""
        seq = self.tips[at]
        while seq > 0:
            yield seq
            seq = self.tips[seq - 1]
        yield 0

    def undone(self, run: range, at: int) -> set[int]:
        """The entries of play in `run` that did not stand just after `at`."""
        if not self._undos and run.stop <= at + 1:
            return set()
        played = {seq for seq in run if self.is_play(seq)}
        # Only an undo breaks the chain of standing entries, so it is followed from undo to undo.
        last = self.tips[at]
        while last >= run.start:
            earlier = bisect_left(self._undos, last)
            undo = self._undos[earlier - 1] if earlier else -1
            played.difference_update(range(max(undo + 1, run.start), min(last + 1, run.stop)))
            last = self.tips[undo] if earlier else -1
        return played

    def between(self, here: int, there: int) -> tuple[list[int], list[int]]:
        """The entries of play that going from `here` to `there` undoes, and those it restores."""
        undone, restored = [], []
        here, there = self.tips[here], self.tips[there]
        while here != there:
            if here > there:
                undone.append(here)
                here = self.tips[here - 1]
            else:
                restored.append(there)
                there = self.tips[there - 1]
        return undone, restored
