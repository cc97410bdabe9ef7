"""The `.warband` file: a ZIP of logs, each with its openings, checkpoint and key."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from warband_core.errors import DamagedLog, Malformed
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_core.log.unzipping import check_size, open_whole, read_member, unzipping

MOST_UNPACKED_BYTES = 512 * 2**20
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
    buffer = io.BytesIO()
    folders = {"": archive} | {f"games/{name}/": game for name, game in archive.games.items()}
    with zipfile.ZipFile(buffer, "w") as file:
        for folder, part in folders.items():
            files = (
                b"".join(line + b"\n" for line in part.lines),
                b"".join(line + b"\n" for line in sorted(part.openings, key=_place)),
                part.checkpoint.encode(),
                f"{part.key}\n".encode(),
            )
            for name, data in zip(_FILES, files, strict=True):
                info = zipfile.ZipInfo(folder + name)
                info.external_attr = 0o644 << 16
                file.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _place(line: bytes) -> tuple[int, str]:
    try:
        return Opening.parse(line).place
    except Malformed:
        return -1, ""


def read_archive(data: bytes, most_bytes: int = MOST_UNPACKED_BYTES) -> Archive:
    with unzipping(_damaged), open_whole(data) as file:
        check_size(file.infolist(), most_bytes, "The archive")
        return _read_folders(file)


def _read_folders(file: zipfile.ZipFile) -> Archive:
    names = file.namelist()
    if len(set(names)) < len(names):
        # Two readers could each pick a different one.
        raise _damaged("it holds two files of one name")
    # Unpacking an archive and zipping the folder again puts everything one level down.
    logs = [name for name in names if name.rpartition("/")[2] == "log.jsonl"]
    top = min(logs, key=len, default="").removesuffix("log.jsonl")
    games = {
        name.split("/")[-2]: _read_folder(file, name.removesuffix("log.jsonl"), {})
        for name in logs
        if name.startswith(f"{top}games/")
    }
    if len(logs) > 1 + len(games):
        raise _damaged("it holds more than one log.jsonl for one game")
    return _read_folder(file, top, games)


def _read_folder(file: zipfile.ZipFile, folder: str, games: Mapping[str, Archive]) -> Archive:
    log, openings, checkpoint, key = (_read_file(file, folder + name) for name in _FILES)
    if log and not log.endswith(b"\n"):
        raise _damaged(f"{folder}log.jsonl is cut short, in the middle of a line")
    return Archive(
        log.split(b"\n")[:-1],
        openings.removesuffix(b"\n").split(b"\n") if openings else [],
        checkpoint.decode(errors="replace"),
        key.decode(errors="replace").strip(),
        games,
        from_file=True,
    )


def _read_file(file: zipfile.ZipFile, name: str) -> bytes:
    try:
        return read_member(file, file.getinfo(name))
    except KeyError:
        raise _damaged(f"it has no {name}") from None


def _damaged(why: str) -> Malformed:
    return Malformed(
        "damaged-archive",
        f"The archive is damaged, or is not a .warband file: {why}. Export it again.",
    )
