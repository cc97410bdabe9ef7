"""Judging a list, a Tactic or a place by playing on quickly until the rules can appraise it."""

import contextlib
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple

from warband_core import Offer
from warband_rules.bots.expert.imagination import (
    BudgetSpentError,
    Imagination,
    Line,
    Node,
    worth_taking,
)

POSITIONS = 1200
"""It begins no sweep of playouts that looks like taking it past these."""
MOST_POSITIONS = 2000
"""It gives up a sweep that takes it past these."""
_CHOICES = 12
_MOST_SWEEPS = 100
_GLANCE = 6
"""How many of its offers a seat tries in a playout, before the rules appraise anything."""
_LONGEST_ROUND = 300
_FIRST_ROUND = 0.25
"""How much it counts beside the battle's start. One round, played once, is mostly luck."""
_LISTING = 5
"""What asking for a seat's offers costs, in positions."""
_DISCOUNT = 0.999
"""What is left of an outcome for each action that it lies away, so that a win is taken now."""


class _Playout(NamedTuple):
    worth: float
    on_the_way: set[Hashable]
    """The habits of what the bot's side did before the battle."""


def best(mind: Imagination, lines: Sequence[Line]) -> Offer:
    """The best of `lines`, which come best first by their appraisals."""
    choices: dict[Hashable, Offer] = {}
    for line in lines:
        choices.setdefault(_habit(line.offer), line.offer)
    totals = dict.fromkeys([*choices][:_CHOICES], 0.0)
    entrants = len(totals)
    with contextlib.suppress(BudgetSpentError):
        for _ in range(_MOST_SWEEPS if entrants > 1 else 0):
            before, world, seed, played = mind.spent, mind.world(), mind.random.random(), {}
            for habit, total in totals.items():
                playout = _play_out(mind, world, choices[habit], Random(seed))
                if playout.on_the_way >= totals.keys():
                    return choices[habit]  # All get done anyway: only their order is in question.
                played[habit] = total + playout.worth
            cost = (mind.spent - before) / len(totals)
            # The weakest drop out as the positions run low, which leaves more for the others.
            kept = max(2, entrants * (POSITIONS - mind.spent) // POSITIONS + 1)
            totals = dict(sorted(played.items(), key=lambda item: -item[1])[:kept])
            if mind.spent + cost * len(totals) > POSITIONS:
                break
    return choices[next(iter(totals))]


def _habit(offer: Offer) -> Hashable:
    """What a choice comes to, whichever piece it is made for: `Forward`, say.

    A side keeps its habit through a playout. One piece's place would be lost among the others'.
    """
    return type(offer.action), offer.steps[-1].label if len(offer.steps) > 1 else offer.label


def _play_out(mind: Imagination, world: Node, first: Offer, random: Random) -> _Playout:
    """To the battle and through a round of it, or to the end where the rules appraise nothing."""
    habit, discount = _habit(first), 1.0
    line, on_the_way = mind.after(world, mind.seat, first), {habit}
    start: Line | None = None
    while not (start and line.round > start.round):
        if not start and line.round and line.worth:
            start, enough = line, mind.spent + _LONGEST_ROUND
        seat, offers = mind.next_turn(line)
        if not offers:
            break
        # Listing an offer costs about as much as trying it, so all count, tried or not.
        mind.spent = spent = mind.spent + _LISTING + len(offers)
        if spent > MOST_POSITIONS:
            raise BudgetSpentError
        if start and spent > enough:
            break
        sign = mind.sign_of(seat)
        preparing = sign > 0 and not line.round
        if usual := [offer for offer in offers if preparing and _habit(offer) == habit]:
            offers = [random.choice(usual)]
        elif not start:
            offers = [offer for offer in offers if not offer.open_ended] or offers
            offers = random.sample(offers, min(len(offers), _GLANCE))
        line = worth_taking(line, [mind.after(line, seat, offer) for offer in offers], sign)[0]
        mind.spent, discount = spent, discount * _DISCOUNT
        if preparing:
            on_the_way.add(_habit(line.offer))
    worth = _FIRST_ROUND * line.worth + (1 - _FIRST_ROUND) * (start or line).worth
    return _Playout(discount * worth, on_the_way if start and not start.over else set())
