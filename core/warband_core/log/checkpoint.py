"""Receipts: signed C2SP checkpoints of a log's tree."""

import re
from typing import NamedTuple

from warband_core.log.keys import SigningKey, VerifierKey, from_base64, to_base64

_TEXT = re.compile(r"([^\n]+)\n(0|[1-9][0-9]{0,17})\n([^\n]{44})\n([^\n]+\n)*")


class Checkpoint(NamedTuple):
    """A log's size and Merkle root at one moment. Signed, it is a receipt."""

    origin: str
    size: int
    root: bytes

    def signed_by(self, key: SigningKey) -> str:
        return key.sign(f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n")


def parse_checkpoint(text: str) -> Checkpoint | None:
    """Read a checkpoint's text, without judging any signature."""
    found = _TEXT.match(text)
    if found is None or len(root := from_base64(found[3])) != 32:
        return None
    return Checkpoint(found[1], int(found[2]), root)


def open_checkpoint(note: str, key: VerifierKey) -> Checkpoint | None:
    """The checkpoint in a receipt, if `key` signed it."""
    return parse_checkpoint(key.open(note) or "")


def log_named_by(receipt: str) -> str:
    """The id of the log that a receipt claims to be for; empty if it is none."""
    claimed = parse_checkpoint(receipt)
    return claimed.origin.rpartition("/")[2] if claimed else ""
