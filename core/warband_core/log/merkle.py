"""The RFC 6962 Merkle tree whose leaves are a log's lines."""

from hashlib import sha256


def leaf_hash(line: bytes) -> bytes:
    return sha256(b"\x00" + line).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


class Tree:
    """A Merkle tree. It keeps every complete subtree's hash, so any root costs O(log size)."""

    def __init__(self) -> None:
        self._levels: list[list[bytes]] = [[]]

    @property
    def size(self) -> int:
        return len(self._levels[0])

    def append(self, line: bytes) -> None:
        carry = leaf_hash(line)
        for level in self._levels:
            level.append(carry)
            if len(level) % 2:
                return
            carry = node_hash(level[-2], level[-1])
        self._levels.append([carry])

    def root(self, size: int) -> bytes:
        """The root as it was when the tree had `size` leaves."""
        return self._join(size, None) or sha256().digest()

    def root_with(self, line: bytes) -> bytes:
        """The root that appending `line` would give."""
        return self._join(self.size, leaf_hash(line))

    def _join(self, size: int, right: bytes | None) -> bytes:
        for level in self._levels:
            if size & 1:
                right = node_hash(level[size - 1], right) if right else level[size - 1]
            size >>= 1
        return right or b""
