"""The part of an audit that needs no rules: order, signatures, receipts and openings."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from warband_core.decoding import decode
from warband_core.errors import DamagedLog, Malformed
from warband_core.log.archive import Archive
from warband_core.log.checkpoint import Checkpoint, open_checkpoint, parse_checkpoint
from warband_core.log.keys import VerifierKey
from warband_core.log.log import Log
from warband_core.log.report import Report


class _Numbered(Struct):
    seq: int


def check_integrity(
    archive: Archive, report: Report, trusted: VerifierKey | None, receipts: Sequence[str]
) -> Log | None:
    """Add to `report` whether these are the lines that the host signed. None if unreadable."""
    try:
        log = archive.log()
    except DamagedLog as error:
        report.fail(error.detail, error.seq)
        report.signatures = "bad"
        return None
    report.kind, report.log, report.seq, report.key = log.header.kind, log.id, log.seq, archive.key
    _check_order(log, report)
    if key := _key(archive, log, report, trusted):
        _check_checkpoints(log, report, key, archive.checkpoint, receipts)
    if not report.ok:
        report.signatures = "bad"
    if len(log.openings) < len(archive.openings):
        report.fail("openings.jsonl holds one line twice.")
    return log


def check_openings(
    log: Log, report: Report, sealed: Mapping[str, tuple[int, str]], owed: Collection[str]
) -> None:
    """`sealed` gives the entry and slot of each digest in the log; `owed` ones must be opened."""
    for digest in owed:
        if digest not in log.openings:
            seq, slot = sealed[digest]
            report.fail(f"The opening of its sealed '{slot}' is missing or was changed.", seq)
    for opening in log.openings.values():
        if opening.log != log.id or sealed.get(opening.digest) != (opening.seq, opening.slot):
            known = opening.seq if 0 <= opening.seq <= log.seq else None
            report.fail("openings.jsonl holds a line that the log does not commit to.", known)


def _check_order(log: Log, report: Report) -> None:
    for position, line in enumerate(log.lines):
        try:
            seq = decode(line, _Numbered, "The line").seq
        except Malformed as error:
            return report.fail(error.detail, position)
        if seq != position:
            why = "a line was dropped, added or moved"
            return report.fail(f"The line in its place is numbered {seq}: {why}.", position)
    return None


def _key(
    archive: Archive, log: Log, report: Report, trusted: VerifierKey | None
) -> VerifierKey | None:
    try:
        key = VerifierKey.parse(archive.key)
    except Malformed as error:
        report.fail(f"The archive's key is damaged. {error}")
        return None
    if key.text != log.header.key:
        report.fail("The archive's key is not the one that the log was opened with.", 0)
    if trusted and trusted.text != key.text:
        report.fail(f"The log is signed by another key than the one that you gave: {key.text}")
    return key


def _check_checkpoints(
    log: Log, report: Report, key: VerifierKey, own: str, receipts: Sequence[str]
) -> None:
    held = [(f"Receipt {number}", note) for number, note in enumerate(receipts, 1)]
    signed: list[tuple[Checkpoint, str]] = []
    for name, note in [("The archive's checkpoint", own), *held]:
        checkpoint = open_checkpoint(note, key)
        claimed = checkpoint or parse_checkpoint(note)
        if claimed and claimed.origin != log.origin:
            report.fail(f"{name} is for another log, {claimed.origin}; this is {log.origin}.")
        elif checkpoint is None:
            report.fail(f"{name} is damaged, or was not signed by this log's key.")
        else:
            signed.append((checkpoint, name))
            if note is own and checkpoint.size < len(log.lines):
                detail = "The host's signature ends before this: lines were added."
                report.fail(detail, checkpoint.size, log.seq)
    agreed = 0
    for checkpoint, name in sorted(signed):
        if checkpoint.size > len(log.lines):
            detail = f"{name} shows that the host signed {checkpoint.size} entries"
            cut = f"{detail}, and the log has only {len(log.lines)}: it was cut short."
            report.fail(cut, len(log.lines), checkpoint.size - 1)
        elif log.checkpoint(checkpoint.size) != checkpoint:
            detail = f"{name} is signed over other lines than these: the log was changed."
            return report.fail(detail, agreed, max(agreed, checkpoint.size - 1))
        else:
            agreed = checkpoint.size
            report.receipts += name.startswith("Receipt")
    return None
