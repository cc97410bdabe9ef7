"""Bearer tokens, and who a write comes from."""

from hashlib import sha256
from typing import NamedTuple

from warband_core.errors import Malformed, WarbandError
from warband_core.log.checkpoint import Checkpoint
from warband_core.log.keys import SigningKey
from warband_core.log.log import in_base32

SHORTEST_SECRET_KEY = 16


class BadToken(WarbandError):
    def __init__(self, detail: str = "That token is not valid here; it may have been replaced."):
        super().__init__("bad-token", detail)


class Caller(NamedTuple):
    """Who sent a write, and what tells a retry of it."""

    token: str | None = None
    idempotency_key: str | None = None
    request_digest: str = ""
    """To tell a retry from another use of the same key."""
    acting_as: str | None = None
    """For the host's own writes, which need no token: `host`, or a bot's seat."""

    @property
    def secret(self) -> str | None:
        """What only they know, and would send again with a retry."""
        return self.token or self.idempotency_key


def hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()


def derive_token(key: SigningKey, secret: str, entry: Checkpoint, holder: str) -> str:
    """The token that an entry gives to `holder`, from a secret of the caller's that is not stored.

    So a retry gets the same one, and an organiser can print a slip that is not yet used again. The
    entry is known by its checkpoint, since after a restore another one gets the same `seq`.
    """
    return in_base32(key.derive("token", secret, entry.origin, entry.root.hex(), holder)[:20])


def derive_older_token(key: SigningKey, secret: str, log: str, seq: int, holder: str) -> str:
    """As the first release did. Only to find again one that it issued, and that is still valid."""
    return in_base32(key.derive("token", secret, log, seq, holder)[:20])


def check_not_guessable(idempotency_key: str | None) -> None:
    if idempotency_key is not None and len(idempotency_key) < SHORTEST_SECRET_KEY:
        raise Malformed(
            "guessable-idempotency-key",
            "This request issues tokens, and whoever repeats it gets them too. Use an "
            f"Idempotency-Key of at least {SHORTEST_SECRET_KEY} random characters, such as a UUID.",
        )
