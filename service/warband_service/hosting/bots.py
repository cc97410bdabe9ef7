"""Playing the seats that hosted games have given to bots."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

import structlog

from warband_core.errors import PluginFailed, WarbandError, WrongMoment
from warband_core.game.actions import Request
from warband_core.game.bots import next_request
from warband_core.game.state.game import Game
from warband_service.hosting.hosted import Hosted

Submit = Callable[[Hosted[Game], Request, int], Awaitable[object]]
"""Appends a request that was meant for a given entry."""


class Bots:
    def __init__(self, submit: Submit) -> None:
        self._submit = submit
        # One thread for all, so that however many think, people's games keep most of the time.
        self._thinker = ThreadPoolExecutor(1, "bots")
        self._playing: dict[str, asyncio.Task[None]] = {}

    def nudge(self, hosted: Hosted[Game]) -> None:
        """Called whenever a game is written or looked at, so that play resumes after a restart."""
        due = hosted.subject.setup.bots and not hosted.label.imported and "bots" not in hosted.memo
        if due and hosted.id not in self._playing:
            self._playing[hosted.id] = asyncio.create_task(self._play(hosted))

    async def _play(self, hosted: Hosted[Game]) -> None:
        game, random, loop = hosted.subject, Random(), asyncio.get_running_loop()
        try:
            while True:
                at = game.seq
                request = await loop.run_in_executor(self._thinker, next_request, game, at, random)
                if request is None and at == game.seq:
                    hosted.memo["bots"] = "rest"  # Until the next entry.
                    return
                try:
                    if request:
                        await self._submit(hosted, request, at)
                except WrongMoment as error:
                    if error.code != "stale":
                        raise
        except Exception as error:
            if isinstance(error, PluginFailed):
                # It would only fail again at every look. A store that failed may recover.
                hosted.memo["bots"] = "failed"
            why = error.detail if isinstance(error, WarbandError) else type(error).__name__
            log = structlog.get_logger()
            log.error("a bot cannot play", log=hosted.id, why=why, exc_info=error)
        finally:
            del self._playing[hosted.id]

    def stop(self) -> None:
        for task in self._playing.values():
            task.cancel()
        self._thinker.shutdown(wait=False, cancel_futures=True)
