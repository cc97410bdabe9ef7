"""One line of a log, and what a host needs to write one."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, field

from warband_core.log.keys import SigningKey
from warband_core.log.sealing import WORDS, Opening, Sealed

A = TypeVar("A")
E = TypeVar("E")

HOST = "host"
"""Who an entry is `by` when the service itself, or the holder of its data folder, made it."""


class Entry(
    Struct, Generic[A, E], frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """One accepted action, with the events that it caused."""

    seq: int
    at: str
    by: str
    action: A
    events: tuple[E, ...]
    for_seat: str | None = field(default=None, name="for")
    reason: Sealed | None = None
    narration: Sealed | None = None
    inherited: bool = False
    words: Sealed | None = None
    """What the placeholders in its action stand for."""

    @property
    def actor(self) -> str:
        """In whose name the action was taken."""
        return self.for_seat or self.by

    def texts(self) -> dict[str, Sealed]:
        """The entry's sealed free text, by slot."""
        slots = {"reason": self.reason, "narration": self.narration, WORDS: self.words}
        return {slot: sealed for slot, sealed in slots.items() if sealed}


class Draft(NamedTuple):
    """An entry that is ready to be committed. Nobody may see it until it has been."""

    seq: int
    line: bytes
    openings: tuple[Opening, ...] = ()
    erases: tuple[str, ...] = ()
    """The digests of openings that are deleted with this entry."""
    states: Any = None
    """What its line folds into, where the referee has already worked that out."""


class Notary(NamedTuple):
    """The signing key, clock and randomness for writing entries, since core has none of its own."""

    key: SigningKey
    now: Callable[[], str]
    random: Callable[[int], bytes]

    def stopped_at(self, at: str) -> "Notary":
        """For several entries that are written at one moment."""
        return self._replace(now=lambda: at)


def latest_time(entries: Sequence[Entry[Any, Any]]) -> str:
    """No new entry may be earlier. A fork's inherited entries keep the times of another log."""
    return entries[0 if entries[-1].inherited else -1].at


def timestamp(utc: datetime) -> str:
    return utc.isoformat(timespec="milliseconds").replace("+00:00", "Z")
