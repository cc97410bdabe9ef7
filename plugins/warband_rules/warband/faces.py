"""Cards and loadouts as players read them. All is derived, so any pack's cards read as well."""

from collections.abc import Sequence

from warband_core import Face, Gallery, Icon, View
from warband_rules.warband.cards import Card, Content, cards_in, deck_of
from warband_rules.warband.effect import WHOM
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.layout import within
from warband_rules.warband.loadout import cost_of

_WORN: dict[str, Icon] = {"body": "armour", "head": "helm", "ring": "ring", "bag": "potion"}


def card_face(game: View, card: Card, *, priced: bool = True) -> Face:
    """Its POWER and ARMOUR have a plus, since they are what it adds to its Unit."""
    adds = {"POWER": card.power, "ARMOUR": card.armour}
    price = [("Points", card.points)] if priced and card.points else []
    return Face(
        card.name,
        _icon(game, card),
        _what_it_does(game, card),
        (*((name, f"+{value}") for name, value in adds.items() if value), *price),
        card.type.upper() + " · one use" * card.one_use,
        flavour=card.text,
    )


def loadout_face(game: View, name: str, cards: Sequence[Card]) -> Face:
    power, armour = sum(card.power for card in cards), sum(card.armour for card in cards)
    return Face(
        name,
        loadout_icon(game, cards),
        numbers=(("POWER", power), ("ARMOUR", armour), ("Points", cost_of(cards))),
        parts=tuple(card_face(game, card, priced=False) for card in cards),
    )


def galleries_of(game: View) -> list[Gallery]:
    content = game.content(Content)
    loadouts = (
        loadout_face(game, each.name, cards_in(content, each)) for each in content.loadouts.values()
    )
    cards = (card_face(game, card) for card in deck_of(content))
    return [Gallery("Loadouts", tuple(loadouts)), Gallery("Cards", tuple(cards))]


def loadout_icon(game: View, cards: Sequence[Card]) -> Icon:
    """By what sets it apart: healing, heavy ARMOUR, or its costliest card with an effect."""
    if any(card.effect == "heal" and not card.one_use for card in cards):
        return "potion"
    if sum(card.armour - card.power for card in cards) >= 0:
        return "shield"
    playable = [card for card in cards if card.effect]
    return _icon(game, max(playable, key=lambda card: card.points)) if playable else "figure"


def _icon(game: View, card: Card) -> Icon:
    if card.effect is None:
        return _WORN.get(card.type, "shield" if card.armour > card.power else "card")
    if card.effect == "strike" and card.one_use:
        return "flame"
    if card.effect == "strike" and card.reach:
        return "arrow"
    if card.effect == "strike" and card.type == "two-handed":
        return "axe"
    effect = effects_of(game).get(card.effect)
    return effect.icon if effect else "star"


def _what_it_does(game: View, card: Card) -> str:
    if card.effect is None:
        return ""
    effect, where = effects_of(game).get(card.effect), within(game, card.reach)
    if effect and effect.text:
        return effect.text(card, where)
    size = f" {card.modifier:+}" if card.modifier else f" {card.amount}" if card.amount else ""
    whom = WHOM[effect.targets if effect else "any"]
    return f"{card.effect.replace('-', ' ').capitalize()}{size}, at {whom} {where}."
