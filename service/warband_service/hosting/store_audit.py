"""Auditing every log in a store."""

from collections.abc import AsyncIterator

from warband_core.log.archive import Archive
from warband_core.log.report import Report
from warband_service.hosting import games
from warband_service.hosting.evidence import audit_of
from warband_service.hosting.host import Host
from warband_service.store.contract import Append


async def audit_store(host: Host) -> AsyncIterator[tuple[str, Report]]:
    """Games with all their secrets, so that those in progress are refereed again too."""
    tournaments = []
    async for log in host.store.dump():
        if isinstance(log, Append) and log.label.kind == games.KIND:
            openings = [opening.line for opening in log.openings]
            archive = Archive(list(log.lines), openings, log.checkpoint, log.label.key)
            yield log.log, await audit_of(archive, host.settings.catalogue)
        elif isinstance(log, Append):
            tournaments.append(log.log)
    for tournament in tournaments:
        yield tournament, await host.tournaments.audit(tournament, None)
