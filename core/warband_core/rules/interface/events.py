"""The events that core defines. Stages meet in them, and any plugin may react to them."""

from typing import Literal

from warband_core.rules.interface.messages import Event, Side, Value


class Result(Value):
    """How a game ended. A draw has no `winner`."""

    winner: Side | None
    reason: str
    score: dict[Side, int]


class Opened(Event, tag="opened"):
    """The first event of every game. React to it to do something before anybody acts."""


class RoundBegan(Event, tag="round-began"):
    """Deployment hands a round to combat."""

    number: int
    leader: Side


class RoundFought(Event, tag="round-fought"):
    """Combat hands a round back. Forces and markers go by the ids that deployment gave them."""

    number: int
    destroyed: tuple[str, ...] = ()
    """The forces that were lost whole."""
    losses: dict[str, int] = {}
    """How many members other forces lost; negative where some came back."""
    holders: dict[str, Side] = {}
    """Who holds each marker that is held."""
    points: dict[Side, int] = {}
    """Score that deployment cannot work out for itself."""
    last: bool = False
    """Whether combat found that the battle stops here."""


class Ended(Event, tag="ended"):
    result: Result


class Conceded(Event, tag="conceded"):
    """A seat gave up. If no plugin ends the game once a whole side has, core does."""

    seat: str


class RollWanted(Event, tag="roll-wanted"):
    """Asks each side to roll six-sided dice. Play waits until `Rolled` answers."""

    purpose: str
    """A few words that tell this roll from others, such as `Supremacy`."""
    dice: int = 1
    """How many each side rolls."""
    entered: bool = False
    """Whether the players roll physical dice and type them in."""
    instead: tuple[str, ...] = ()
    """The types of the actions that may still be taken meanwhile."""


class RollCancelled(Event, tag="roll-cancelled"):
    """Withdraws the roll that play is waiting for."""


class RollJoined(Event, tag="roll-joined"):
    """One side's part in a roll: its nonce, or the faces that it entered."""

    side: Side
    nonce: str = ""
    faces: tuple[int, ...] = ()


class RollProof(Value):
    """What lets anybody work a roll out again."""

    number: int
    share: str
    nonces: dict[Side, str]
    next_commitment: str


class Rolled(Event, tag="rolled"):
    purpose: str
    faces: dict[Side, tuple[int, ...]]
    source: Literal["host", "entered", "inherited"]
    proof: RollProof | None = None


STAGE_EVENTS: tuple[type[Event], ...] = (RoundBegan, RoundFought, Ended, RollWanted, RollCancelled)
"""The core events that a plugin may give."""
