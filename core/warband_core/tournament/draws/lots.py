"""The chance of a tournament's rounds: the host's secrets, and the players' nonces.

Each secret is the hash of the next, so entry 0 commits to all of them before any nonce is given.
A round's number keeps its chance for good: discarding or withdrawing it buys no second draw.
"""

from hashlib import sha256

from msgspec.structs import replace

from warband_core.log.keys import SigningKey
from warband_core.rules.interface.messages import Value

_SECRETS = 1000
"""More than a tournament has rounds. Every commitment rests on this number, so it is fixed."""


def digest(*lines: object) -> str:
    return sha256("\n".join(map(str, lines)).encode()).hexdigest()


def secret_of(key: SigningKey, log: str, number: int) -> str:
    """A round's secret; that of round 0 is the commitment. It is derived, and so never stored."""
    secret = key.derive("draws", log).hex()
    for _ in range(_SECRETS - number):
        secret = sha256(secret.encode()).hexdigest()
    return secret


class Pool(Value):
    """The players' nonces up to some entry."""

    hash: str = ""
    count: int = 0


class Lots(Value):
    """All that the log has said so far about its rounds' chance."""

    log: str
    secrets: tuple[str, ...]
    """The commitment, and then each round's secret that is open."""
    pool: Pool = Pool()
    frozen: tuple[Pool, ...] = ()
    """The nonces of each round that was ever drafted."""
    ranks: bool = False
    """Whether round 1's chance is the last tiebreak. Not if it was a cut, seeded before that."""

    def with_nonce(self, by: str, nonce: str) -> "Lots":
        return replace(self, pool=Pool(digest(self.pool.hash, by, nonce), self.pool.count + 1))

    def freezing(self, number: int) -> "Lots":
        """Later nonces count only for later rounds."""
        return (
            replace(self, frozen=(*self.frozen, self.pool)) if number > len(self.frozen) else self
        )

    def opening(self, number: int, secret: str, cut: bool) -> "Lots":
        if number != len(self.secrets):
            return self
        ranks = self.ranks or (number == 1 and not cut)
        return replace(self.freezing(number), secrets=(*self.secrets, secret), ranks=ranks)

    def promised(self, number: int, secret: str | None) -> bool:
        return secret is not None and (digest(secret),) == self.secrets[number - 1 : number]

    def seed(self, number: int) -> str:
        """Of a round whose secret is open."""
        nonces = self.frozen[number - 1].hash
        return digest("warband draw", self.log, number, self.secrets[number], nonces)

    def last_tiebreak(self, player: str) -> int:
        return int(digest(self.seed(1), player), 16)
