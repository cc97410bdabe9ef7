"""Positions that the bot imagines from its seat's view, with secrets guessed and dice made up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from warband_core import Offer, Outlook, Turn, WarbandError, side_of

_CLEAR_LEAD = 30.0
"""The appraisal that counts as half a win. Any smaller, and it would shun every good gamble."""
_DRAW = -0.03
"""It plays to win, so it would sooner fight a little behind than stand off for a draw."""


class BudgetSpentError(Exception):
    """The move's positions are used up."""


@dataclass(slots=True)
class Node:
    outlook: Outlook | None
    """None where only a secret could tell."""
    worth: float
    """For the bot's side, from -1 for a loss to 1 for a win."""
    luck: int
    """The seed of its next dice. Siblings share it, so that no offer is chosen for its luck."""

    @property
    def over(self) -> bool:
        return self.outlook is None or self.outlook.view.result is not None

    @property
    def round(self) -> int:
        return self.outlook.view.round if self.outlook else 0


@dataclass(slots=True)
class Line(Node):
    """A position, and the offer that led to it."""

    offer: Offer
    replies: "list[Line] | None" = None
    """The most promising of what may be done next, once that is known."""
    sign: int = 1
    """Whose replies they are: 1 for the bot's side, and -1 for the other."""
    visits: int = 0
    outcome: float = field(init=False)
    """What the search so far makes of it."""

    def __post_init__(self) -> None:
        self.outcome = self.worth


class _Dice(Random):
    """Chance that tells whether it was taken. It is seeded only then, which saves time."""

    def __init__(self) -> None:
        self.luck, self.taken = 0, False

    def random(self) -> float:
        self._take()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._take()
        return super().getrandbits(k)

    def _take(self) -> None:
        if not self.taken:
            self.taken = True
            self.seed(self.luck)


class Imagination:
    """Makes and counts the positions of one move."""

    def __init__(self, turn: Turn) -> None:
        self.seat, self.random = turn.seat, turn.random
        self.spent = 0
        self.uncertain = False
        """Whether anything so far has hung on dice or on a guess."""
        self._outlook, self._side, self._dice = turn.outlook, side_of(turn.seat), _Dice()

    def world(self) -> Node:
        """The present, with a fresh guess at the secrets and fresh luck."""
        outlook = self._outlook.guessed(self.random)
        self.uncertain |= outlook is not self._outlook
        return Node(outlook, self._worth(outlook), self.random.getrandbits(32))

    def after(self, node: Node, seat: str, offer: Offer) -> Line:
        assert node.outlook
        self.spent += 1
        dice = self._dice
        dice.luck, dice.taken = node.luck, False
        try:
            outlook = node.outlook.after(seat, offer.action, dice)
            worth = self._worth(outlook)
        except WarbandError:
            return Line(None, node.worth, node.luck, offer)
        self.uncertain |= dice.taken
        return Line(outlook, worth, node.luck + dice.taken, offer)

    def next_turn(self, node: Node) -> tuple[str, list[Offer]]:
        """Who acts next, and their offers. There are none at the end, or behind a secret."""
        try:
            if node.outlook and (seats := node.outlook.waiting_for()):
                offers = node.outlook.offers(seats[0])
                return seats[0], [offer for offer in offers if not offer.needs_narration]
        except WarbandError:
            pass
        return self.seat, []

    def sign_of(self, seat: str) -> int:
        return 1 if side_of(seat) == self._side else -1

    def _worth(self, outlook: Outlook) -> float:
        if result := outlook.view.result:
            return _DRAW if result.winner is None else 1 if result.winner == self._side else -1
        lead = outlook.worth(self._side)
        return lead / (abs(lead) + _CLEAR_LEAD)


def worth_taking(now: Node, lines: Sequence[Line], sign: int) -> list[Line]:
    """Best first. A counter-proposal that gains nothing only puts things off, so it is left out."""
    if not all(line.offer.open_ended for line in lines):
        lines = [x for x in lines if not x.offer.open_ended or sign * (x.worth - now.worth) > 0]
    return sorted(lines, key=lambda line: -sign * line.worth)
