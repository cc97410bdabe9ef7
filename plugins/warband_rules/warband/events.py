"""What happens in a game of Warband. Any plugin may react to these, and give them.

A `cause` is a few words for the story, such as `Rising Water`.
"""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core import Event
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.state import Aim, Consequence, Unit

_Amount = Annotated[int, Meta(ge=0)]


class Fielded(Event, tag="warband.fielded"):
    """A Unit from `build_unit` joins the game. It acts from the next time that turns are set."""

    unit: Unit


class Placed(Event, tag="warband.placed"):
    """A Unit is set on the board. It costs no action."""

    unit: str
    zone: Zone
    lane: Lane


class TurnsSet(Event, tag="warband.turns-set"):
    """For each of a round's four turns, the Units that act in it and their numbers of actions."""

    turns: tuple[dict[str, int], ...]


class Moved(Event, tag="warband.moved", omit_defaults=True):
    """A Unit spends an action on reaching a new zone or a new lane."""

    unit: str
    zone: Zone | None = None
    lane: Lane | None = None


class Played(Event, tag="warband.played", omit_defaults=True):
    """A Unit spends an action, a card and perhaps FURY. The events of the card's effect follow."""

    unit: str
    card: str
    target: str | None = None
    fury: int = 0
    plain: bool = False
    used_up: bool = False
    stays_ready: bool = False
    """W24: unless it is used up, the card can be played again in this round."""


class Passed(Event, tag="warband.passed"):
    """A Unit gives up the actions that it has left in this round."""

    unit: str


class Struck(Event, tag="warband.struck"):
    """A strike takes `damage` from the total that it was aimed at. Only these count for W22."""

    attacker: str
    target: str
    aim: Aim
    strength: int
    damage: int


class PowerLost(Event, tag="warband.power-lost", omit_defaults=True):
    """POWER falls, to no less than 0. If that fells an enemy of the Unit `by`, it earns FURY."""

    unit: str
    amount: int
    cause: str = ""
    by: str | None = None


class ArmourLost(Event, tag="warband.armour-lost", omit_defaults=True):
    """ARMOUR falls, to no less than 0."""

    unit: str
    amount: int
    cause: str = ""


class Healed(Event, tag="warband.healed", omit_defaults=True):
    """POWER rises, to no more than its maximum. It does nothing for a Unit that has a `fate`."""

    unit: str
    amount: int
    cause: str = ""


class Mended(Event, tag="warband.mended", omit_defaults=True):
    """ARMOUR rises, to no more than its maximum."""

    unit: str
    amount: int
    cause: str = ""


class Bolstered(Event, tag="warband.bolstered", omit_defaults=True):
    """ARMOUR and its maximum both rise, as if the Unit had started with more."""

    unit: str
    amount: int
    cause: str = ""


class Empowered(Event, tag="warband.empowered", omit_defaults=True):
    """POWER and its maximum both rise. It does nothing for a Unit that has a `fate`."""

    unit: str
    amount: _Amount
    cause: str = ""


class FuryGained(Event, tag="warband.fury-gained", omit_defaults=True):
    """FURY rises. Whoever gives this keeps it within `fury_cap`."""

    unit: str
    amount: int
    cause: str = ""


class FuryLost(Event, tag="warband.fury-lost", omit_defaults=True):
    """FURY falls, to no less than 0."""

    unit: str
    amount: _Amount
    cause: str = ""


class ActionsGained(Event, tag="warband.actions-gained", omit_defaults=True):
    """A standing Unit has more actions in this round. If its turn is past, it acts next.

    Give it after `TurnsSet`, which hands out the round's actions afresh.
    """

    unit: str
    amount: _Amount
    cause: str = ""


class ActionsLost(Event, tag="warband.actions-lost", omit_defaults=True):
    """A Unit has fewer actions left in this round, to no less than 0."""

    unit: str
    amount: _Amount
    cause: str = ""


class CardSpent(Event, tag="warband.card-spent", omit_defaults=True):
    """One copy of a card cannot be played in this round. It costs no action."""

    unit: str
    card: str
    cause: str = ""
    used_up: bool = False
    """Whether it is gone for the rest of the game."""


class CardRestored(Event, tag="warband.card-restored", omit_defaults=True):
    """One copy of a card that was used up, or else played in this round, can be played again."""

    unit: str
    card: str
    cause: str = ""


class LaneChanged(Event, tag="warband.lane-changed", omit_defaults=True):
    """A Unit is forced into a lane, which counts from the next round. It costs no action."""

    unit: str
    lane: Lane
    cause: str = ""


class Shifted(Event, tag="warband.shifted", omit_defaults=True):
    """A Unit is forced into a zone. It costs no action."""

    unit: str
    zone: Zone
    cause: str = ""


class Incapacitated(Event, tag="warband.incapacitated"):
    """W10: it follows by itself once a Unit is at 0 POWER, whatever brought it there.

    House rules react first, so one may still heal it.
    """

    unit: str


class Removed(Event, tag="warband.removed"):
    """W23: a Unit leaves with its player."""

    unit: str


class Proposed(Event, tag="warband.proposed"):
    """W26: a consequence is put to the other side. Play does not wait for the answer."""

    consequence: Consequence


class ProposalClosed(Event, tag="warband.proposal-closed"):
    """If it is `agreed`, the events of its consequence follow."""

    fate: Literal["agreed", "declined", "withdrawn", "lapsed"]
    seat: str
    """Who answered or withdrew it; whose it was, if it lapsed."""


EVENTS: tuple[type[Event], ...] = (
    Fielded, Placed, TurnsSet, Moved, Played, Passed, Struck, PowerLost, ArmourLost, Healed, Mended,
    Bolstered, FuryGained, Shifted, Incapacitated, Removed, Empowered, FuryLost, ActionsGained,
    ActionsLost, CardSpent, CardRestored, LaneChanged, Proposed, ProposalClosed,
)  # fmt: skip
