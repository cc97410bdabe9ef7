"""Reading a ZIP that a stranger may have made."""

import contextlib
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator

from warband_core.errors import Malformed, TooLarge

UNZIPPING = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError
)  # fmt: skip


@contextlib.contextmanager
def unzipping(damaged: Callable[[str], Malformed]) -> Iterator[None]:
    try:
        yield
    except UNZIPPING as error:
        raise damaged(f"it cannot be unzipped ({error})") from None


def check_size(members: Iterable[zipfile.ZipInfo], most_bytes: int, what: str) -> None:
    if sum(member.file_size for member in members) > most_bytes:
        raise TooLarge("too-large", f"{what} unpacks to more than {most_bytes // 2**20} MiB.")


def read_member(file: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{member.filename} is packed by another method than deflate")
    with file.open(member) as opened:
        # Bounded, since a member may unpack to more than it declares.
        return opened.read(member.file_size + 1)
