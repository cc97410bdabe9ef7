"""Archives made straight from the store."""

from collections.abc import Callable

from warband_core.errors import Malformed
from warband_core.log.archive import Archive
from warband_core.log.sealing import Opening
from warband_service.store.contract import Stored


def archive_of(stored: Stored, admits: Callable[[int, str | None], bool]) -> Archive:
    """`admits` says, from an opening's entry and audience, whether the caller may see it."""
    openings = []
    for line in stored.openings:
        try:
            opening = Opening.parse(line)
        except Malformed:
            continue  # Nobody can tell whose it is. The audit reports it missing.
        if admits(opening.seq, opening.to):
            openings.append(line)
    return Archive(stored.lines, openings, stored.checkpoint, stored.label.key)
