"""Playing the seats that hosted games have given to bots."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import structlog

from warband_core.errors import PluginFailed, WarbandError, WrongMoment
from warband_core.game.bots import next_request
from warband_service.hosting.hosted import Hosted, Submission
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import Caller
from warband_service.hosting.writer import Writer


class Bots:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        # One thread for all, so that however many think, people's games keep most of the time.
        self._thinker = ThreadPoolExecutor(1, "bots")
        self._playing: dict[str, asyncio.Task[None]] = {}

    def wake(self, hosted: Hosted[Any]) -> None:
        """Called whenever a log is written or looked at, so that play resumes after a restart."""
        if isinstance(hosted, HostedGame) and hosted.subject.setup.bots:
            resting = hosted.label.imported or "bots" in hosted.memo
            if not resting and hosted.id not in self._playing:
                self._playing[hosted.id] = asyncio.create_task(self._play(hosted))

    async def _play(self, hosted: HostedGame) -> None:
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
                        move = Submission(Caller(acting_as=request.by), request.action, after=at)
                        await self._writer.write(hosted, move)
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
