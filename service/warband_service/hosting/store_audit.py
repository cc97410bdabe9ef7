"""Auditing every log in a store."""

from collections.abc import AsyncIterator

from warband_core.errors import WarbandError
from warband_core.game.setup import KIND as GAME
from warband_core.log.report import AuditReport
from warband_service.hosting.archives import examine_archive, whole_archive
from warband_service.hosting.host import Host
from warband_service.store.contract import Append, Label, StoreUnavailable


async def audit_store(host: Host) -> AsyncIterator[tuple[str, AuditReport]]:
    """Games with all their secrets, so that those in progress are refereed again too."""
    keyring, tournaments = host.keyring, []

    def as_filed(log: str, label: Label, report: AuditReport) -> tuple[str, AuditReport]:
        """A log that verifies may still have been put in the place of another."""
        ours = report.log == log and (label.key in keyring or label.key in keyring.lost)
        if report.ok and not (report.kind == label.kind and (ours or label.imported)):
            detail = "This is not the log that this host signed under that id."
            report.fail("misfiled-log", detail, 0)
        return log, report

    async for log in host.store.dump():
        if isinstance(log, Append) and log.label.kind == GAME:
            archive = whole_archive(log)
            yield as_filed(log.log, log.label, examine_archive(host.config.catalogue, archive))
        elif isinstance(log, Append):
            tournaments.append((log.log, log.label))
    for tournament, label in tournaments:
        try:
            report = await host.auditor.audit(label.kind, tournament, None)
        except StoreUnavailable:
            raise
        except WarbandError as error:
            report = AuditReport()
            detail = f"It, or one of its games, cannot be read. {error.detail}"
            report.fail("damaged-log", detail, 0)
        yield as_filed(tournament, label, report)
