"""Values that a log commits to without showing them."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw, Struct

from warband_core.decoding import decode, encode

WORDS = "words"
"""The slot of the words that were taken out of an action. They are sealed as one, by key."""


class Sealed(Struct, frozen=True, forbid_unknown_fields=True):
    """What stands in a line in place of the value: the SHA-256 of its opening."""

    sealed: Annotated[str, Meta(min_length=64, max_length=64)]


class _OpeningLine(Struct, frozen=True, forbid_unknown_fields=True):
    salt: str
    log: str
    seq: int
    slot: str
    to: str | None
    value: Raw


class Opening(NamedTuple):
    """A line kept beside the log. One whose `to` is None is a name or text, open to all."""

    digest: str
    log: str
    seq: int
    slot: str
    to: str | None
    value: bytes
    line: bytes

    @property
    def place(self) -> tuple[int, str]:
        """What an archive's openings are sorted by."""
        return self.seq, self.slot

    @classmethod
    def parse(cls, line: bytes) -> "Opening":
        read = decode(line, _OpeningLine, "An opening")
        digest = sha256(line).hexdigest()
        return cls(digest, read.log, read.seq, read.slot, read.to, bytes(read.value), line)


class Sealer:
    """Seals the values of one entry, and collects their openings."""

    def __init__(self, log: str, seq: int, random: Callable[[int], bytes]) -> None:
        self._log = log
        self._seq = seq
        self._random = random
        self.openings: list[Opening] = []

    def seal(self, slot: str, value: object, to: str | None = None) -> Sealed:
        salt = self._random(32).hex()
        line = encode(_OpeningLine(salt, self._log, self._seq, slot, to, Raw(encode(value))))
        self.openings.append(Opening.parse(line))
        return Sealed(self.openings[-1].digest)

    def seal_text(self, slot: str, text: str | None) -> Sealed | None:
        return None if text is None else self.seal(slot, text)
