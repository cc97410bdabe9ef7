"""The `.warband` file: a ZIP of logs, each with its openings, checkpoint and key."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from warband_core.errors import DamagedLog, Malformed, TooLarge
from warband_core.log.log import MOST_LINES, Log
from warband_core.log.sealing import Opening
from warband_core.log.unzipping import check_size, open_member, open_whole, unzipping

MOST_UNPACKED_BYTES = 512 * 2**20
_SHORTEST_LINE = 64
"""Any entry or opening has more bytes than this."""
_MOST_STRAY_LINES = 100
"""A few are let through, for the audit to say where they are."""
_FILES = ("log.jsonl", "openings.jsonl", "checkpoint", "key")


@dataclass(frozen=True, slots=True)
class Archive:
    """The files of a `.warband` archive, as they are. Nothing in them has been checked."""

    lines: list[bytes]
    openings: list[bytes]
    checkpoint: str
    key: str
    games: Mapping[str, "Archive"] = field(default_factory=dict)
    from_file: bool = False
    """A file's openings must be in order; a store may give them in any."""

    @classmethod
    def of(cls, log: Log, size: int, openings: Iterable[Opening], checkpoint: str) -> "Archive":
        kept = [opening.line for opening in openings if opening.seq < size]
        return cls(log.lines[:size], kept, checkpoint, log.header.key)

    def log(self) -> Log:
        openings = []
        for number, line in enumerate(self.openings, 1):
            try:
                openings.append(Opening.parse(line))
            except Malformed as error:
                detail = f"Line {number} of openings.jsonl is damaged. {error}"
                raise DamagedLog("damaged-opening", detail) from None
        return Log(self.lines, openings)


def write_archive(archive: Archive) -> bytes:
    files = archive_files(archive)
    for name, game in archive.games.items():
        files |= archive_files(game, f"games/{name}/")
    return zipped(files)


def archive_files(log: Archive, folder: str = "") -> dict[str, bytes]:
    """One log's files, by name."""
    lines = b"".join(line + b"\n" for line in log.lines)
    files = (lines, openings_file(log.openings), log.checkpoint.encode(), f"{log.key}\n".encode())
    return {folder + name: data for name, data in zip(_FILES, files, strict=True)}


def openings_file(openings: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in sorted(openings, key=_place))


def zipped(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """A ZIP of these files, after any that the ZIP `onto` holds."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as file:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            file.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _place(line: bytes) -> tuple[int, str]:
    try:
        return Opening.parse(line).place
    except Malformed:
        return -1, ""


def read_archive(
    data: bytes, most_bytes: int = MOST_UNPACKED_BYTES, longest_line: int = MOST_UNPACKED_BYTES
) -> Archive:
    with unzipping(_damaged), open_whole(data) as file:
        check_size(file.infolist(), most_bytes, "The archive")
        return _read_folders(file, longest_line)


def _read_folders(file: zipfile.ZipFile, longest_line: int) -> Archive:
    names = file.namelist()
    if len(set(names)) < len(names):
        # Two readers could each pick a different one.
        raise _damaged("it holds two files of one name")
    # Unpacking an archive and zipping the folder again puts everything one level down.
    logs = [name for name in names if name.rpartition("/")[2] == "log.jsonl"]
    top = min(logs, key=len, default="").removesuffix("log.jsonl")
    games = {
        name.split("/")[-2]: _read_folder(file, name.removesuffix("log.jsonl"), {}, longest_line)
        for name in logs
        if name.startswith(f"{top}games/")
    }
    if len(logs) > 1 + len(games):
        raise _damaged("it holds more than one log.jsonl for one game")
    return _read_folder(file, top, games, longest_line)


def _read_folder(
    file: zipfile.ZipFile, folder: str, games: Mapping[str, Archive], longest_line: int
) -> Archive:
    log, openings, checkpoint, key = (
        _read_lines(file, folder + name, longest_line) for name in _FILES
    )
    if log and not log[-1].endswith(b"\n"):
        raise _damaged(f"{folder}log.jsonl is cut short, in the middle of a line")
    for lines in (log, openings):
        for index, line in enumerate(lines):  # In place, since they may fill most of the memory.
            lines[index] = line.removesuffix(b"\n")
    checkpoint_text, key_text = (b"".join(x).decode(errors="replace") for x in (checkpoint, key))
    return Archive(log, openings, checkpoint_text, key_text.strip(), games, from_file=True)


def _read_lines(file: zipfile.ZipFile, name: str, longest: int) -> list[bytes]:
    """Checked as they are read: a few KiB can unpack to millions of lines, or to one huge one."""
    try:
        member = file.getinfo(name)
    except KeyError:
        raise _damaged(f"it has no {name}") from None
    lines: list[bytes] = []
    size = 0
    with open_member(file, member) as opened:
        while line := opened.readline(longest + 1):
            if len(line) > longest:
                place = f"Line {len(lines) + 1} of the archive's {name[-80:]}"
                raise TooLarge("too-large", f"{place} is over the limit of {longest // 2**20} MiB.")
            lines.append(line)
            size += len(line)
            if len(lines) > size // _SHORTEST_LINE + _MOST_STRAY_LINES:
                raise _damaged(f"{name[-80:]} is full of lines too short to mean anything")
            if len(lines) > MOST_LINES + _MOST_STRAY_LINES and name.endswith("log.jsonl"):
                raise _damaged(f"{name[-80:]} has more lines than any log can")
    return lines


def _damaged(why: str) -> Malformed:
    return Malformed(
        "damaged-archive",
        f"The archive is damaged, or is not a .warband file: {why}. Export it again.",
    )
