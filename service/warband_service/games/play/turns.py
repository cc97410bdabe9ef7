"""How several games and tournaments stand, in one request: for the home page and a hidden tab."""

import asyncio
import contextlib
from typing import Annotated, Any

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import QueryParameter
from msgspec import Struct

from warband_core.decoding import decode
from warband_core.errors import DamagedLog, NotFound, WarbandError
from warband_core.game.sentences import outcome, title_of
from warband_core.game.state.game import Game
from warband_core.presets import installed_presets
from warband_core.rules.loading.compose import resolve
from warband_core.tournament.standings import winner
from warband_service.games.play.screen import due_seats
from warband_service.hosting.host import Config, Host
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.rematches import find_rematch

MOST_GAMES = 20


class Turn(Struct):
    """It tells nothing that a spectator could not see."""

    due: list[str]
    over: bool
    rematch: list[str]
    """Those who are offered a rematch, and have not taken it up."""
    about: str
    """What kind it is, and who won or how far it has got."""


class TurnsPages(Controller):
    @get("/turns")
    async def turns(
        self,
        host: NamedDependency[Host],
        ids: Annotated[list[str] | None, QueryParameter(name="game", max_items=MOST_GAMES)] = None,
        tournament: Annotated[list[str] | None, QueryParameter(max_items=MOST_GAMES)] = None,
    ) -> dict[str, Turn]:
        turns = {}
        for game_id in ids or ():
            with contextlib.suppress(NotFound, DamagedLog):
                turns[game_id] = await _turn(host, await host.cache.get(HostedGame, game_id))
        for tournament_id in tournament or ():
            with contextlib.suppress(WarbandError):
                hosted = await host.cache.get(HostedTournament, tournament_id)
                turns[tournament_id] = await asyncio.to_thread(_progress, hosted)
        return turns


async def _turn(host: Host, hosted: HostedGame) -> Turn:
    host.bots.wake(hosted)
    game, rematch = hosted.subject, await find_rematch(host, hosted)
    due = [] if hosted.label.imported else await asyncio.to_thread(due_seats, game)
    result = game.progress.result
    about = [
        await asyncio.to_thread(_mode, game, host.config),
        "archive" if hosted.label.imported else "",
        "a copy" if game.setup.parent else "",
        hosted.named(outcome(result, brief=True)) if result else "",
    ]
    offered = rematch.yet_to_join() if rematch else []
    return Turn(due, result is not None, offered, " · ".join(filter(None, about)))


def _mode(game: Game, config: Config) -> str:
    """The preset whose terms it has, or else its rules. No log names a preset."""
    names = [rules.name for rules in game.setup.rules]
    options: dict[str, Any] = {
        n: decode(raw, Any, "The options") for n, raw in game.setup.options.items()
    }
    for preset in installed_presets(config.catalogue, tuple(config.packs)).usable.values():
        if all(
            options.get(plugin, {}).get(name) == value
            for plugin, chosen in preset.options.items()
            for name, value in chosen.items()
        ) and {each.name for each in resolve(config.catalogue, preset.rules)} == {*names}:
            return preset.name
    return ", ".join(map(title_of, names))


def _progress(hosted: HostedTournament) -> Turn:
    t, state = hosted.subject, hosted.subject.state
    if state.finished:
        first = winner(state, t.setup, t.catalogue)
        stands = hosted.named(f"won by {{{first}}}") if first else "finished"
    elif t.setup.is_league:
        stands = "under way" if state.rounds else "not started"
    else:
        stands = f"round {len(state.rounds)}" if state.rounds else "not started"
    kind = ("League" if t.setup.is_league else "Tournament") + " · archive" * hosted.label.imported
    return Turn([], state.finished, [], f"{kind} · {stands}")
