"""Whose view a device shows when it holds several seats."""

import contextlib
from collections.abc import Collection
from typing import NamedTuple

from warband_core.errors import PluginFailed
from warband_core.game.referee.offers import waiting_for
from warband_core.game.state.game import Game
from warband_core.rules.interface.messages import side_of


class Screen(NamedTuple):
    viewer: str | None
    pass_to: str | None = None
    """Another seat of this device, which is due to act."""


def whose_screen(
    game: Game, viewer: str | None, roles: Collection[str], pinned: bool, handed_to: str | None
) -> Screen:
    """The screen follows the turn, but shows a side's secrets only to somebody who asked.

    A view is `pinned` by choosing it. One that is `handed_to` a seat lasts for its side's turn, and
    is covered again before the device goes back across the table.
    """
    seats = [role for role in roles if role in game.setup.seats]
    due = [seat for seat in _due(game) if seat in seats]
    if pinned:
        return Screen(viewer, None if viewer in due else next(iter(due), None))
    if not game.has_sealed_secrets or len(set(map(side_of, seats))) < 2:
        return Screen(handed_to if handed_to in due else next(iter(due), viewer))
    allies = [seat for seat in due if handed_to in seats and side_of(seat) == side_of(handed_to)]
    return Screen(allies[0]) if allies else Screen(None, next(iter(due), None))


def _due(game: Game) -> list[str]:
    """Those who must answer a request, or else those whom the rules wait for."""
    for request in game.record.requests.values():
        return [seat for seat in game.setup.seats if side_of(seat) != side_of(request.seat)]
    with contextlib.suppress(PluginFailed):
        return waiting_for(game, game.seq)
    return []
