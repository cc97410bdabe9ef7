"""Chance that is the same on every Python and processor."""

from collections.abc import MutableSequence, Sequence
from hashlib import sha256
from random import Random
from typing import Any, TypeVar

from warband_core.rules.interface.tournaments import PairingSystem

T = TypeVar("T")


def random_for(system: PairingSystem, seed: str) -> Random:
    """A system that promises nothing keeps all of Python's own `Random`."""
    return Random(seed) if system.reproducible is None else HashedRandom(seed)


class HashedRandom(Random):
    """A stream of SHA-256 blocks, with its own ways to pick, since Python's may change.

    Stored events rest on every line of this, as docs/reference/log-format.md describes it.
    """

    def __init__(self, seed: str) -> None:
        super().__init__(0)
        self._seed, self._blocks, self._unused = seed.encode(), 0, b""

    def randbytes(self, n: int) -> bytes:
        first = self._blocks
        self._blocks += max(0, n - len(self._unused) + 31) // 32
        fresh = [sha256(b"%b\n%d" % (self._seed, i)).digest() for i in range(first, self._blocks)]
        stream = b"".join([self._unused, *fresh])
        self._unused = stream[n:]
        return stream[:n]

    def getrandbits(self, k: int, /) -> int:
        return int.from_bytes(self.randbytes((k + 7) // 8)) >> -k % 8

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def choice(self, seq: Any) -> Any:
        return seq[self._below(len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, stop = (0, start) if stop is None else (start, stop)
        return start + step * self._below(-((start - stop) // step))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        left = list(population)
        return [left.pop(self._below(len(left))) for _ in range(k)]

    def _below(self, count: int) -> int:
        if count < 1:
            raise ValueError("There is nothing to pick from.")
        return int.from_bytes(self.randbytes(32)) % count
