"""What a player's browser gives them after a result: an archive, its key and their receipts."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from warband_core.log.archive import MOST_UNPACKED_BYTES, Archive, read_archive
from warband_core.log.keys import VerifierKey
from warband_core.log.receipts import receipts_in


class Evidence(NamedTuple):
    archive: Archive
    key: VerifierKey | None = None
    receipts: Sequence[str] = ()


def read_evidence(data: bytes, most_bytes: int = MOST_UNPACKED_BYTES) -> Evidence:
    """Such a download, or else a bare archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            archives = [name for name in file.namelist() if name.endswith(".warband")]
            wanted = [name for name in ("key.txt", "receipts.txt") if name in file.namelist()]
            parts = {name: _read(file, name, most_bytes) for name in [*archives[:1], *wanted]}
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        RuntimeError,
        OverflowError,
    ):
        archives = []  # Reading it as an archive says what is wrong.
    if len(archives) != 1 or len(parts[archives[0]]) == 0:
        return Evidence(read_archive(data, most_bytes))
    key, receipts = parts.get("key.txt"), parts.get("receipts.txt", b"")
    return Evidence(
        read_archive(parts[archives[0]], most_bytes),
        VerifierKey.parse(key.decode(errors="replace")) if key else None,
        receipts_in(receipts, "receipts.txt") if receipts.strip() else (),
    )


def _read(file: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    if file.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with file.open(name) as member:
        return member.read(most_bytes)
