"""Anything that a player reads as a card: a weapon, a profile, a Tactic, a whole list."""

from typing import Literal

from warband_core.rules.interface.messages import Value

Icon = Literal[
    "card", "sword", "axe", "arrow", "shield", "armour", "helm", "ring", "potion", "heart",
    "hammer", "flame", "push", "pull", "move", "bolt", "hourglass", "flag", "eye", "die", "coin",
    "figure", "people", "scroll", "tree", "star", "skull",
]  # fmt: skip
"""The pictures that pages can draw."""


class Face(Value, omit_defaults=True):
    """The face of a card. Pages draw it wherever it is chosen or read."""

    title: str
    icon: Icon = "card"
    text: str = ""
    """A sentence on what it does."""
    numbers: tuple[tuple[str, int | str], ...] = ()
    """Each a name and its value."""
    kind: str = ""
    """A few words under the title, such as its type."""
    parts: tuple["Face", ...] = ()
    """What is in it, such as the cards of a loadout."""
    spent: str = ""
    """If it is out of use, a few words such as `Used up`. It is then dimmed."""
    flavour: str = ""
    """What its maker wrote on it, with line breaks. It is set apart from what it does."""
