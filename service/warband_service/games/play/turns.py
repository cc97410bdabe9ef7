"""Whom several games wait for, in one request: for the home page, and for a hidden tab."""

import asyncio
import contextlib
from typing import Annotated

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import QueryParameter
from msgspec import Struct

from warband_core.errors import DamagedLog, NotFound
from warband_service.games.play.screen import due_seats
from warband_service.hosting.host import Host
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.rematches import find_rematch

MOST_GAMES = 20


class Turn(Struct):
    """It tells nothing that a spectator could not see."""

    due: list[str]
    over: bool
    rematch: list[str]
    """Those who are offered a rematch, and have not taken it up."""


class TurnsPages(Controller):
    @get("/turns")
    async def turns(
        self,
        host: NamedDependency[Host],
        ids: Annotated[list[str], QueryParameter(name="game", max_items=MOST_GAMES)],
    ) -> dict[str, Turn]:
        turns = {}
        for game_id in ids:
            with contextlib.suppress(NotFound, DamagedLog):
                turns[game_id] = await _turn(host, await host.cache.get(HostedGame, game_id))
        return turns


async def _turn(host: Host, hosted: HostedGame) -> Turn:
    host.bots.wake(hosted)
    game, rematch = hosted.subject, await find_rematch(host, hosted)
    due = [] if hosted.label.imported else await asyncio.to_thread(due_seats, game)
    return Turn(due, game.progress.result is not None, rematch.yet_to_join() if rematch else [])
