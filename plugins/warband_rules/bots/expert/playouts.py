"""Judging a list, a Tactic or a place by playing on quickly until the rules can appraise it."""

import contextlib
from collections.abc import Hashable, Sequence
from random import Random

from warband_core import Offer
from warband_rules.bots.expert.imagination import Imagination, Line, Node, SpentError, worth_taking

POSITIONS = 1000
"""It begins no round of playouts that would take it past these."""
MOST_POSITIONS = 2000
"""It gives up a round that does take it past these."""
_CHOICES = 12
_GLANCE = 6
"""How many of its offers a seat tries in a playout."""
_PATIENCE = 0.999
"""What is left of an outcome for each action that it lies away, so that a win is taken now."""


def best(mind: Imagination, lines: Sequence[Line]) -> Offer:
    """The best of `lines`, which come best first by their appraisals."""
    choices: dict[Hashable, Offer] = {}
    for line in lines:
        choices.setdefault(_habit(line.offer), line.offer)
    totals = dict.fromkeys([*choices][:_CHOICES], 0.0)
    with contextlib.suppress(SpentError):
        while len(totals) > 1:
            before, world, seed = mind.spent, mind.world(), mind.random.random()
            totals = {
                habit: total + _play_out(mind, world, choices[habit], Random(seed))
                for habit, total in totals.items()
            }
            cost = (mind.spent - before) / len(totals)
            # The weakest drop out as the positions run low, which leaves more for the others.
            kept = max(2, len(choices) * (POSITIONS - mind.spent) // POSITIONS + 1)
            totals = dict(sorted(totals.items(), key=lambda item: -item[1])[:kept])
            if mind.spent + cost * len(totals) > POSITIONS:
                break
    return choices[next(iter(totals))]


def _habit(offer: Offer) -> Hashable:
    """What a choice comes to, whichever piece it is made for: `Forward`, say.

    A side keeps its habit through a playout. One piece's place would be lost among the others'.
    """
    return type(offer.action), offer.steps[-1].label if len(offer.steps) > 1 else offer.label


def _play_out(mind: Imagination, world: Node, first: Offer, random: Random) -> float:
    habit, patience = _habit(first), 1.0
    line = mind.after(world, mind.seat, first)
    while line.outlook and not (line.outlook.view.round and line.worth):
        seat, offers = mind.next_turn(line)
        if not offers:
            break
        # Listing an offer costs about as much as trying it, so all count, tried or not.
        if (spent := mind.spent + len(offers)) > MOST_POSITIONS:
            raise SpentError
        sign = mind.sign_of(seat)
        usual = [offer for offer in offers if sign > 0 and _habit(offer) == habit]
        offers = [offer for offer in offers if not offer.open_ended] or offers
        tried = random.sample(usual or offers, 1 if usual else min(len(offers), _GLANCE))
        line = worth_taking(line, [mind.after(line, seat, offer) for offer in tried], sign)[0]
        mind.spent, patience = spent, patience * _PATIENCE
    return patience * line.worth
