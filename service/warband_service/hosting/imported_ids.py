"""The ids under which an imported tournament and its games are kept.

Those in their logs may belong to live ones here, or to another copy. Each new id is a prefix that
the whole import shares, and a hash of the logged id. So any of its logs can name any other, and the
store needs to know nothing of it.
"""

from hashlib import sha256

from warband_core.log.log import Log, in_base32

_HALF = 13


def id_beside(sibling: str, kind: str, logged_id: str) -> str:
    """The id of a log that came in the same archive as `sibling`."""
    prefix = sibling[:_HALF]
    return prefix + in_base32(sha256(f"{prefix} {kind} {logged_id}".encode()).digest())[:_HALF]


def came_with_tournament(log_id: str, log: Log) -> bool:
    return log_id == id_beside(log_id, log.header.kind, log.id)
