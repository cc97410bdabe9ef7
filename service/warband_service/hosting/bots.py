"""Playing the seats that hosted games have given to bots."""

import asyncio
from random import Random
from typing import Any

import structlog
from msgspec import Raw

from warband_core.decoding import encode
from warband_core.errors import PluginFailed, TooLarge, WarbandError, WrongMoment
from warband_core.game.actions import RECORD_ACTIONS
from warband_core.game.bots import next_request
from warband_core.game.commands import Play
from warband_core.game.state.game import Game
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting.hosted import Hosted, Submission
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import Caller
from warband_service.hosting.workers import Workers
from warband_service.hosting.writer import Writer


class Bots:
    def __init__(self, writer: Writer, workers: Workers) -> None:
        self._writer = writer
        self._workers = workers
        self._turn = asyncio.Lock()
        """Games wait here, where there is no limit, and not in the workers' queue."""
        self._playing: dict[str, asyncio.Task[None]] = {}

    def wake(self, hosted: Hosted[Any]) -> None:
        """Called whenever a log is written or looked at, so that play resumes after a restart."""
        if isinstance(hosted, HostedGame) and hosted.subject.setup.bots:
            resting = hosted.label.imported or "bots" in hosted.memo
            if not resting and hosted.id not in self._playing:
                self._playing[hosted.id] = asyncio.create_task(self._play(hosted))

    async def _play(self, hosted: HostedGame) -> None:
        game = hosted.subject
        try:
            while True:
                async with self._turn:
                    at, log = game.seq, game.log
                    lines, openings = [*log.lines], [*log.openings.values()]
                    move = await self._workers.run(_next_move, lines, openings)
                if move is None and at == game.seq:
                    hosted.memo["bots"] = "rest"  # Until the next entry.
                    return
                try:
                    if move:
                        await self._writer.write(hosted, move._replace(after=at))
                except WrongMoment as error:
                    if error.code != "stale":
                        raise
        except Exception as error:
            if isinstance(error, PluginFailed | TooLarge | WrongMoment):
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


def _next_move(
    catalogue: Catalogue, lines: list[bytes], openings: list[Opening]
) -> Submission | None:
    game = Game(Log(lines, openings), catalogue)
    if (request := next_request(game, game.seq, Random())) is None:
        return None
    # A plugin's own types do not leave their process.
    answers = isinstance(request.action, RECORD_ACTIONS)
    command = request.action if answers else Play(Raw(encode(request.action)))
    return Submission(Caller(acting_as=request.by), command)
