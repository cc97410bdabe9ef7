"""Group commit: entries that are ready in one turn of the event loop share one statement.

No group waits for another, so a lone write is not held back.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from warband_service.store.contract import Append, Collision, Diverged, Retry

Write = Callable[[Sequence[Append], Sequence[Retry]], Awaitable[None]]

MOST_IN_A_GROUP = 64


class _Group:
    def __init__(self, write: Write) -> None:
        self.appends: dict[str, Append] = {}
        self.retries: list[Retry] = []
        self.is_open = True
        self.written = asyncio.create_task(self._write(write))

    async def _write(self, write: Write) -> None:
        self.is_open = False
        await write(list(self.appends.values()), self.retries)

    def has_room_for(self, log: str) -> bool:
        """One statement cannot move a log's head twice."""
        return self.is_open and log not in self.appends and len(self.appends) < MOST_IN_A_GROUP


class Groups:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._latest: _Group | None = None

    async def commit(self, append: Append, retry: Retry | None) -> None:
        if not ((group := self._latest) and group.has_room_for(append.log)):
            group = self._latest = _Group(self._write)
        retries = [retry] if retry else []
        group.appends[append.log] = append
        group.retries += retries
        try:
            await asyncio.shield(group.written)
        except (Collision, Diverged):
            # Only after these is it certain that nothing was stored. Each finds out alone whose
            # fault it was.
            if len(group.appends) == 1:
                raise
            await self._write([append], retries)
