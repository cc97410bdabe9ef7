"""Where the work of plugins that take milliseconds is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from warband_core.game.actions import Accept, Redo, Undo
from warband_core.game.state.game import Game
from warband_core.rules.interface.messages import Action

T = TypeVar("T")

# One thread: several would only take the interpreter from each other, and from the event loop.
_HEAVY = ThreadPoolExecutor(1, "heavy-rules")


def is_heavy(game: Game, action: Action) -> bool:
    """Whether refereeing this may take milliseconds."""
    if game.secret_entries and isinstance(action, (Undo, Redo, Accept)):
        return True  # Each entry that it crosses is refereed again, to find any reveal.
    ruleset = game.ruleset
    return bool(ruleset and (ruleset.heavy_in_battle if game.progress.round else ruleset.heavy))


async def off_the_loop(game: Game, work: Callable[..., T], *arguments: object) -> T:
    """Games with light rules never queue behind those with heavy ones, which keep to their one
    thread in every round."""
    thread = _HEAVY if game.ruleset and game.ruleset.heavy else None
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)


def in_turn(work: Callable[..., T], *arguments: object) -> T:
    """For one step of a long job on another thread: games that are being played get their turns
    between its steps, where otherwise they would slow down until it is done."""
    return _HEAVY.submit(work, *arguments).result()
