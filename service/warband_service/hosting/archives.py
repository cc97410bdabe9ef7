"""The workers' jobs on archives: making them from stored bytes, auditing them, and reading them."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

import msgspec

from warband_core.errors import DamagedLog, Illegal, Malformed
from warband_core.game.setup import KIND as GAME
from warband_core.game.state.game import Game
from warband_core.log.archive import Archive, archive_files, openings_file, zipped
from warband_core.log.evidence import Evidence, read_evidence
from warband_core.log.report import AuditReport
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.tournament import Tournament
from warband_core.verify import examine, verify_evidence, with_receipts
from warband_service.hosting.hosted import read_subject
from warband_service.store.contract import Append, Stored

MOST_IMPORTED_BYTES = 64 * 2**20
MOST_CHECKED_BYTES = 256 * 2**20
LONGEST_UPLOADED_LINE = 8 * 2**20
_CORES = 1
"""For one audit. The others are for games in play, and for the other workers."""


class StoredLogs(NamedTuple):
    """A log and its games, as the store held them at one moment."""

    own: Stored
    games: Mapping[str, Stored]


class Guarded(NamedTuple):
    """An opening's line, and who may see it: None for everybody."""

    line: bytes
    readers: frozenset[str] | None


class Packed(NamedTuple):
    """An export, as far as it is the same for everybody."""

    data: bytes
    """A ZIP that lacks the files in `private`."""
    private: Mapping[str, Sequence[Guarded]]
    """By name, each `openings.jsonl` that holds somebody's secret."""

    def reader(self, viewer: str | None) -> str | None:
        """None for a viewer who sees only what everybody does."""
        lines = (line for file in self.private.values() for line in file)
        return viewer if any(viewer in (line.readers or ()) for line in lines) else None


class Verified(NamedTuple):
    """An upload whose audit found nothing wrong."""

    archive: Archive
    is_game: bool
    digest: str
    """Of its logs and their openings, however they were zipped."""


def pack(catalogue: Catalogue, logs: StoredLogs) -> Packed:
    folders = {"": logs.own} | {f"games/{name}/": game for name, game in logs.games.items()}
    files, private = dict[str, bytes](), {}
    for folder, stored in folders.items():
        openings = _guarded(stored, catalogue)
        files |= archive_files(_archive_of(stored, _seen_by(None, openings)), folder)
        if any(opening.readers is not None for opening in openings):
            private[f"{folder}openings.jsonl"] = openings
    return Packed(zipped({n: data for n, data in files.items() if n not in private}), private)


def finish_export(
    _: Catalogue, data: bytes, private: Mapping[str, Sequence[Guarded]], viewer: str | None
) -> bytes:
    return zipped({n: openings_file(_seen_by(viewer, file)) for n, file in private.items()}, data)


def examine_stored(
    catalogue: Catalogue, logs: StoredLogs, viewer: str | None, receipts: Sequence[str] = ()
) -> AuditReport:
    def seen(stored: Stored) -> Archive:
        return _archive_of(stored, _seen_by(viewer, _guarded(stored, catalogue)))

    games = {name: seen(game) for name, game in logs.games.items()}
    return examine_archive(catalogue, replace(seen(logs.own), games=games), receipts)


def examine_archive(
    catalogue: Catalogue, archive: Archive, receipts: Sequence[str] = ()
) -> AuditReport:
    try:
        return examine(Evidence(archive), catalogue, None, receipts, _CORES)
    except Malformed as error:  # Such as a format that this release never wrote.
        report = AuditReport(signatures="bad")
        report.fail("unreadable-first-line", error.detail, 0)
        return report


def hold_receipts_against(
    _: Catalogue, examined: AuditReport, archive: Archive, receipts: Sequence[str]
) -> AuditReport | None:
    return with_receipts(examined, archive, receipts)


def check_upload(catalogue: Catalogue, data: bytes) -> AuditReport:
    evidence = read_evidence(data, MOST_CHECKED_BYTES, LONGEST_UPLOADED_LINE)
    return verify_evidence(evidence, catalogue, cores=_CORES)


def read_import(catalogue: Catalogue, data: bytes) -> Verified:
    evidence = read_evidence(data, MOST_IMPORTED_BYTES, LONGEST_UPLOADED_LINE)
    report = verify_evidence(evidence, catalogue, cores=_CORES)
    if not report.ok:
        detail = f"The archive does not verify. {report.faults[0]}"
        raise Illegal("audit", detail, "archive-fails-audit")
    digest = sha256()
    for _, log in [("", evidence.archive), *sorted(evidence.archive.games.items())]:
        digest.update(msgspec.msgpack.encode([log.lines, log.openings]))
    return Verified(evidence.archive, report.kind == GAME, digest.hexdigest())


def whole_archive(log: Append) -> Archive:
    """Of a log in a store's dump, with every secret."""
    return _archive_of(log, [opening.line for opening in log.openings])


def bare_archive(logs: StoredLogs) -> Archive:
    """With no openings: enough to hold receipts against."""
    games = {name: _archive_of(game, []) for name, game in logs.games.items()}
    return replace(_archive_of(logs.own, []), games=games)


def _archive_of(log: Stored | Append, openings: list[bytes]) -> Archive:
    return Archive(list(log.lines), openings, log.checkpoint, log.label.key)


def _seen_by(viewer: str | None, openings: Sequence[Guarded]) -> list[bytes]:
    return [line for line, readers in openings if readers is None or viewer in readers]


def _guarded(stored: Stored, catalogue: Catalogue) -> list[Guarded]:
    openings = []
    for line in stored.openings:
        with contextlib.suppress(Malformed):  # Nobody can tell whose it is. The audit misses it.
            openings.append(Opening.parse(line))
    subject = None
    if any(opening.to for opening in openings):
        with contextlib.suppress(DamagedLog):
            subject = read_subject(stored, catalogue)
    return [Guarded(opening.line, _readers(subject, opening)) for opening in openings]


def _readers(subject: Game | Tournament | None, opening: Opening) -> frozenset[str] | None:
    if opening.to is None:
        return None
    if subject is None:
        return frozenset()  # The log is damaged, so nobody can tell whether it was opened.
    if isinstance(subject, Tournament):
        return None if subject.state.shows(None, opening) else frozenset([opening.to])
    if subject.sight(None).shows(opening):
        return None
    seats = [seat for seat in subject.setup.seats if subject.sight(seat).shows(opening)]
    players = subject.setup.table.players if subject.setup.table else {}
    return frozenset([*seats, *(players[seat] for seat in seats if seat in players)])
