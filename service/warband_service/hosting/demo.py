"""A finished bot tournament and a game that waits for a person, to try the product with."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from warband_core.game.actions import Request
from warband_core.game.bots import choice_of
from warband_core.game.referee.offers import waiting_for
from warband_core.game.referee.position import Position
from warband_core.game.start import NewGame
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.setup import ORGANISER
from warband_core.tournament.setup import Settings as TournamentSettings
from warband_core.tournament.start import NewTournament
from warband_service.hosting import desk
from warband_service.hosting.host import Host
from warband_service.hosting.tokens import Caller
from warband_service.hosting.tournaments import Entered, Made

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
        settings=TournamentSettings(rounds=_ROUNDS),
        rules=rules,
        packs=host.settings.packs,
    )
    opened = await host.tournaments.create(Caller(), new)
    organiser = Caller(opened.tokens[ORGANISER])

    async def enter(make: Callable[[Drafting], Made | a.AnyAction]) -> Entered:
        return await host.tournaments.write(organiser, opened.hosted, make, slow=True)

    names = [desk.Details(f"Bot {number}") for number in range(1, _PLAYERS + 1)]
    tokens = (await enter(lambda drafting: desk.register(drafting, names))).tokens
    for number in range(1, _ROUNDS + 2):
        if number > _ROUNDS:
            await enter(lambda _: a.MakeCut(_CUT, "single-elimination"))
        progress(f"The bots are playing {'the final' if number > _ROUNDS else f'round {number}'}…")
        await enter(lambda drafting: desk.pair(drafting, None, {}, False, False))
        for table in opened.hosted.subject.state.rounds[-1].tables.values():
            if table.game:
                await _play_out(host, table.game, tokens, bot)
    await enter(lambda _: a.Finish(True))
    waiting = NewGame(rules, [["Visitor"], ["Bot"]], packs=host.settings.packs, bots={"b1": bot})
    game = await host.new_games.create(Caller(), waiting)
    return Demo(opened.hosted.id, organiser.token or "", game.visit.hosted.id, game.tokens["a1"])


async def _play_out(host: Host, game_id: str, tokens: dict[str, str], bot: str) -> None:
    player, random = contributions.pick(contributions.bots(host.settings.catalogue), bot), Random()
    game = (await host.games.visit(game_id, None)).game
    assert game.setup.table
    while waiting := waiting_for(game, game.seq):
        seat, token = waiting[0], tokens[game.setup.table.players[waiting[0]]]
        position = Position.of(game, game.sight(seat), game.seq)
        request = Request(seat, await asyncio.to_thread(choice_of, player, position, seat, random))
        visit = await host.games.visit(game_id, token)
        await host.games.act(Caller(token), visit, lambda *_, request=request: request, None)
