"""The signing keys, in a file outside the database."""

import os
import secrets
import tempfile
from collections.abc import Collection
from pathlib import Path

from warband_core.decoding import text_of
from warband_core.errors import Malformed
from warband_core.log.keys import SigningKey


class Keyring:
    """A key a line. The last one signs new logs; a log keeps its key for life."""

    def __init__(self, file: Path, needed: Collection[str]) -> None:
        try:
            if not needed and not file.exists():
                _create(file)
            lines = text_of(file.read_bytes()).split() if file.exists() else []
            keys = [SigningKey.parse(line) for line in lines]
        except (OSError, Malformed) as error:
            raise Malformed("bad-key", f"The key file {file} cannot be used: {error}") from None
        self._keys = {key.verifier.text: key for key in keys}
        if missing := sorted(set(needed) - self._keys.keys()):
            raise Malformed(
                "missing-key",
                f"The store holds logs signed by the key {missing[0]}, which is not in {file}. "
                "Put that key file back, or name it with --key-file.",
            )
        if not keys:
            raise Malformed("bad-key", f"The key file {file} is empty; delete it to get a new key.")
        self.current = keys[-1]
        self.oldest = keys[0]

    def __getitem__(self, verifier: str) -> SigningKey:
        return self._keys[verifier]


def _create(file: Path) -> None:
    """Whole and on the disk, or absent: logs that it has signed cannot go on without it."""
    key = SigningKey(f"warband-{secrets.token_hex(4)}", secrets.token_bytes(32))
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, unfinished = tempfile.mkstemp(dir=file.parent)  # with mode 0600
    with os.fdopen(descriptor, "w") as stream:
        stream.write(f"{key.secret_text()}\n")
        stream.flush()
        os.fsync(descriptor)
    try:
        os.link(unfinished, file)
    except FileExistsError:
        pass  # Another service started at the same moment, and may be signing with its key.
    except OSError:  # Such as a memory stick, whose file system has no links.
        Path(unfinished).replace(file)
    Path(unfinished).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
