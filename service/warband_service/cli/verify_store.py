"""`warband verify` without an archive: every log in a store."""

from collections.abc import Sequence
from pathlib import Path

import click

from warband_service.cli import common


def verify_store(store: common.StoreFlags, plugin_files: Sequence[Path], as_json: bool) -> bool:
    from warband_service.hosting.host import open_host
    from warband_service.hosting.store_audit import audit_store

    faults: dict[str, list[str]] = {}
    incomplete: list[str] = []

    async def audit() -> int:
        count = 0
        async with open_host(store.config(plugin_files), create=False) as host:
            common.warn_of_lost_keys(host.keyring.lost)
            async for log, report in audit_store(host):
                count += 1
                if not report.ok:
                    faults[log] = list(map(str, report.faults))
                elif not report.complete:
                    incomplete.append(log)
        return count

    with common.plain_errors():
        count = common.run(audit())
    if as_json:
        common.print_json(
            {"ok": not faults, "logs": count, "faults": faults, "incomplete": incomplete}
        )
        return not faults
    lines = [f"{log}: {' '.join(found[0].split())}" for log, found in faults.items()]
    lines += [f"{log}: signatures good, rules not fully checked." for log in incomplete]
    verdict = f"FAILED: {len(faults)} of {count} logs do not" if faults else f"OK: all {count} logs"
    click.echo(common.printable("\n".join([f"{verdict} verify.", *lines])))
    return not faults
