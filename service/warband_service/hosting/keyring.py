"""The signing keys, in a file outside the database."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from warband_core.decoding import text_of
from warband_core.errors import Malformed, WrongMoment
from warband_core.log.entry import Notary, timestamp
from warband_core.log.keys import SigningKey
from warband_service.store.contract import Label, StoreUnavailable


class Keyring:
    """A key a line. The last one signs new logs; a log keeps its key for life."""

    def __init__(self, file: Path, needed: Collection[str]) -> None:
        self._file = file
        if not needed and not file.exists():
            _change(file, lambda keys: keys or [_fresh_key()])
        self.lines = _read(file)
        self._keys = _by_verifier(self.lines)
        if missing := sorted(set(needed) - self._keys.keys()):
            raise Malformed(
                "missing-key",
                f"The store holds logs signed by the key {missing[0]}, which is not in {file}. "
                "Put that key file back, or name it with --key-file.",
            )
        if not self._keys:
            raise Malformed("bad-key", f"The key file {file} is empty; delete it to get a new key.")
        self.oldest, self.current = self.lines[0], self.lines[-1]

    def __contains__(self, verifier: str) -> bool:
        if verifier not in self._keys:  # Another node may have been given a new key first.
            self._keys |= _by_verifier(_read(self._file))
        return verifier in self._keys

    def key_of(self, label: Label) -> SigningKey:
        """The key that signs a log's entries."""
        if label.imported:
            detail = "This is another host's log, kept read-only. Fork it to play on."
            raise WrongMoment("imported", detail)
        if label.key not in self:
            raise StoreUnavailable(f"this node lacks the key {label.key}; all must share one file")
        return self._keys[label.key]


def notary_for(key: SigningKey) -> Notary:
    """What core needs to write an entry: this key, and the machine's clock and randomness."""
    return Notary(key, lambda: timestamp(datetime.now(UTC)), secrets.token_bytes)


def add_fresh_key(file: Path) -> SigningKey:
    key = _fresh_key()
    _change(file, lambda keys: [*keys, key])
    return key


def bring_keys(source: Path, target: Path) -> None:
    """No key is ever dropped: the logs that it signed could not go on without it."""
    brought = _read(source)
    known = _by_verifier(brought).keys()
    if _by_verifier(_read(target)).keys() >= known:
        return  # The file may well be read-only.

    def merged(keys: list[SigningKey]) -> list[SigningKey]:
        # The first line keys the stored idempotency records, and the last is what /v1/key gave.
        others = [key for key in keys if key.verifier.text not in known]
        return [brought[0], *others, *(brought[1:] or brought)] if others else brought

    _change(target, merged)


def _fresh_key() -> SigningKey:
    return SigningKey(f"warband-{secrets.token_hex(4)}", secrets.token_bytes(32))


def _by_verifier(keys: Sequence[SigningKey]) -> dict[str, SigningKey]:
    return {key.verifier.text: key for key in keys}


def _change(file: Path, change: Callable[[list[SigningKey]], list[SigningKey]]) -> None:
    try:
        file = file.resolve()  # A link to a shared file must stay one.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another service may be starting at the same moment, and must end up with the same key.
        with FileLock(f"{file}.lock"):
            _write(file, change(_read(file)))
    except OSError as error:
        raise _unusable(file, error) from None


def _read(file: Path) -> list[SigningKey]:
    try:
        lines = text_of(file.read_bytes()).split() if file.exists() else []
        return [SigningKey.parse(line) for line in lines]
    except (OSError, Malformed) as error:
        raise _unusable(file, error) from None


def _write(file: Path, keys: Sequence[SigningKey]) -> None:
    """Whole and on the disk, or not at all."""
    descriptor, unfinished = tempfile.mkstemp(dir=file.parent)  # with mode 0600
    try:
        with os.fdopen(descriptor, "w") as stream:
            stream.writelines(f"{key.secret_text()}\n" for key in keys)
            stream.flush()
            os.fsync(descriptor)
        if os.name == "posix":
            with contextlib.suppress(OSError):  # Under sudo, the service must still read it.
                os.chown(unfinished, file.stat().st_uid, file.stat().st_gid)
        Path(unfinished).replace(file)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    sync_folder(file.parent)


def sync_folder(folder: Path) -> None:
    """A file's new name outlives a power cut only after this."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        with contextlib.suppress(OSError):  # Some network and USB file systems cannot.
            os.fsync(descriptor)
        os.close(descriptor)


def _unusable(file: Path, error: Exception) -> Malformed:
    return Malformed("bad-key", f"The key file {file} cannot be used: {error}")
