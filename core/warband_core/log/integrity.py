"""The part of an audit that needs no rules: order, signatures, receipts and openings."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from warband_core.decoding import decode
from warband_core.errors import DamagedLog, FaultCode, Malformed
from warband_core.log.archive import Archive
from warband_core.log.checkpoint import Checkpoint, open_checkpoint, parse_checkpoint
from warband_core.log.keys import VerifierKey
from warband_core.log.log import Log
from warband_core.log.report import AuditReport
from warband_core.log.sealing import Opening


class _CheckpointSource(NamedTuple):
    """A signed checkpoint to hold a log against: the archive's own, or a receipt."""

    name: str
    for_another_log: FaultCode = "receipt-for-another-log"
    not_signed: FaultCode = "receipt-not-signed"
    beyond_log: FaultCode = "receipt-beyond-log"
    mismatch: FaultCode = "receipt-mismatch"


_OWN = _CheckpointSource(
    "The archive's checkpoint",
    "checkpoint-for-another-log",
    "checkpoint-not-signed",
    "checkpoint-beyond-log",
    "checkpoint-mismatch",
)


class _Numbered(Struct):
    seq: int


def check_integrity(
    archive: Archive, report: AuditReport, trusted: VerifierKey | None, receipts: Sequence[str]
) -> Log | None:
    """Add to `report` whether these are the lines that the host signed. None if unreadable."""
    try:
        log = archive.log()
    except DamagedLog as error:
        report.fail(error.fault, error.detail, error.seq)
        report.signatures = "bad"
        return None
    report.kind, report.log, report.seq, report.key = log.header.kind, log.id, log.seq, archive.key
    in_order = _check_order(log, report)
    if key := _key(archive, log, report, trusted):
        _check_checkpoints(log, report, key, archive.checkpoint, receipts, in_order)
    if not report.ok:
        report.signatures = "bad"
    _check_unambiguous(log, report)
    _check_format(log, report)
    _check_opening_lines(archive, log, report)
    return log


def check_openings(
    log: Log, report: AuditReport, seals: Iterable[tuple[str, int, str]], owed: Collection[str]
) -> None:
    """Match seals with openings. `seals` are (digest, entry, slot); `owed` ones must be opened."""
    sealed: dict[str, tuple[int, str]] = {}
    for digest, seq, slot in seals:
        if sealed.setdefault(digest, (seq, slot)) != (seq, slot):
            report.fail("repeated-seal", f"Its '{slot}' repeats a seal that stands elsewhere.", seq)
    for digest in owed:
        if digest not in log.openings:
            seq, slot = sealed[digest]
            detail = f"The opening of its sealed '{slot}' is missing or was changed."
            report.fail("missing-opening", detail, seq)
    for opening in log.openings.values():
        if opening.log != log.id or sealed.get(opening.digest) != (opening.seq, opening.slot):
            known = opening.seq if 0 <= opening.seq <= log.seq else None
            detail = "openings.jsonl holds a line that the log does not commit to."
            report.fail("stray-opening", detail, known)


def _check_opening_lines(archive: Archive, log: Log, report: AuditReport) -> None:
    if len(log.openings) < len(archive.openings):
        seen: dict[bytes, int] = {}
        for number, line in enumerate(archive.openings, 1):
            if seen.setdefault(line, number) != number:
                detail = f"Line {number} of openings.jsonl repeats line {seen[line]}."
                return report.fail("repeated-opening", detail)
    if archive.from_file:
        for number, (one, other) in enumerate(pairwise(log.openings.values()), 1):
            if one.place > other.place:
                lines = f"Lines {number} and {number + 1} of openings.jsonl"
                detail = f"{lines} are out of order: a line was added or moved."
                return report.fail("openings-out-of-order", detail)
    return None


def _check_unambiguous(log: Log, report: AuditReport) -> None:
    """Refuse a JSON object with two members of one name, of which readers take different ones."""
    read = json.JSONDecoder(object_pairs_hook=_each_name_once, parse_int=len).decode
    openings = [(opening.seq, opening.line) for opening in log.openings.values()]
    for seq, line in [*enumerate(log.lines), *openings]:
        try:
            read(line.decode())
        except KeyError as name:
            detail = f"It names {str(name)[:80]} twice in one object."
            return report.fail("repeated-member", detail, seq)
        except (ValueError, RecursionError):
            continue  # Whoever reads it as an entry or an opening says what is wrong.
    return None


def _check_format(log: Log, report: AuditReport) -> None:
    openings = defaultdict[int, list[Opening]](list)
    for opening in log.openings.values():
        openings[opening.seq].append(opening)
    for seq, line in enumerate(log.lines):
        if lacking := log.too_new(line, openings.get(seq, ())):
            detail = f"A log of format {log.header.format} has no way to {lacking.lets_you}."
            return report.fail("too-new-for-format", detail, seq)
    return None


def _each_name_once(members: list[tuple[str, object]]) -> None:
    if len(dict(members)) < len(members):
        names = sorted(name for name, _ in members)
        raise KeyError(next(one for one, other in pairwise(names) if one == other))


def _check_order(log: Log, report: AuditReport) -> bool:
    for position, line in enumerate(log.lines):
        try:
            seq = decode(line, _Numbered, "The line").seq
        except Malformed as error:
            report.fail("unreadable-line", error.detail, position)
            return False
        if seq != position:
            why = "a line was dropped, added or moved"
            detail = f"The line in its place is numbered {seq}: {why}."
            report.fail("misnumbered-line", detail, position)
            return False
    return True


def _key(
    archive: Archive, log: Log, report: AuditReport, trusted: VerifierKey | None
) -> VerifierKey | None:
    try:
        key = VerifierKey.parse(archive.key)
    except Malformed as error:
        report.fail("damaged-key", f"The archive's key is damaged. {error}")
        return None
    if key.text != log.header.key:
        detail = "The archive's key is not the one that the log was opened with."
        report.fail("key-mismatch", detail, 0)
    if trusted and trusted.text != key.text:
        detail = f"The log is signed by another key than the expected one: {key.text}"
        report.fail("untrusted-key", detail)
    return key


def _check_checkpoints(
    log: Log,
    report: AuditReport,
    key: VerifierKey,
    own: str,
    receipts: Sequence[str],
    in_order: bool,
) -> None:
    held = [
        (_CheckpointSource(f"Receipt {number}"), note) for number, note in enumerate(receipts, 1)
    ]
    signed: list[tuple[Checkpoint, _CheckpointSource]] = []
    for source, note in [(_OWN, own), *held]:
        checkpoint = open_checkpoint(note, key)
        claimed = checkpoint or parse_checkpoint(note)
        if claimed and claimed.origin != log.origin:
            detail = f"{source.name} is for another log, {claimed.origin}; this is {log.origin}."
            report.fail(source.for_another_log, detail)
        elif checkpoint is None:
            detail = f"{source.name} is damaged, or was not signed by this log's key."
            report.fail(source.not_signed, detail)
        else:
            signed.append((checkpoint, source))
            # Once lines are out of order, the log's end is not where they were added or dropped.
            if in_order and source == _OWN and checkpoint.size < len(log.lines):
                detail = "The host's signature ends before this: lines were added."
                report.fail("unsigned-lines", detail, checkpoint.size, log.seq)
    agreed = 0
    # Of one size, the archive's own comes last: its agreeing says nothing of where a change lies.
    signed.sort(key=lambda each: (each[0].size, each[1] == _OWN))
    for checkpoint, source in signed:
        if checkpoint.size > len(log.lines):
            detail = f"{source.name} shows that the host signed {checkpoint.size} entries"
            detail += f", and the log has only {len(log.lines)}"
            if in_order:
                detail += ": it was cut short."
                report.fail(source.beyond_log, detail, len(log.lines), checkpoint.size - 1)
            else:
                report.fail(source.beyond_log, f"{detail}.")
        elif log.checkpoint(checkpoint.size) != checkpoint:
            detail = f"{source.name} is signed over other lines than these: the log was changed."
            last = max(0, checkpoint.size - 1)
            return report.fail(source.mismatch, detail, agreed if agreed <= last else 0, last)
        else:
            agreed = checkpoint.size
            if source != _OWN and agreed:
                report.receipts, report.receipted = report.receipts + 1, agreed - 1
    return None
