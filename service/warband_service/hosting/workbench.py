"""Where the work of plugins that take milliseconds is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from warband_core.game.game import Game

T = TypeVar("T")

# One thread: several would only take the interpreter from each other, and from the event loop.
_HEAVY = ThreadPoolExecutor(1, "heavy-rules")


async def off_the_loop(game: Game, work: Callable[..., T], *arguments: object) -> T:
    """Games with light rules never queue behind those with heavy ones."""
    heavy = game.ruleset is not None and game.ruleset.heavy
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_HEAVY if heavy else None, work, *arguments)
