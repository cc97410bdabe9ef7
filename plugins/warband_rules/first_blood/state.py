"""The table and the score, as `state["first-blood"]` serves them."""

from typing import Literal

from warband_core import Side, Value
from warband_rules.first_blood.content import Profile
from warband_rules.first_blood.shapes import Point, Shape

Phase = Literal[
    "muster", "terrain", "roll-off", "zone", "tactics", "placing", "revealing", "opening",
    "scored", "supremacy", "battle",
]  # fmt: skip
ZoneName = Literal["A", "B"]
ZONES: tuple[ZoneName, ZoneName] = ("A", "B")


def told_apart(names: list[str]) -> list[str]:
    """Each with a number where several are the same."""
    return [
        f"{name} {names[:index].count(name) + 1}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


class Listed(Profile):
    """A profile in a player's list."""

    id: str | None = None
    """Its id in the game's packs; None for one that the player spelt out."""


class Card(Value, gc=False):
    """A Command Card. Its `x` and `y` are None if it never lay on a tracked table."""

    id: str
    side: Side
    x: float | None = None
    y: float | None = None
    angle: int = 0
    profile: int | None = None
    """Its position in its owner's list, if this viewer knows it."""
    face_down: bool = False
    warriors: tuple[Point, ...] = ()
    """Where they were set down."""
    remaining: int = 0
    """How many Warriors it has left, once it is no longer face down."""
    destroyed: bool = False

    @property
    def alive(self) -> bool:
        return self.face_down or self.remaining > 0


class State(Value, gc=False):
    phase: Phase = "muster"
    mustered: tuple[Side, ...] = ()
    lists: dict[Side, tuple[Listed, ...]] = {}
    terrain: tuple[Shape, ...] = ()
    proposed_by: Side | None = None
    """Who proposed `terrain`, until it is agreed."""
    first_player: Side | None = None
    zones: dict[Side, ZoneName] = {}
    tactics: dict[Side, str] = {}
    cards: dict[str, Card] = {}
    reduced_gap: float | None = None
    """F10: what the next card must keep from the enemy's, where the usual gap cannot be had."""
    vp: dict[Side, int] = {}
    holders: dict[str, Side] = {}
    """Who held each marker when they last scored."""
    chooser: Side | None = None
    """F15: who says who has Supremacy, after a tie."""
    supremacy_wishes: dict[Side, Side] = {}
    """F15: whom each side would give Supremacy without rolling."""
    called_off: bool = False
    """Whether combat reported that the battle stops."""

    def cards_of(self, side: Side) -> list[Card]:
        return [card for card in self.cards.values() if card.side == side]

    def profile_of(self, card: Card) -> Listed | None:
        return None if card.profile is None else self.lists[card.side][card.profile]

    def title_of(self, card_id: str) -> str:
        """Its profile's name and its id. Plugins' events may hold this, so it never changes."""
        profile = self.profile_of(self.cards[card_id])
        return f"{profile.name if profile else 'card'} {card_id}"

    def name_of(self, card_id: str) -> str:
        """What players call it. Whoever does not know its profile is told when it was placed."""
        card = self.cards[card_id]
        if card.profile is not None:
            return listed_as(self, card.side, card.profile)
        return f"{'face-down card' if card.face_down else 'card'} {number_of(card)}"


def number_of(card: Card) -> int:
    """Which of its owner's cards it is, in the order placed."""
    return int(card.id.partition("-")[2])


def listed_as(state: State, side: Side, index: int) -> str:
    """A profile's name, with a number where its list has several of that name."""
    return told_apart([profile.name for profile in state.lists[side]])[index]
