"""Threads for refereeing that may take milliseconds, so that the event loop stays free."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from warband_core.game.state.game import Game

T = TypeVar("T")

# One thread: several would only take the interpreter from each other, and from the event loop.
_HEAVY = ThreadPoolExecutor(1, "heavy-rules")


async def run_rules(game: Game, work: Callable[..., T], *arguments: object) -> T:
    """In a thread. Games with light rules never queue behind those with heavy ones."""
    if game.ruleset and game.ruleset.heavy:
        return await run_heavy(work, *arguments)
    return await asyncio.to_thread(work, *arguments)


async def run_heavy(work: Callable[..., T], *arguments: object) -> T:
    """Give a long job a step at a time, so that games being played get their turns in between."""
    return await asyncio.get_running_loop().run_in_executor(_HEAVY, work, *arguments)
