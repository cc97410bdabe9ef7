"""Archives made straight from the store, and their audits."""

import asyncio
from collections.abc import Callable, Sequence

from warband_core.errors import Malformed
from warband_core.log.archive import Archive
from warband_core.log.report import AuditReport
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
from warband_service.store.contract import Append, Stored


def archive_of(stored: Stored, shows: Callable[[Opening], bool]) -> Archive:
    """`shows` says whether the caller may see an opening."""
    openings = []
    for line in stored.openings:
        try:
            opening = Opening.parse(line)
        except Malformed:
            continue  # Nobody can tell whose it is. The audit reports it missing.
        if shows(opening):
            openings.append(line)
    return Archive(stored.lines, openings, stored.checkpoint, stored.label.key)


async def audit_of(
    archive: Archive, catalogue: Catalogue, receipts: Sequence[str] = ()
) -> AuditReport:
    try:
        return await asyncio.to_thread(verify, archive, catalogue, None, receipts)
    except Malformed as error:  # Such as a format that this release never wrote.
        report = AuditReport(signatures="bad")
        report.fail("unreadable-first-line", error.detail, 0)
        return report


def whole_archive(log: Append) -> Archive:
    """Of a log in a store's dump, with every secret."""
    openings = [opening.line for opening in log.openings]
    return Archive(list(log.lines), openings, log.checkpoint, log.label.key)
