"""A rematch: a new game on the same terms, with the sides swapped."""

from collections.abc import Collection
from typing import Any

from warband_core.decoding import decode
from warband_core.errors import WrongMoment
from warband_core.game.start import NewGame
from warband_core.game.state.game import Game
from warband_core.game.story import Story
from warband_core.rules.interface.messages import other_side, side_of


def rematch_of(game: Game) -> NewGame:
    setup = game.setup
    if setup.table:
        raise WrongMoment("tournament-game", "A tournament's game has no rematch.")
    if not game.progress.result:
        raise WrongMoment("not-over", "This game is not over. Finish it first, or concede.")
    options = {
        plugin: _following_players(decode(chosen, Any, "The options"), setup.seats)
        for plugin, chosen in setup.options.items()
    }
    return NewGame(
        rules=[rules.name for rules in setup.rules],
        sides=Story(game).sides()[::-1],
        options=options,
        undo=setup.undo,
        judge=setup.judge,
        bots={swapped(seat): bot for seat, bot in setup.bots.items()},
        content=setup.content,
        clock=setup.clock,
        clock_awaits=[swapped(seat) for seat in setup.seats],
    )


def swapped(seat: str) -> str:
    """Where the player of a seat sits in the rematch."""
    return other_side(side_of(seat)) + seat[1:]


def _following_players(option: Any, seats: Collection[str]) -> Any:
    """What was agreed by seat, such as a handicap, stays with its player."""
    if not isinstance(option, dict):
        return option
    return {
        swapped(key) if key in seats else key: _following_players(value, seats)
        for key, value in option.items()
    }
