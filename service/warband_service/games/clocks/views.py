"""A game's clocks as its view and its page show them."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from warband_core.errors import Malformed, PluginFailed
from warband_core.game.actions import Claim
from warband_core.game.clock.fold import clocks
from warband_core.game.clock.reading import Reading
from warband_core.game.clock.terms import terms_in_words
from warband_core.rules.interface.messages import SIDES, Side, other_side, side_of
from warband_service.hosting.kinds.game import HostedGame

_LOW_SHARE, _LOW_AT_LEAST = 0.1, 20


class GameClock(Struct):
    left: dict[Side, float]
    """In seconds, and 0 for a side that is out."""
    running: list[Side]


class ClockPanel(NamedTuple):
    """What the page shows besides the figures."""

    terms: str
    low: float
    """Below so many seconds, a clock warns."""
    held_by: list[str]
    out: list[Side]
    claimant: str | None
    """The seat of this device that may claim the win."""
    claimed_at: int | None
    """The claim that stands."""


def clock_view(hosted: HostedGame, at: int, live: bool) -> GameClock | None:
    """Now, if `live`; otherwise just after entry `at`. Another host's clocks stand still."""
    live = live and not hosted.label.imported
    if (reading := _reading(hosted, at, live)) is None:
        return None
    left = {side: reading.left[side] / 1000 for side in SIDES}
    return GameClock(left, [] if hosted.label.imported else reading.running)


def clock_panel(
    hosted: HostedGame, at: int, shown: GameClock | None, seats: Sequence[str]
) -> ClockPanel | None:
    game, terms = hosted.subject, hosted.subject.setup.clock
    if not (terms and shown):
        return None
    out, progress = [side for side in SIDES if not shown.left[side]], game.history.progresses[at]
    playing = [] if progress.result else [seat for seat in seats if seat not in progress.conceded]
    claims = (s for s in game.history.standing(game.seq) if type(game.entries[s].action) is Claim)
    whole = terms.seconds or terms.per_move or 0
    return ClockPanel(
        terms_in_words(terms),
        min(whole / 2, max(_LOW_AT_LEAST, whole * _LOW_SHARE)),
        sorted(clocks(game, at).held_by),
        out,
        next((seat for seat in playing if out == [other_side(side_of(seat))]), None),
        next(claims, None) if game.progress.result else None,
    )


def _reading(hosted: HostedGame, at: int, live: bool) -> Reading | None:
    if hosted.subject.setup.clock:
        # Without its plugins nobody can say who was waited for; nor if an import has odd times.
        with contextlib.suppress(PluginFailed, Malformed):
            return clocks(hosted.subject, at, hosted.now() if live else None)
    return None
