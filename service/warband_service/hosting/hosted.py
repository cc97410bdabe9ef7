"""A stored log in memory, and all that differs between a game's and a tournament's."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, field

from warband_core.errors import DamagedLog, Malformed, WarbandError
from warband_core.game.actions import Restore as GameRestore
from warband_core.game.setup import KIND as GAME
from warband_core.game.state.game import Game
from warband_core.log.checkpoint import open_checkpoint
from warband_core.log.entry import Draft, Entry, Notary, latest_time
from warband_core.log.keys import SigningKey, VerifierKey
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.actions import Restore as TournamentRestore
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.clock import SteadyClock
from warband_service.hosting.tokens import (
    BadToken,
    Caller,
    derive_older_token,
    derive_token,
    hashed,
)
from warband_service.store.contract import Append, Label, Stored


class Subject(Protocol):
    """What a log is the log of: core's `Game` or `Tournament`."""

    log: Log

    @property
    def seq(self) -> int: ...

    @property
    def entries(self) -> Sequence[Entry[Any, Any]]: ...

    def read_on(self) -> None: ...


S = TypeVar("S", bound=Subject)


class Submission(NamedTuple):
    """A command, with who sends it and why."""

    caller: Caller
    command: Any
    reason: str | None = None
    after: int | None = None
    """The entry that it is meant to follow."""
    nonce: str = ""
    """A player's random text, for a tournament's draws."""


class Change(NamedTuple):
    """One more entry for a log; or, without a draft, the whole of a new log."""

    hosted: "Hosted[Any]"
    draft: Draft | None = None
    token_holders: Sequence[str] = ()
    """Who gets a new token with it."""


class Decision(NamedTuple):
    """What a referee made of a command. With no changes, there is nothing to store."""

    changes: Sequence[Change]
    for_parent: Submission | None = None
    """What a game's tournament must take in the same transaction."""
    answer: Entry[Any, Any] | None = None
    """With no changes: the entry to answer with, as if it had just been appended at its `seq`."""
    unread: Sequence[Append] = ()
    """Whole logs to store with it, and not to load: an imported tournament's games."""


class ToldEntry(Struct, omit_defaults=True):
    """An entry as the caller may know it. What they may not see stands as `{"sealed": …}`."""

    seq: int
    at: str
    by: str
    action: Any
    events: list[Any]
    text: str
    undone: bool
    for_seat: str | None = field(default=None, name="for")
    reason: str | None = None
    narration: str | None = None
    inherited: bool = False
    receipt: str | None = None
    """In a stream: the log's current receipt."""


class Hosted(ABC, Generic[S]):
    """A stored log in memory, with its lock, tokens and listeners. It holds committed entries only.

    Each kind of log fills in the abstract members. A viewer is the holder of one of the log's
    tokens, or None for a spectator.
    """

    kind: ClassVar[str]

    def __init__(self, log_id: str, label: Label, subject: S, checkpoint: str = "") -> None:
        self.id = log_id
        self.label = label
        self.subject = subject
        self.checkpoint = checkpoint
        self.parent: Hosted[Any] | None = None
        """A game's tournament, which holds its tokens and names."""
        self.lock = asyncio.Lock()
        """Held from refereeing until the commit has been taken in."""
        self.store_failures = 0
        """How many holders of the lock the store has failed."""
        self.memo: dict[object, Any] = {}
        """What was worked out for the latest entry, such as the frame that each listener gets."""
        self.listeners: set[asyncio.Event] = set()
        self.maybe_behind = False
        """Whether listeners should look at the store: another process has written."""
        self.token_changes = 0
        self._clock = SteadyClock()
        self._tokens: dict[str, bytes] = {}
        self._holders: dict[bytes, str] = {}

    @abstractmethod
    async def referee(
        self, by: str | None, submission: Submission, games: Sequence["Hosted[Any]"], notary: Notary
    ) -> Decision:
        """Ask core what a command comes to, with this log and the `games` it touches locked."""

    @abstractmethod
    def replace_token(self, holder: str) -> object:
        """The command that gives a holder a new token."""

    @abstractmethod
    def token_holders(self, action: object) -> Sequence[str]:
        """Who gets a new token with an entry that has this action."""

    @abstractmethod
    def tell(self, viewer: str | None, run: range) -> list[ToldEntry]:
        """A run of entries, as far as a viewer may know them."""

    @abstractmethod
    def named(self, text: str) -> str:
        """Rules know only ids, such as `{b1}` or `{p7}`; a person should read Bo."""

    def explain(self, refusal: WarbandError) -> None:
        """Put names in a refusal, before a person reads it."""
        refusal.detail = self.named(refusal.detail)

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def parent_id(self) -> str | None:
        return None

    @property
    def issuer(self) -> "Hosted[Any]":
        """The log whose tokens open this one: itself, or a game's tournament."""
        return self.parent or self

    def now(self, not_before: str = "") -> str:
        """The time for this log's next entry and its views. A tournament's games go by its own."""
        latest = max(not_before, latest_time(self.subject.entries))
        return self.parent.now(latest) if self.parent else self._clock.now(latest)

    def games_touched(self, command: Any) -> Sequence[str]:
        """The other logs that a command may write to."""
        return ()

    def audience(self, viewer: str | None) -> object:
        """Equal for all viewers to whom `tell` gives the same."""
        return None

    def viewer(self, token: str | None) -> str | None:
        """Whose token this is. Raises if it is nobody's."""
        if token is None:
            return None
        if holder := self.holder(token):
            return holder
        raise BadToken

    def holder(self, token: str) -> str | None:
        return self._holders.get(hashed(token))

    def tokens_given(
        self, key: SigningKey, secret: str, seq: int, holders: Iterable[str]
    ) -> dict[str, str]:
        """The tokens that a committed entry gave, if it came from the owner of `secret`."""
        checkpoint, tokens = self.subject.log.checkpoint(seq + 1), {}
        for holder in holders:
            older = derive_older_token(key, secret, self.id, seq, holder)
            tokens[holder] = (
                older if self.holder(older) else derive_token(key, secret, checkpoint, holder)
            )
        return tokens

    @cached_property
    def restores(self) -> list[int]:
        """The entries that declare a restore. None is added while the service runs."""
        declared = (GameRestore, TournamentRestore)
        return [entry.seq for entry in self.subject.entries if isinstance(entry.action, declared)]

    def set_tokens(self, tokens: Mapping[str, bytes]) -> None:
        if tokens:
            self.token_changes += 1
            self._tokens |= tokens
            self._holders = {digest: holder for holder, digest in self._tokens.items()}

    def take_in(self, draft: Draft | None, checkpoint: str, tokens: Mapping[str, bytes]) -> None:
        """Move on to what has just been committed, and wake the listeners."""
        if draft:
            self.subject.log.append(draft)
        self.set_tokens(tokens)
        self.subject.read_on()
        if not self.label.imported:
            # Its clock must know the time before the machine's is stepped back.
            self.issuer._clock.note(latest_time(self.subject.entries))
        self.checkpoint = checkpoint
        self.memo = {}
        self.wake()

    def catch_up(self, stored: Stored) -> None:
        """Take in what another process wrote. Raises if it is not what was signed."""
        log = self.subject.log
        # Its listeners' tokens are the tournament's, which that process may have written too.
        self.maybe_behind = self.parent is not None
        log.lines += stored.lines
        log.openings |= {opening.digest: opening for opening in _openings_of(stored)}
        for digest in stored.erased:
            log.openings.pop(digest, None)
        check_signed(log, stored.label, stored.checkpoint)
        self.take_in(None, stored.checkpoint, stored.tokens)

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()


H = TypeVar("H", bound=Hosted[Any], covariant=True)


class Access(Generic[H]):
    """A hosted log, and who is looking at it."""

    def __init__(self, hosted: H, token: str | None) -> None:
        self.hosted = hosted
        self.token = token
        self.viewer = hosted.viewer(token)
        self._checked_at = hosted.issuer.token_changes

    def check_token(self) -> None:
        """For those who stay. Raises if their token has been replaced since."""
        if (changes := self.hosted.issuer.token_changes) != self._checked_at:
            self.hosted.viewer(self.token)
            self._checked_at = changes


def read_subject(stored: Stored, catalogue: Catalogue) -> Game | Tournament:
    """Raises `DamagedLog` unless it is what was signed."""
    try:
        log = Log(stored.lines, _openings_of(stored))
        check_signed(log, stored.label, stored.checkpoint)
    except Malformed as error:  # The fault is the store's, not the request's.
        raise DamagedLog("damaged-log", f"The stored log cannot be read. {error}") from None
    return Game(log, catalogue) if stored.label.kind == GAME else Tournament(log, catalogue)


def _openings_of(stored: Stored) -> list[Opening]:
    try:
        return [Opening.parse(line) for line in stored.openings]
    except Malformed:
        raise _edited() from None


def check_signed(log: Log, label: Label, checkpoint: str) -> None:
    """A log that was edited in the database must never be signed again."""
    signed = open_checkpoint(checkpoint, VerifierKey.parse(label.key))
    if signed != log.checkpoint() or label.kind != log.header.kind:
        raise _edited()


def _edited() -> DamagedLog:
    return DamagedLog(
        "checkpoint-mismatch",
        "This log was changed in the store after it was signed, so it is not played on. "
        "Its /audit says where, and its /export gives what is stored.",
    )
