"""A stored log in memory, with what it is a log of."""

import asyncio
from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from warband_core.errors import DamagedLog, Malformed
from warband_core.log.checkpoint import open_checkpoint
from warband_core.log.entry import Draft
from warband_core.log.keys import VerifierKey
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_service.hosting.tokens import BadToken, hashed
from warband_service.store.contract import Label, Stored


class Subject(Protocol):
    """A game or a tournament."""

    log: Log

    @property
    def seq(self) -> int: ...

    def read_on(self) -> None: ...


S = TypeVar("S", bound=Subject)


class Hosted(Generic[S]):
    """It holds committed entries only."""

    def __init__(self, log_id: str, label: Label, subject: S, checkpoint: str = "") -> None:
        self.id = log_id
        self.label = label
        self.subject = subject
        self.checkpoint = checkpoint
        self.parent: Hosted[Any] | None = None
        """A game's tournament, which holds its tokens and names."""
        self.lock = asyncio.Lock()
        """Held from refereeing until the commit has been taken in."""
        self.memo: dict[object, Any] = {}
        """What was worked out for the latest entry, such as the frame that each listener gets."""
        self.listeners: set[asyncio.Event] = set()
        self.maybe_behind = False
        """Whether listeners should look at the store: another process has written."""
        self._tokens: dict[str, bytes] = {}
        self._holders: dict[bytes, str] = {}

    def holder(self, token: str | None) -> str | None:
        """Whose token this is. Somebody with none is a spectator."""
        if token is None:
            return None
        if holder := self._holders.get(hashed(token)):
            return holder
        raise BadToken

    def knows(self, token: str) -> bool:
        return hashed(token) in self._holders

    def set_tokens(self, tokens: Mapping[str, bytes]) -> None:
        if tokens:
            self._tokens |= tokens
            self._holders = {digest: holder for holder, digest in self._tokens.items()}

    def take_in(self, draft: Draft, checkpoint: str, tokens: Mapping[str, bytes]) -> None:
        self.subject.log.append(draft)
        self._moved_to(checkpoint, tokens)

    def catch_up(self, stored: Stored) -> None:
        """Take in what another process wrote. Raises if it is not what was signed."""
        log = self.subject.log
        # Its listeners' tokens are the tournament's, which that process may have written too.
        self.maybe_behind = self.parent is not None
        log.lines += stored.lines
        log.openings |= {opening.digest: opening for opening in openings_of(stored)}
        for digest in stored.erased:
            log.openings.pop(digest, None)
        check_signed(log, stored.label, stored.checkpoint)
        self._moved_to(stored.checkpoint, stored.tokens)

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()

    def _moved_to(self, checkpoint: str, tokens: Mapping[str, bytes]) -> None:
        self.set_tokens(tokens)
        self.subject.read_on()
        self.checkpoint = checkpoint
        self.memo = {}
        self.wake()


def openings_of(stored: Stored) -> list[Opening]:
    try:
        return [Opening.parse(line) for line in stored.openings]
    except Malformed:
        raise _edited() from None


def check_signed(log: Log, label: Label, checkpoint: str) -> None:
    """A log that was edited in the database must never be signed again."""
    signed = open_checkpoint(checkpoint, VerifierKey.parse(label.key))
    if signed != log.checkpoint():
        raise _edited()


def _edited() -> DamagedLog:
    return DamagedLog(
        "checkpoint-mismatch",
        "This log was changed in the store after it was signed, so it is not played on. "
        "Its /audit says where, and its /export gives what is stored.",
    )
