"""Playing on from a position in the mind, as quick players who now and then slip."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from random import Random

from warband_core.errors import WarbandError
from warband_core.game.bots import choices, entered_roll
from warband_core.game.referee.position import Position
from warband_core.rules.interface.answers import Offer
from warband_core.rules.interface.messages import Action, Side, side_of

_MOST_TRIED = 16
"""Of the offers for one imagined action."""
_SLIPS = 0.15
"""How often an offer is passed over for the next best."""


def worth_of(position: Position, side: Side) -> float:
    """In the units of `appraise`, but infinite once the game is won or lost."""
    if result := position.view.result:
        return 0 if result.winner is None else math.inf if result.winner == side else -math.inf
    worth = position.worth(side)
    return 0 if math.isnan(worth) else worth


def ranked(
    position: Position, seat: str, offers: Sequence[Offer], random: Random
) -> list[tuple[float, Offer]]:
    """Offers with what each is worth at once, the best first."""
    side, worths = side_of(seat), []
    now = worth_of(position, side)
    for offer in offers:
        worth = now
        with contextlib.suppress(WarbandError):  # It would take a secret.
            worth = worth_of(position.after(seat, offer.action, random), side)
        worths.append((worth, offer))
    # A counter-proposal that gains nothing only puts things off.
    useful = [(worth, offer) for worth, offer in worths if worth > now or not offer.open_ended]
    return sorted(useful or worths, key=lambda each: -each[0])


class QuickPlayers:
    """It is bounded by a count of positions and not by a clock, so that a review repeats."""

    def __init__(self, positions: int) -> None:
        self.left = positions

    def play_on(self, position: Position, random: Random) -> Iterator[Position]:
        """Each position that follows, until a result, a secret or the end of the count."""
        with contextlib.suppress(WarbandError):
            while self.left > 0 and (waiting := position.waiting_for()):
                seat = random.choice(waiting)
                if (action := self._choose(position, seat, random)) is None:
                    return
                # Played afresh, or it would keep the luckiest of the dice that it tried.
                position = position.after(seat, action, random)
                yield position

    def _choose(self, position: Position, seat: str, random: Random) -> Action | None:
        self.left -= 1
        if roll := entered_roll(position, random):
            return roll
        offers = choices(position, seat)
        self.left -= len(offers)
        if len(offers) < 2:
            return offers[0].action if offers else None
        tried = random.sample(offers, min(len(offers), _MOST_TRIED))
        best = ranked(position, seat, tried, random)
        for worth, offer in best:
            if worth == math.inf or random.random() > _SLIPS:
                return offer.action
        return best[0][1].action
