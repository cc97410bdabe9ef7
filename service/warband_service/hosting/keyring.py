"""The signing keys, in a file outside the database."""

import os
import secrets
import tempfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from warband_core.decoding import text_of
from warband_core.errors import Malformed
from warband_core.log.keys import SigningKey
from warband_service.store.contract import StoreUnavailable


class Keyring:
    """A key a line. The last one signs new logs; a log keeps its key for life."""

    def __init__(self, file: Path, needed: Collection[str]) -> None:
        self._file = file
        if not needed and not file.exists():
            add_keys(file, [fresh_key()], only_if_none=True)
        self._keys = _read(file)
        if missing := sorted(set(needed) - self._keys.keys()):
            raise Malformed(
                "missing-key",
                f"The store holds logs signed by the key {missing[0]}, which is not in {file}. "
                "Put that key file back, or name it with --key-file.",
            )
        if not self._keys:
            raise Malformed("bad-key", f"The key file {file} is empty; delete it to get a new key.")
        self.oldest, self.current = next(iter(self)), list(self)[-1]

    def __iter__(self) -> Iterator[SigningKey]:
        return iter(self._keys.values())

    def __getitem__(self, verifier: str) -> SigningKey:
        if verifier not in self._keys:
            self._keys |= _read(self._file)  # Another node may have been given a new key first.
        if verifier not in self._keys:
            raise StoreUnavailable(f"this node lacks the key {verifier}; all must share one file")
        return self._keys[verifier]


def fresh_key() -> SigningKey:
    return SigningKey(f"warband-{secrets.token_hex(4)}", secrets.token_bytes(32))


def add_keys(file: Path, keys: Sequence[SigningKey], only_if_none: bool = False) -> None:
    """No key is ever dropped: the logs that it signed could not go on without it."""
    if not only_if_none and _read(file).keys() >= {key.verifier.text for key in keys}:
        return  # The file may well be read-only.
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another service may be starting at the same moment, and must end up with the same key.
        with FileLock(f"{file}.lock"):
            if not (only_if_none and file.exists()):
                _write(file, _read(file) | {key.verifier.text: key for key in keys})
    except OSError as error:
        raise _unusable(file, error) from None


def _read(file: Path) -> dict[str, SigningKey]:
    try:
        lines = text_of(file.read_bytes()).split() if file.exists() else []
        return {key.verifier.text: key for key in map(SigningKey.parse, lines)}
    except (OSError, Malformed) as error:
        raise _unusable(file, error) from None


def _write(file: Path, keys: dict[str, SigningKey]) -> None:
    """Whole and on the disk, or not at all."""
    descriptor, unfinished = tempfile.mkstemp(dir=file.parent)  # with mode 0600
    with os.fdopen(descriptor, "w") as stream:
        stream.writelines(f"{key.secret_text()}\n" for key in keys.values())
        stream.flush()
        os.fsync(descriptor)
    Path(unfinished).replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def _unusable(file: Path, error: Exception) -> Malformed:
    return Malformed("bad-key", f"The key file {file} cannot be used: {error}")
