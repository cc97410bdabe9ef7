"""A game's decks, as one viewer knows them. None has an order: each draw takes fresh chance."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from warband_core.rules.interface.events import Dealt, Drawn, Shuffled
from warband_core.rules.interface.messages import Value

DECK_EVENTS = frozenset((Shuffled, Dealt, Drawn))


class Deck(Value):
    left: int = 0
    """How many cards it holds, which everybody knows."""
    unseen: tuple[str, ...] = ()
    """Sorted: the cards that this viewer has not seen leave it. For the referee, what it holds."""


class Decks(Value):
    """Core's own state. It stands among the plugins' states once a deck has been shuffled."""

    named: dict[str, Deck] = {}


def decks_in(states: Mapping[type, Any]) -> Decks:
    return states.get(Decks) or Decks()


def decks_after(decks: Decks, events: Iterable[object]) -> Decks:
    named = dict(decks.named)
    for event in events:
        if isinstance(event, Shuffled) or (
            isinstance(event, Dealt | Drawn) and event.deck in named
        ):
            named[event.deck] = _deck_after(named.get(event.deck, Deck()), event)
    return Decks(named)


def _deck_after(deck: Deck, event: Shuffled | Dealt | Drawn) -> Deck:
    match event:
        case Shuffled(cards=cards):
            return Deck(deck.left + len(cards), tuple(sorted((*deck.unseen, *cards))))
        case Dealt(count=count):
            return Deck(deck.left - count, deck.unseen)
        case Drawn(cards=cards):
            return Deck(deck.left, tuple((Counter(deck.unseen) - Counter(cards)).elements()))
