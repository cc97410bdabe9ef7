"""What every store does. It keeps bytes, and knows nothing of games."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from warband_core.errors import Malformed, WarbandError
from warband_core.log.sealing import Opening

NEWER_DATABASE = "a newer release of Warband wrote this database; upgrade to open it"
PROBE_BYTES = 2**17
"""More than a usual commit writes."""


class Label(NamedTuple):
    """What never changes about a log."""

    kind: str
    key: str
    imported: bool


class Stored(NamedTuple):
    """One consistent reading of a log, from some entry on."""

    label: Label
    checkpoint: str
    lines: list[bytes]
    openings: list[bytes]
    erased: list[str]
    """The digests of all the log's erased openings."""
    tokens: dict[str, bytes]
    """Each holder's token, hashed."""


class Append(NamedTuple):
    """Lines for one log, from entry `first` on. Entry 0 creates the log."""

    log: str
    label: Label
    first: int
    lines: Sequence[bytes]
    openings: Sequence[Opening]
    checkpoint: str
    erases: Sequence[str]
    tokens: Mapping[str, bytes]
    follows: str = ""
    """The log's checkpoint before these lines, as the writer knows it."""


def as_append(log: str, stored: Stored) -> Append:
    """A stored log as the append that would create it anew, less any damaged opening."""
    openings = []
    for line in dict.fromkeys(stored.openings):
        with contextlib.suppress(Malformed):
            openings.append(Opening.parse(line))
    return Append(
        log, stored.label, 0, stored.lines, openings, stored.checkpoint, (), stored.tokens
    )


class Retry(NamedTuple):
    """What an idempotency key led to. The answer is rebuilt from the log, so none is kept."""

    key: bytes
    request: bytes
    log: str
    seq: int


class Collision(Exception):
    """Another writer took the position, or the idempotency key, first."""


class StoreUnavailable(WarbandError):
    """The store cannot be opened, read or written just now."""

    def __init__(self, why: str) -> None:
        super().__init__("store-unavailable", f"The store is unavailable: {why}.")


class NotEmpty(WarbandError):
    def __init__(self) -> None:
        why = "That store already holds logs, so nothing was changed."
        super().__init__("store-not-empty", f"{why} Name a new folder or an empty database.")


class Diverged(StoreUnavailable):
    """The stored log is not the one that the writer remembers, as after a failover."""

    def __init__(self) -> None:
        super().__init__("the database went back to an earlier state; look again")


class Store(Protocol):
    """Durable storage for logs, their openings, token hashes and idempotency keys."""

    async def commit(self, appends: Sequence[Append], retry: Retry | None) -> None:
        """Store all of it durably, or none of it."""

    async def read(self, log: str, first: int = 0) -> Stored | None: ...

    async def size(self, log: str) -> int | None:
        """How many entries a log has. Cheap enough to ask on every request."""

    async def recall(self, key: bytes) -> Retry | None:
        """What an idempotency key led to, if it was used before."""

    async def first_lines(
        self, kind: str, after: str, most: int, until: bytes
    ) -> list[tuple[str, bytes]]:
        """The next of this host's own logs by id, each with its entry 0 as far as `until`."""

    async def signers(self) -> set[str]:
        """The verifier keys of this host's own logs."""

    async def probe(self) -> None:
        """Raise unless something can be committed now. Once one has failed, a byte is no proof."""

    def dump(self) -> AsyncGenerator[Append | Retry]:
        """Every log, whole, and every retry, as they were at one moment."""

    async def fill(self, items: AsyncIterator[Append | Retry]) -> None:
        """Take in a dump, all or nothing. Only an empty store does."""

    async def watch(self, changed: Callable[[str | None], None]) -> None:
        """Until cancelled, tell `changed` of a log that another process wrote; None for any.

        Meanwhile a store finishes any erasure that it could not take off the disk at once.
        """

    async def close(self) -> None: ...
