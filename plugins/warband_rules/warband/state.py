"""Units and the battle, as `state.warband` serves them."""

from typing import Literal

from msgspec import UNSET, UnsetType

from warband_core import Side, Value, as_id
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.cards import Card

Aim = Literal["power", "armour"]
UNNAMED = "Unit"


class Bonus(Value):
    """What is added to a Unit's starting totals. Any part may be negative."""

    power: int = 0
    armour: int = 0
    fury: int = 0


class Unit(Value, gc=False):
    id: str
    seat: str
    side: Side
    name: str
    """Its loadout's, or a placeholder for the one that its player gave it: see `as_erased`."""
    cards: tuple[Card, ...]
    power: int
    """0 exactly when the Unit has fallen, so `if unit.power` asks whether it still stands."""
    armour: int
    max_power: int
    max_armour: int
    fury: int = 0
    zone: Zone | None = None
    """None until it is placed. A fallen Unit keeps the zone and lane in which it fell."""
    lane: Lane | None = None

    turn: int = 0
    """Its turn in this round, from 1 (Aggressor FAST) to 4 (Defender SLOW)."""
    actions: int = 0
    """How many it has left in this round."""
    played: tuple[str, ...] = ()
    """The cards that it has spent for this round, once for each copy."""
    struck_plain: bool = False
    """Whether it has made its plain strike in this round."""
    used_up: tuple[str, ...] = ()
    """The cards that it has spent for good, once for each copy."""

    felled_by: str | None = None
    """The Unit that took its last POWER."""
    fate: Literal["incapacitated", "removed"] | None = None

    @property
    def title(self) -> str:
        """Its name and id. Plugins' events may hold this, so it never changes.

        For what players call it, see `title_of`.
        """
        return f"{self.name} {self.id}"

    def card(self, reference: str) -> Card | None:
        """The card that it holds with this id or name, in any case."""
        wanted = as_id(reference)
        for card in self.cards:
            if card.id == wanted:
                return card
        return next((card for card in self.cards if as_id(card.name) == wanted), None)


class Consequence(Value):
    """W26: a change that waits for the other side's consent. Units go by id."""

    seat: str
    """Who proposes it."""
    lose: dict[str, int] = {}
    gain: dict[str, int] = {}
    move: dict[str, Zone] = {}
    arrive: Unit | None = None


class State(Value, gc=False):
    round: int = 0
    units: dict[str, Unit] = {}
    turns_set: bool = False
    """Whether the Units have been given their turns and actions for this round."""
    acting: str | None = None
    """The Unit that has begun to act and has not finished."""
    lost: tuple[str, ...] = ()
    """The Units that have fallen since a round was last handed back to deployment."""
    last_damage: int = 0
    """The latest round in which a strike removed POWER or ARMOUR."""
    proposal: Consequence | UnsetType = UNSET
    """The one that is open. These two are left out while there is none."""
    proposers: tuple[str, ...] | UnsetType = UNSET
    """A seat for each proposal of this round that has not been agreed."""


def sides_standing(state: State) -> set[Side]:
    return {unit.side for unit in state.units.values() if unit.power}
