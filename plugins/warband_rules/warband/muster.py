"""Mustering Units (W2, W7)."""

import functools
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from warband_core import (
    Action,
    Face,
    Offer,
    Refusal,
    View,
    as_erased,
    as_id,
    choose_from,
    if_erased,
    side_of,
)
from warband_rules.warband.actions import Muster
from warband_rules.warband.builder import loadout_builder
from warband_rules.warband.cards import MOST_CARDS, Card, Content, PrintedCard, dealt, deck_of
from warband_rules.warband.faces import loadout_face
from warband_rules.warband.loadout import build_unit, cost_of, loadout_refusal
from warband_rules.warband.options import Options, units_of
from warband_rules.warband.review import card_fault
from warband_rules.warband.state import UNNAMED, Bonus, State, Unit
from warband_rules.warband.titles import short_titles

CUDGEL = PrintedCard(name="Cudgel", type="HAND", power=3, armour=0, effect="strike")
"""The invented card that is suggested when no card in the packs can be afforded."""


def next_unit_id(game: View, seat: str) -> str | None:
    """The id of the next Unit that this seat has to muster, if any."""
    if seat in game.conceded:
        return None
    units = game.state(State).units
    for unit_id in _unit_ids(seat, min(units_of(game, seat), len(units) + 1)):
        if unit_id not in units:
            return unit_id
    return None


@functools.lru_cache(maxsize=256)
def _unit_ids(seat: str, count: int) -> tuple[str, ...]:
    return tuple(f"{seat}-{number + 1}" for number in range(count))


def seats_to_muster(game: View) -> list[str]:
    return [seat for seat in game.seats if next_unit_id(game, seat)]


def mustered_unit(game: View, seat: str, action: Muster) -> Unit | Refusal:
    """The Unit that a muster makes, or why it makes none."""
    unit_id = next_unit_id(game, seat)
    if unit_id is None:
        most = units_of(game, seat)
        return Refusal("W2", f"You have mustered all your Units: this game gives you {most}")
    if bool(action.loadout) == bool(action.cards):
        return Refusal("W7", "Give either a ready-made loadout or a list of cards")
    name, chosen = UNNAMED, action.cards
    if action.loadout:
        content = game.content(Content)
        loadout = content.loadout(action.loadout)
        if loadout is None:
            fix = choose_from(action.loadout, content.loadouts)
            return Refusal("W7", f"No loadout is called '{action.loadout}'; {fix}")
        name, chosen = loadout.name, loadout.cards
    cards = _dealt(game, chosen)
    if isinstance(cards, Refusal):
        return cards
    if refusal := loadout_refusal(game, seat, cards):
        return refusal
    armour = (game.options(Options).defender_armour or 0) if side_of(seat) == "b" else 0
    name = if_erased(action.name, name)
    return build_unit(game, unit_id, seat, cards, name=name, bonus=Bonus(armour=armour))


def _dealt(game: View, chosen: tuple[str | PrintedCard, ...]) -> tuple[Card, ...] | Refusal:
    cards: list[Card] = []
    by_id: dict[str, Card] = {}
    for choice in chosen:
        card = _from_packs(game, choice) if isinstance(choice, str) else _invented(game, choice)
        if isinstance(card, Refusal):
            return card
        # A card is played by its id, so within a Unit an id must mean one thing.
        if by_id.setdefault(card.id, card) != card:
            return Refusal("W7", f"Two different cards are called '{card.name}'; rename one")
        cards.append(card)
    return tuple(cards)


def _from_packs(game: View, reference: str) -> Card | Refusal:
    content = game.content(Content)
    return content.card(reference) or Refusal(
        "W7", f"No card is called '{reference}'; {choose_from(reference, content.cards)}"
    )


def _invented(game: View, card: PrintedCard) -> Card | Refusal:
    if not game.options(Options).own_cards:
        return Refusal("W7", f"This game allows no invented cards; replace {card.name}")
    if fault := card_fault(game, card):
        _, problem, fix = fault
        return Refusal("W7", f"{problem}; {fix}")
    return dealt(card, as_id(card.name))


def can_muster(game: View, seat: str) -> bool:
    tries = chain(map(Muster, game.content(Content).loadouts), _suggestions(game, seat, []))
    return any(isinstance(mustered_unit(game, seat, action), Unit) for action in tries)


def muster_offers(game: View, seat: str) -> list[Offer]:
    """Each ready-made loadout that is legal, then a suggestion for cards of one's own choice."""
    loadouts = game.content(Content).loadouts
    ready_made = [
        (action, unit)
        for action in map(Muster, loadouts)
        if isinstance(unit := mustered_unit(game, seat, action), Unit)
    ]
    offers = [
        Offer(f"Muster {unit.name} ({_totals(unit)})", action, face=_face(game, unit))
        for action, unit in ready_made
    ]
    for action in _suggestions(game, seat, [unit for _, unit in ready_made]):
        if isinstance(mustered_unit(game, seat, action), Unit):
            label, inputs = (
                "Muster a Unit from cards of your choice",
                (loadout_builder(game, seat),),
            )
            detail = "Pick them, or invent your own" * game.options(Options).own_cards
            own = Offer(label, action, True, inputs=inputs, detail=detail, opens_form=True)
            return [*offers, own]
    return offers


def muster_prompt(game: View, seat: str) -> str:
    titles, most = short_titles(game), units_of(game, seat)
    roster = [titles[unit.id] for unit in _mustered(game, seat)]
    which = f"Unit {len(roster) + 1} of {most}" if most > 1 else "your Unit"
    if roster:
        return f"Muster {which}. You have {', '.join(roster)}. Tap another, or the same again."
    return f"Muster {which}. Tap one. POWER is its life and strength; ARMOUR blunts strikes (W12)."


def _mustered(game: View, seat: str) -> list[Unit]:
    return [unit for unit in game.state(State).units.values() if unit.seat == seat]


def army_face(game: View, actions: Sequence[Action]) -> Face | None:
    """The Units of an army list, whichever seat will field them."""
    content, units, points = game.content(Content), [], 0
    for number, action in enumerate(actions, 1):
        if not isinstance(action, Muster):
            return None
        loadout = content.loadout(action.loadout or "")
        cards = _dealt(game, loadout.cards if loadout else action.cards)
        if isinstance(cards, Refusal):
            return None
        name = if_erased(action.name, loadout.name if loadout else f"Unit {number}")
        units.append(loadout_face(game, name, cards))
        points += cost_of(cards)
    kind = f"{len(units)} Unit{'s' * (len(units) != 1)}"
    return Face("Army list", "flag", numbers=(("Points", points),), kind=kind, parts=tuple(units))


def _face(game: View, unit: Unit) -> Face:
    """With the totals that it would start with, bonuses and all."""
    numbers = ("POWER", unit.power), ("ARMOUR", unit.armour), ("Points", cost_of(unit.cards))
    had = sum(as_erased(each.name) == unit.name for each in _mustered(game, unit.seat))
    kind = f"✓ You have {had}" if had else ""
    return replace(loadout_face(game, unit.name, unit.cards), numbers=numbers, kind=kind)


def _suggestions(game: View, seat: str, ready_made: list[Unit]) -> Iterator[Muster]:
    for unit in ready_made:
        yield Muster(cards=tuple(card.id for card in unit.cards))
    yield Muster(cards=tuple(card.id for card in _affordable(game, seat)))
    yield Muster(cards=(CUDGEL,))


def _affordable(game: View, seat: str) -> tuple[Card, ...]:
    """A legal loadout if any single card is one: strikes first, then whatever else fits."""
    deck = deck_of(game.content(Content))
    deck.sort(key=lambda card: (card.effect != "strike" or card.one_use, -card.power, card.id))
    cards: tuple[Card, ...] = ()
    for card in deck:
        if len(cards) < MOST_CARDS and not loadout_refusal(game, seat, (*cards, card)):
            cards += (card,)
    return cards


def _totals(unit: Unit) -> str:
    return f"POWER {unit.power}, ARMOUR {unit.armour}, {cost_of(unit.cards)} points"
