"""A log's entries as they come, for server-sent events and for the socket alike."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import msgspec

from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Hosted


def resume_after(hosted: Hosted[Any], after: int, restores_seen: int | None = None) -> int:
    """A listener who may have entries that a restore has lost goes back to that restore."""
    if restores_seen is not None:
        after = min([after, *(restore - 1 for restore in hosted.restores[restores_seen:])])
    return hosted.restores[-1] - 1 if hosted.restores and after > hosted.subject.seq else after


async def told_entries(
    host: Host, access: Access[Any], after: int
) -> AsyncGenerator[dict[int, str]]:
    """Each run of new entries as JSON, by `seq`; an empty one is a heartbeat.

    Raises once the listener's token is replaced.
    """
    hosted = access.hosted
    async with aclosing(host.streams.follow(hosted, after)) as runs:
        async for run in runs:
            access.check_token()
            yield _told(hosted, access.viewer, run) if run else {}


def _told(hosted: Hosted[Any], viewer: str | None, run: range) -> dict[int, str]:
    """The latest entry is told once for all listeners who see the same."""
    key = (hosted.audience(viewer), run)
    told: dict[int, str] | None = hosted.memo.get(key)
    if told is None:
        told = {}
        for entry in hosted.tell(viewer, run):
            entry.receipt = hosted.checkpoint
            told[entry.seq] = msgspec.json.encode(entry).decode()
        if run.start == hosted.subject.seq:
            hosted.memo[key] = told
    return told
