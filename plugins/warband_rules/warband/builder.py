"""The form in which a player builds a loadout."""

import functools
from typing import Any

import msgspec

from warband_core import Pick, Picks, View
from warband_rules.warband.cards import Card, Content, PrintedCard, deck_of
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.faces import card_face
from warband_rules.warband.loadout import points_for, slots_for
from warband_rules.warband.options import Options

_FIRST = ("name", "text", "effect", "reach", "modifier", "amount", "power", "armour", "type")
_STARTS = (
    {"type": "RELIC", "power": 2, "armour": 0, "effect": "strike"},
    *({"type": kind, "power": 1, "armour": 0} for kind in ("TALENT", "COMPANION", "KEEPSAKE")),
)
"""What the form starts from. Each type has a slot of its own, so that no card need make room."""
_WORDS = {
    "text": ("Text", "What is it, and where did it come from?"),
    "reach": ("Reach", "In zones. At 0, only your own."),
    "modifier": ("Extra strength", "A strike's strength is your Unit's POWER plus this."),
    "amount": ("Amount", "How much it heals or mends."),
    "power": ("Adds POWER", "To your Unit's life, and so to all its strikes."),
    "armour": ("Adds ARMOUR", "To your Unit's ARMOUR."),
    "points": ("Points", "It is free, unless your table agrees on a price."),
}
_UNUSED_BY = {
    "reach": (None,),
    "modifier": (None, "heal", "mend", "push", "pull"),
    "amount": (None, "strike", "push", "pull"),
}
"""The effects for which a field is left out. Another plugin's effect may use any."""


def loadout_builder(game: View, seat: str) -> Picks:
    deck = deck_of(game.content(Content))
    slots = {card.type.upper(): slots_for(game, card.type, (card,)) for card in deck}
    own = _card_schema((*slots,), (*effects_of(game),)) if game.options(Options).own_cards else None
    return Picks(
        ("cards",),
        "Cards",
        tuple(_pick(game, card) for card in deck),
        (("Points", points_for(game, seat)), ("POWER", None), ("ARMOUR", None), *slots.items()),
        own,
        own_label="Invent a card",
        own_amounts={"Points": "points", "POWER": "power", "ARMOUR": "armour"},
        own_group="type",
    )


def _pick(game: View, card: Card) -> Pick:
    slot, face = card.type.upper(), card_face(game, card)
    amounts = {"Points": card.points, "POWER": card.power, "ARMOUR": card.armour, slot: 1}
    return Pick(card.id, card.name, face.text, slot, amounts, face)


@functools.lru_cache(maxsize=16)
def _card_schema(types: tuple[str, ...], effects: tuple[str, ...]) -> dict[str, Any]:
    schema: dict[str, Any] = msgspec.json.schema(PrintedCard)["$defs"]["PrintedCard"]
    schema.pop("description", None)
    fields = schema["properties"]
    fields["type"]["examples"] = types
    fields["effect"] = {"enum": [None, *effects], "default": None}
    for name, (title, hint) in _WORDS.items():
        fields[name] |= {"title": title, "description": hint}
    for name, unused_by in _UNUSED_BY.items():
        fields[name]["x-unless"] = ["effect", unused_by]
    fields["one_use"]["x-folded"] = True
    schema["properties"] = {name: fields[name] for name in _FIRST} | fields
    schema["examples"] = list(_STARTS)
    return schema
