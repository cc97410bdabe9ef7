"""What every store does. It keeps bytes, and knows nothing of games."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from warband_core.errors import WarbandError
from warband_core.log.sealing import Opening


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


class Retry(NamedTuple):
    """What an idempotency key led to. The answer is rebuilt from the log, so none is kept."""

    key: bytes
    request: bytes
    log: str
    seq: int


class Collision(Exception):
    """Another writer took the position, or the idempotency key, first."""


class StoreUnavailable(WarbandError):
    def __init__(self, why: str) -> None:
        super().__init__("store-unavailable", f"The store is unavailable: {why}.")


class Store(Protocol):
    async def commit(self, appends: Sequence[Append], retry: Retry | None) -> None:
        """Store all of it durably, or none of it."""

    async def read(self, log: str, first: int = 0) -> Stored | None: ...

    async def size(self, log: str) -> int | None:
        """How many entries a log has. Cheap enough to ask on every request."""

    async def recall(self, key: bytes) -> Retry | None: ...

    async def signers(self) -> set[str]:
        """The verifier keys of this host's own logs."""

    async def watch(self, changed: Callable[[], None]) -> None:
        """Until cancelled, call `changed` soon after another process may have written.

        Meanwhile a store finishes any erasure that it could not take off the disk at once.
        """

    async def close(self) -> None: ...
