"""The signing keys, in a file outside the database."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from warband_core.decoding import text_of
from warband_core.errors import Malformed, WrongMoment
from warband_core.log.entry import Notary, timestamp
from warband_core.log.keys import SigningKey
from warband_service.store.contract import Label, StoreUnavailable

_LOST = "LOST+"


class _KeyFile(NamedTuple):
    """A key a line. The last one signs new logs; a log keeps its key for life."""

    keys: list[SigningKey]
    lost: set[str]
    """The public halves of keys that the operator has given up for lost."""


class Keyring:
    """A host's keys. `needed` are those that signed its logs.

    A service starts only if each is there or was given up, since a mistyped --key-file must not
    turn every game read-only. A command does what it can without.
    """

    def __init__(self, file: Path, needed: Collection[str], serving: bool = True) -> None:
        self._file = file
        keys, given_up = _read(file)
        self.lost = set(needed) - _by_verifier(keys).keys()
        if serving and (missing := sorted(self.lost - given_up)):
            raise Malformed(
                "missing-key",
                f"The store holds logs signed by the key {missing[0]}, which is not in {file}. "
                "Put that key file back, or name it with --key-file. If it is lost for good, run "
                "`warband new-key` on this store: those logs can then be read, but not played on.",
            )
        if serving and not keys:
            if file.exists() and not given_up:
                detail = f"The key file {file} is empty; delete it to get a new key."
                raise Malformed("bad-key", detail)
            _change(file, lambda now: now._replace(keys=now.keys or [_fresh_key()]))
            keys = _read(file).keys
        self._in_order, self._keys = keys, _by_verifier(keys)

    @property
    def oldest(self) -> SigningKey:
        return self._in_order[0]

    @property
    def current(self) -> SigningKey:
        return self._in_order[-1]

    def __contains__(self, verifier: str) -> bool:
        if verifier not in self._keys:  # Another node may have been given a new key first.
            self._keys |= _by_verifier(_read(self._file).keys)
        return verifier in self._keys

    def key_of(self, label: Label) -> SigningKey:
        """The key that signs a log's entries."""
        if label.imported:
            detail = "This is from an archive, so it is read-only. A game can be forked to play on."
            raise WrongMoment("imported", detail)
        if label.key in self.lost:
            raise WrongMoment(
                "key-lost",
                "The key that signs this log is lost, so it can be read, exported and checked, but "
                "nothing can be added. A game can be forked, to play on.",
            )
        if label.key not in self:
            raise StoreUnavailable(f"this node lacks the key {label.key}; all must share one file")
        return self._keys[label.key]


def notary_for(key: SigningKey) -> Notary:
    """What core needs to write an entry: this key, and the machine's clock and randomness."""
    return Notary(key, lambda: timestamp(datetime.now(UTC)), secrets.token_bytes)


def add_fresh_key(file: Path, giving_up: Collection[str] = ()) -> SigningKey:
    key = _fresh_key()
    _change(file, lambda now: _KeyFile([*now.keys, key], now.lost.union(giving_up)))
    return key


def bring_keys(source: Path, target: Path, lost: set[str]) -> None:
    """No key is ever dropped: the logs that it signed could not go on without it."""
    brought, there = _read(source).keys, _read(target)
    known = _by_verifier(brought).keys()
    if target.exists() and _by_verifier(there.keys).keys() >= known and there.lost >= lost:
        return  # The file may well be read-only.

    def merged(now: _KeyFile) -> _KeyFile:
        # The first line keys the stored idempotency records, and the last is what /v1/key gave.
        others = [key for key in now.keys if key.verifier.text not in known]
        keys = [*brought[:1], *others, *(brought[1:] or brought)] if others else brought
        return _KeyFile(keys, now.lost | lost)

    _change(target, merged)


def _fresh_key() -> SigningKey:
    return SigningKey(f"warband-{secrets.token_hex(4)}", secrets.token_bytes(32))


def _by_verifier(keys: Sequence[SigningKey]) -> dict[str, SigningKey]:
    return {key.verifier.text: key for key in keys}


def _change(file: Path, change: Callable[[_KeyFile], _KeyFile]) -> None:
    try:
        file = file.resolve()  # A link to a shared file must stay one.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another service may be starting at the same moment, and must end up with the same key.
        with FileLock(f"{file}.lock"):
            _write(file, change(_read(file)))
    except OSError as error:
        raise _unusable(file, error) from None


def _read(file: Path) -> _KeyFile:
    try:
        lines = text_of(file.read_bytes()).split() if file.exists() else []
        keys = [SigningKey.parse(line) for line in lines if not line.startswith(_LOST)]
        return _KeyFile(keys, {line[len(_LOST) :] for line in lines if line.startswith(_LOST)})
    except (OSError, Malformed) as error:
        raise _unusable(file, error) from None


def _write(file: Path, contents: _KeyFile) -> None:
    """Whole and on the disk, or not at all."""
    descriptor, unfinished = tempfile.mkstemp(dir=file.parent)  # with mode 0600
    try:
        with os.fdopen(descriptor, "w") as stream:
            stream.writelines(f"{_LOST}{verifier}\n" for verifier in sorted(contents.lost))
            stream.writelines(f"{key.secret_text()}\n" for key in contents.keys)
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
