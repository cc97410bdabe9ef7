"""Reading a ZIP that a stranger may have made."""

import contextlib
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from warband_core.errors import Malformed, TooLarge

UNZIPPING = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError
)  # fmt: skip
_END_RECORD = b"PK\x05\x06"
_SEE_ZIP64 = 0xFFFF


@contextlib.contextmanager
def unzipping(damaged: Callable[[str], Malformed]) -> Iterator[None]:
    try:
        yield
    except UNZIPPING as error:
        raise damaged(f"it cannot be unzipped ({error})") from None


def open_whole(data: bytes) -> zipfile.ZipFile:
    """Open a ZIP, unless a part is missing. `zipfile` alone reads whatever it can still find."""
    file = zipfile.ZipFile(io.BytesIO(data))
    members = file.infolist()
    # With its own end cut off, the end of a ZIP that is stored inside it is found instead.
    if min((member.header_offset for member in members), default=0) != 0:
        raise zipfile.BadZipFile("it is cut short, or has other bytes before it")
    end = data.rfind(_END_RECORD, 0, len(data) - len(file.comment) - 18)
    if int.from_bytes(data[end + 10 : end + 12], "little") not in (len(members), _SEE_ZIP64):
        raise zipfile.BadZipFile("its list of files is incomplete")
    for member in members:
        file.open(member).close()  # Its name stands in two places, and this compares them.
    return file


def check_size(members: Iterable[zipfile.ZipInfo], most_bytes: int, what: str) -> None:
    if sum(member.file_size for member in members) > most_bytes:
        raise TooLarge("too-large", f"{what} unpacks to more than {most_bytes // 2**20} MiB.")


def open_member(file: zipfile.ZipFile, member: zipfile.ZipInfo) -> io.BufferedReader:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{member.filename} is packed by another method than deflate")
    opened: Any = file.open(member)
    return io.BufferedReader(opened, 2**16)


def read_member(file: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with open_member(file, member) as opened:
        # Bounded, since a member may unpack to more than it declares.
        return opened.read(member.file_size + 1)
