"""What a player's browser gives them after a result: an archive, its key and their receipts."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from warband_core.decoding import text_of
from warband_core.errors import Malformed
from warband_core.log.archive import MOST_UNPACKED_BYTES, Archive, read_archive
from warband_core.log.keys import VerifierKey
from warband_core.log.receipts import receipts_in
from warband_core.log.unzipping import UNZIPPING, check_size, open_whole, read_member, unzipping

_MOST_RECEIPT_BYTES = 32 * 2**20
"""More than one for each entry of the longest log."""
_ARCHIVE, _KEY, _RECEIPTS, _LOG = ".warband", "key.txt", "receipts.txt", "log.jsonl"


class Evidence(NamedTuple):
    """An archive, with the key and receipts that a player kept to check it by."""

    archive: Archive
    key: VerifierKey | None = None
    receipts: Sequence[str] = ()


def read_evidence(
    data: bytes, most_bytes: int = MOST_UNPACKED_BYTES, longest_line: int = MOST_UNPACKED_BYTES
) -> Evidence:
    """Read a player's download, even if it was zipped again, or else a bare archive."""
    try:
        file = open_whole(data)
    except UNZIPPING:
        return Evidence(read_archive(data, most_bytes, longest_line))  # It says what is wrong.
    with unzipping(_damaged), file:
        parts = [(part, info) for info in file.infolist() if (part := _part(info.filename))]
        found = dict(parts)
        if _ARCHIVE not in found or _LOG in found:
            return Evidence(read_archive(data, most_bytes, longest_line))
        if len(found) < len(parts):
            raise _damaged("it holds more than one archive, key.txt or receipts.txt")
        check_size(found.values(), most_bytes, "The evidence")
        beside = [info for part, info in found.items() if part != _ARCHIVE]
        check_size(beside, _MOST_RECEIPT_BYTES, "The evidence's key.txt with its receipts.txt")
        read = {part: read_member(file, info) for part, info in found.items()}
    key, receipts = text_of(read.get(_KEY, b"")).strip(), read.get(_RECEIPTS, b"")
    return Evidence(
        read_archive(read[_ARCHIVE], most_bytes, longest_line),
        VerifierKey.parse(key) if key else None,
        receipts_in(receipts, _RECEIPTS) if text_of(receipts).strip() else (),
    )


def _part(name: str) -> str | None:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.name.startswith("._") or name.endswith("/"):  # macOS adds one for each file.
        return None
    if path.suffix == _ARCHIVE:
        return _ARCHIVE
    return path.name if path.name in (_KEY, _RECEIPTS, _LOG) else None


def _damaged(why: str) -> Malformed:
    detail = (
        f"The evidence is damaged: {why}. Download it again, in the browser that you played in."
    )
    return Malformed("damaged-archive", detail)
