"""Doing a piece of work once, for all who ask for it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MOST_RESULTS = 256
MOST_RESULT_BYTES = 128 * 2**20


@dataclass
class _Run:
    turn: asyncio.Lock
    """Shared with the run before it."""
    begun: bool = False
    waiters: int = 0
    task: asyncio.Task[Any] = field(init=False)


class SharedRuns:
    """For each key, one run at a time. Those who ask during it share the next one.

    So nobody gets an answer that is older than their question: a player who has just moved would
    otherwise get an archive that their receipt shows to be cut short.
    """

    def __init__(self) -> None:
        self._latest: dict[Hashable, _Run] = {}
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        """The work is cancelled once all who wait for it are."""
        run = self._latest.get(key)
        if run is None or run.begun:
            run = self._latest[key] = _Run(self._turns.setdefault(key, asyncio.Lock()))
            run.task = asyncio.create_task(_in_turn(run, work))
        run.waiters += 1
        try:
            done: T = await asyncio.shield(run.task)
        finally:
            run.waiters -= 1
            if not run.waiters:
                run.task.cancel()
                if self._latest.get(key) is run:
                    del self._latest[key]
        return done


async def _in_turn(run: _Run, work: Callable[[], Awaitable[T]]) -> T:
    async with run.turn:
        run.begun = True
        return await work()


class ResultCache:
    """The latest result for each key, with the digest of what it was worked out from."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[bytes, Any, int]] = OrderedDict()

    async def get(
        self,
        key: Hashable,
        digest: bytes,
        work: Callable[[], Awaitable[T]],
        size_of: Callable[[T], int],
    ) -> T:
        kept = self._kept.get(key)
        if kept is None or kept[0] != digest:
            fresh = await work()
            kept = digest, fresh, size_of(fresh)
        self._kept[key] = kept
        self._kept.move_to_end(key)
        while len(self._kept) > MOST_RESULTS or (
            len(self._kept) > 1 and sum(each[2] for each in self._kept.values()) > MOST_RESULT_BYTES
        ):
            self._kept.popitem(last=False)
        result: T = kept[1]
        return result
