"""Cards and ready-made loadouts: Warband's table in a pack."""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from warband_core import Name, OwnText, Value, as_id

MOST_CARDS = 64

Tokens = Annotated[int, Meta(ge=0, le=10_000)]


class PrintedCard(Value, omit_defaults=True, gc=False):
    """A card as a pack or an inventive player writes it."""

    name: Name
    type: Name
    power: Tokens
    armour: Tokens
    points: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    effect: Name | None = None
    reach: Annotated[int, Meta(ge=0, le=2)] = 0
    modifier: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0
    """What a strike adds to its strength."""
    amount: Tokens = 0
    """How much any other effect does."""
    one_use: bool = False
    text: OwnText = ""
    """What it is in the story. It changes no rule."""


class Card(PrintedCard, kw_only=True, cache_hash=True):
    """A card that a Unit holds. Its `type` and `effect` are ids, such as `two-handed`."""

    id: str
    type: str
    text: OwnText = ""


def dealt(card: PrintedCard, card_id: str) -> Card:
    fields = asdict(card)
    fields.update(type=as_id(card.type), effect=card.effect and as_id(card.effect))
    return Card(id=card_id, **fields)


class Loadout(Value):
    name: Name
    cards: Annotated[tuple[Name, ...], Meta(max_length=MOST_CARDS)]


LoadoutNames = frozenset[tuple[tuple[Card, ...], str]]
"""Each loadout's cards, `in_order`, with its name. Of two alike, the first is kept."""


class Content(Value, dict=True):
    cards: dict[Name, PrintedCard] = {}
    loadouts: dict[Name, Loadout] = {}

    def card(self, reference: str) -> Card | None:
        """The card with this id or name, in any case."""
        return self._cards_by_reference.get(as_id(reference))

    def loadout(self, reference: str) -> Loadout | None:
        """The loadout with this id or name, in any case."""
        return self._loadouts_by_reference.get(as_id(reference))

    @cached_property
    def _loadout_names(self) -> LoadoutNames:
        loadouts = reversed(self.loadouts.values())
        return frozenset({in_order(cards_in(self, each)): each.name for each in loadouts}.items())

    @cached_property
    def _cards_by_reference(self) -> dict[str, Card]:
        by_id = {card.id: card for card in deck_of(self)}
        return {as_id(card.name): card for card in by_id.values()} | by_id

    @cached_property
    def _loadouts_by_reference(self) -> dict[str, Loadout]:
        return {as_id(loadout.name): loadout for loadout in self.loadouts.values()} | self.loadouts


def loadout_names(content: Content) -> LoadoutNames:
    return content._loadout_names


def cards_in(content: Content, loadout: Loadout) -> tuple[Card, ...]:
    return tuple(filter(None, map(content.card, loadout.cards)))


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=attrgetter("id")))


def deck_of(content: Content) -> list[Card]:
    return [dealt(card, card_id) for card_id, card in content.cards.items()]
