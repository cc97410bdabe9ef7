"""Whose view a device shows when it holds several seats."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from warband_core.errors import PluginFailed
from warband_core.game.referee.dice import allowed_meanwhile
from warband_core.game.referee.offers import open_proposal, waiting_for
from warband_core.game.state.game import Game
from warband_core.rules.interface.messages import SIDES, Action, side_of, tag_of


class Look(NamedTuple):
    """Somebody at a shared device has said that they are this seat's player."""

    seat: str
    since: int | None
    """The latest entry when they did."""


class Screen(NamedTuple):
    you: str | None
    """For whom the page acts."""
    reader: str | None
    """Whose secrets it shows: a seat's, or only those that a side shares."""
    pass_to: str | None = None
    """The seat of this device that is due, while the screen is covered."""
    uncovered: bool = False
    """Whether it shows what another player at the same device must not see."""

    @property
    def downloads_as(self) -> str | None:
        """Whose export and audit it links to. A side has no token."""
        return None if self.reader in SIDES else self.reader


def whose_screen(
    game: Game, viewer: str | None, seats: Sequence[str], pinned: bool, look: Look | None
) -> Screen:
    """The screen follows the turn among a device's `seats`, unless a view is `pinned`.

    Where those see different secrets, it shows them only for a `look`. That lasts for the turns of
    the seats that see the same, or out of turn until anything happens, so it ends before the device
    is passed on.
    """
    due = [seat for seat in due_seats(game) if seat in seats]
    you = viewer if pinned else next(iter(due), viewer)
    if you not in seats or not keeps_secrets(game, seats):
        return Screen(you, you)
    if look and look.seat in seats:
        since_last_step = range(game.history.last_step(game.seq), game.seq + 1)
        if look.seat in due or look.since in since_last_step:
            return Screen(look.seat, look.seat, uncovered=True)
        for ally in (seat for seat in due if game.sight(seat) == game.sight(look.seat)):
            return Screen(ally, ally, uncovered=True)
    common = None if is_shared(seats) else side_of(seats[0])
    if _know_no_more_than(game, seats, common):
        return Screen(you, common)  # The log may still hold a secret that was taken back.
    return Screen(None, None, next(iter(due), None))


def keeps_secrets(game: Game, seats: Sequence[str]) -> bool:
    """Whether a device with these seats must keep their secrets from each other."""
    return game.has_sealed_secrets and len(set(map(game.sight, seats))) > 1


def is_shared(seats: Sequence[str]) -> bool:
    """Whether both sides play at a device with these seats."""
    return len(set(map(side_of, seats))) > 1


def due_seats(game: Game) -> list[str]:
    """Those who must answer a request or a proposal, or else those whom the rules wait for."""
    for request in game.record.requests.values():
        return answerers(game, request.seat)
    if proposer := _would_skip_roll(game):
        return answerers(game, proposer)
    with contextlib.suppress(PluginFailed):
        put = open_proposal(game, game.seq)
        return [*dict.fromkeys([*(put.asked if put else ()), *waiting_for(game, game.seq)])]
    return []


def _would_skip_roll(game: Game) -> str | None:
    """The seat whose last move was made in place of the roll that is still wanted."""
    last, rolls = game.history.entries[game.history.tips[game.seq]], game.progress.rolls
    if rolls and last.by in game.setup.seats and not game.progress.result:
        allowed = allowed_meanwhile(rolls[0])
        instead = isinstance(last.action, Action) and tag_of(type(last.action)) in allowed
        return last.by if instead else None
    return None


def answerers(game: Game, asker: str) -> list[str]:
    """The seats that may agree to a seat's request."""
    out = () if game.progress.result else game.progress.conceded
    others = (seat for seat in game.setup.seats if side_of(seat) != side_of(asker))
    return [seat for seat in others if seat not in out]


def _know_no_more_than(game: Game, seats: Sequence[str], reader: str | None) -> bool:
    """Whether every secret between these seats has come out: each has the state of `reader`."""
    with contextlib.suppress(PluginFailed):
        known = game.states(game.sight(reader), game.seq)
        return all(game.states(game.sight(seat), game.seq) == known for seat in seats)
    return False
