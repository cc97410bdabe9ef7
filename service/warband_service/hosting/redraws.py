"""Telling a tournament's open pages when to draw themselves again."""

import asyncio
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Literal

from warband_core.tournament.tournament import Tournament
from warband_service.hosting.affected import Affected, affected_by

OTHERS = "others"
"""Followed by a page that shows everybody, such as the standings."""
STAFF = "staff"
"""The same, for a page that somebody is working at."""

GATHER_SECONDS_PER_PAGE = 0.05
LONGEST_GATHER_SECONDS = 30.0
_STAFF_SOONER = 10


def urgency(affected: Affected, follows: frozenset[str]) -> Literal["now", "gathered"] | None:
    """When a page must redraw. It `follows` players, teams and roles by id, or the words above."""
    if affected.everybody or not follows.isdisjoint(affected.named):
        return "now"
    return "gathered" if affected.figures or OTHERS in follows or STAFF in follows else None


class _Page:
    def __init__(self, follows: frozenset[str]) -> None:
        self.follows = follows
        self.stale = asyncio.Event()
        self.gathering: asyncio.TimerHandle | None = None

    def reset(self) -> None:
        self.stale.clear()
        if self.gathering:
            self.gathering.cancel()
        self.gathering = None


class OpenPages:
    """One tournament's. They share one reader of its log, which wakes only those affected."""

    def __init__(self, tournament: Tournament, runs: AsyncGenerator[range]) -> None:
        self._tournament = tournament
        self._pages: set[_Page] = set()
        self._reading = asyncio.create_task(self._read(runs))

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def closed(self) -> bool:
        return self._reading.done() or self._reading.cancelling() > 0

    async def follow(self, follows: frozenset[str], heartbeat: float) -> AsyncGenerator[bool]:
        """True at first, and whenever the page may be stale. False is a heartbeat."""
        self._pages.add(page := _Page(follows))
        page.stale.set()
        try:
            while not self.closed:
                if stale := page.stale.is_set():
                    page.reset()
                yield stale
                with suppress(TimeoutError):
                    async with asyncio.timeout(heartbeat):
                        await page.stale.wait()
            self._reading.result()  # Raises if the log is damaged.
        finally:
            page.reset()
            self._pages.remove(page)
            if not self._pages:
                self._reading.cancel()

    async def _read(self, runs: AsyncGenerator[range]) -> None:
        t = self._tournament
        try:
            async with aclosing(runs):
                async for run in runs:
                    if run:
                        self._wake(affected_by(t, t.state, t.entries[run.start :]))
        finally:
            for page in self._pages:
                page.stale.set()

    def _wake(self, affected: Affected) -> None:
        longest = min(GATHER_SECONDS_PER_PAGE * len(self._pages), LONGEST_GATHER_SECONDS)
        for page in self._pages:
            if (when := urgency(affected, page.follows)) == "now":
                page.stale.set()
            elif when and not page.gathering:
                # At random, so that a hall does not ask all at once.
                wait = longest * random.uniform(0.5, 1)
                wait /= _STAFF_SOONER if STAFF in page.follows else 1
                page.gathering = asyncio.get_running_loop().call_later(wait, page.stale.set)
