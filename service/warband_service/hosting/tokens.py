"""Ids and bearer tokens, and who a request comes from."""

import base64
import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from warband_core.errors import Malformed, WarbandError
from warband_core.log.keys import SigningKey

LOG_ID = re.compile(r"[a-z2-7]{26}")
SHORTEST_SECRET_KEY = 16


class BadToken(WarbandError):
    def __init__(self, detail: str = "That token is not valid here; it may have been replaced."):
        super().__init__("bad-token", detail)


class Caller(NamedTuple):
    token: str | None = None
    retry_key: str | None = None
    """The Idempotency-Key."""
    request: str = ""
    """A digest of what is asked, to tell a retry from another use of the same key."""


def new_log_id() -> str:
    return _spelt(secrets.token_bytes(16))


def hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()


def issue(key: SigningKey, caller: Caller, log: str, seq: int, holder: str) -> str:
    """A new token, derived where it can be from a secret of the caller's that is never stored.

    So a retry gets the same one, and an organiser can print a slip that is not yet used again.
    """
    if caller.retry_key is not None and len(caller.retry_key) < SHORTEST_SECRET_KEY:
        raise Malformed(
            "guessable-idempotency-key",
            "This request issues tokens, and whoever repeats it gets them too. Use an "
            f"Idempotency-Key of at least {SHORTEST_SECRET_KEY} random characters, such as a UUID.",
        )
    seed = caller.token or caller.retry_key or secrets.token_hex(32)
    return _spelt(key.derive("token", seed, log, seq, holder)[:20])


def _spelt(data: bytes) -> str:
    # Lower-case letters and digits are safe in a URL, a file name and a command line.
    return base64.b32encode(data).decode().rstrip("=").lower()
