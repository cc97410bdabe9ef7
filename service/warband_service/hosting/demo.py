"""A finished bot tournament and a game that waits for a person, to try the product with."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from warband_core.game.bots import choice_of
from warband_core.game.referee.offers import waiting_for
from warband_core.game.referee.position import Position
from warband_core.game.start import NewGame
from warband_core.rules.loading import contributions
from warband_core.tournament.actions import Finish
from warband_core.tournament.commands.decision import Command
from warband_core.tournament.commands.importing import ImportPlayers
from warband_core.tournament.commands.players import Details
from warband_core.tournament.commands.rounds import CutTo, PairNext
from warband_core.tournament.commands.sheet_rows import SignUp
from warband_core.tournament.setup import ORGANISER, Settings
from warband_core.tournament.start import NewTournament
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Submission
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import Caller

_PLAYERS = 6
_ROUNDS = 2
_CUT = 2


class Demo(NamedTuple):
    tournament: str
    organiser: str
    game: str
    seat: str


async def set_up_demo(
    host: Host, rules: list[str], bot: str, progress: Callable[[str], None]
) -> Demo:
    new = NewTournament(
        name="Bots' Cup",
        system="swiss",
        tiebreaks=("sos", "vp-difference", "vp"),
        settings=Settings(rounds=_ROUNDS),
        rules=rules,
        packs=host.config.packs,
    )
    created = await host.writer.write(None, Submission(Caller(), new))
    tournament, organiser = created.hosted, created.tokens[ORGANISER]

    async def organise(command: Command) -> None:
        await host.writer.write(tournament, Submission(Caller(organiser), command))

    await organise(ImportPlayers([SignUp(Details(f"Bot {n + 1}")) for n in range(_PLAYERS)]))
    for number in range(1, _ROUNDS + 2):
        if number > _ROUNDS:
            await organise(CutTo(_CUT, "single-elimination"))
        progress(f"The bots are playing {'the final' if number > _ROUNDS else f'round {number}'}…")
        await organise(PairNext())
        for table in tournament.subject.state.rounds[-1].tables.values():
            if table.game:
                await _play_out(host, table.game, bot)
    await organise(Finish(True))
    waiting = NewGame(rules, [["Visitor"], ["Bot"]], packs=host.config.packs, bots={"b1": bot})
    game = await host.writer.write(None, Submission(Caller(), waiting))
    return Demo(tournament.id, organiser, game.hosted.id, game.tokens["a1"])


async def _play_out(host: Host, game_id: str, bot: str) -> None:
    player, random = contributions.pick(contributions.bots(host.config.catalogue), bot), Random()
    hosted = await host.cache.get(HostedGame, game_id)
    game = hosted.subject
    while waiting := waiting_for(game, game.seq):
        seat = waiting[0]
        position = Position.of(game, game.sight(seat), game.seq)
        action = await asyncio.to_thread(choice_of, player, position, seat, random)
        await host.writer.write(hosted, Submission(Caller(acting_as=seat), action))
