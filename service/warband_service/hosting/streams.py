"""Following a log as it grows."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from warband_core.errors import WarbandError
from warband_core.tournament.actions import ReplaceToken
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.cache import LogCache
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.redraws import OpenPages

_HEARTBEAT_SECONDS = 15.0
_MOST_AT_ONCE = 100
MOST_STREAMS = 10_000
MOST_STREAMS_OF_A_LOG = 5_000


class TooManyRequests(WarbandError):
    """Past a limit that waiting will lift."""


class Streams:
    """The open streams. A listener keeps only its place, so a slow one costs no memory."""

    def __init__(self, cache: LogCache) -> None:
        self._cache = cache
        self._stopped = False
        self._pages: dict[Hosted[Any], OpenPages] = {}
        self.count = 0

    def check_room(self, hosted: Hosted[Any]) -> None:
        of_log = len(hosted.listeners) + len(self._pages.get(hosted, ()))
        if self.count >= MOST_STREAMS or of_log >= MOST_STREAMS_OF_A_LOG:
            limits = f"{MOST_STREAMS:,} in all, and {MOST_STREAMS_OF_A_LOG:,} of one log"
            detail = f"Too many streams are open: the limit is {limits}. Try again later."
            raise TooManyRequests("too-many-streams", detail)

    async def follow(self, hosted: Hosted[Any], after: int) -> AsyncGenerator[range]:
        """Each run of new entries, once and in order. An empty run is a heartbeat."""
        moved = asyncio.Event()
        hosted.listeners.add(moved)
        hosted.maybe_behind = True  # Another node may have written while nobody listened.
        self.count += 1
        try:
            while not self._stopped and self._cache.holds(hosted):
                moved.clear()
                if hosted.maybe_behind:
                    hosted.maybe_behind = False
                    for log in filter(None, (hosted.parent, hosted)):
                        await self._cache.refresh(log)
                last = min(hosted.subject.seq, after + _MOST_AT_ONCE)
                yield range(after + 1, last + 1)
                after = max(after, last)
                if after >= hosted.subject.seq:
                    await moved.wait()
                else:
                    await asyncio.sleep(0)
        finally:
            hosted.listeners.discard(moved)
            self.count -= 1

    async def follow_as_page(
        self, hosted: Hosted[Tournament], follows: frozenset[str]
    ) -> AsyncGenerator[bool]:
        """See `OpenPages.follow`."""
        pages = self._pages.get(hosted)
        if pages is None or pages.closed:
            runs = self.follow(hosted, hosted.subject.seq)
            pages = self._pages[hosted] = OpenPages(hosted.subject, runs)
        self.count += 1
        try:
            async with aclosing(pages.follow(follows, _HEARTBEAT_SECONDS)) as news:
                async for stale in news:
                    yield stale
        finally:
            self.count -= 1
            if not pages and self._pages.get(hosted) is pages:
                del self._pages[hosted]

    def end_replaced_tokens(self, written: Hosted[Any]) -> None:
        """A tournament's tokens also open its games' streams, which must look at theirs again."""
        if isinstance(written.subject.entries[-1].action, ReplaceToken):
            self.look_again()

    def look_again(self, log: str | None = None) -> None:
        """Have the listeners of one log, or of all, see whether another process has written."""
        for hosted in self._cache if log is None else [self._cache.in_memory(log)]:
            if hosted and hosted.listeners:
                hosted.maybe_behind = True
                hosted.wake()

    async def beat(self) -> None:
        """Proxies close a stream that stays silent."""
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            self.look_again()

    def stop(self) -> None:
        self._stopped = True
        self.look_again()
