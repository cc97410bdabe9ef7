"""The events that core defines. Stages meet in them, and any plugin may react to them."""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core.rules.interface.messages import Event, Name, Side, Value

EVERYBODY = "everybody"
LARGEST_DIE = 1_000_000
_MOST_AT_ONCE = 1000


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


class ThrowWanted(Event, tag="throw-wanted"):
    """Has one side throw dice. `Thrown` answers in the same entry, so nobody has to tap."""

    purpose: Name
    """A few words that tell this throw from others, such as `the attack`."""
    side: Side
    size: Annotated[int, Meta(ge=1, le=LARGEST_DIE)] = 6
    """How many faces each die has."""
    dice: Annotated[int, Meta(ge=1, le=_MOST_AT_ONCE)] = 1
    entered: bool = False
    """Whether play waits for that side to throw physical dice and type them in."""


class Thrown(Event, tag="thrown"):
    """The faces that came up for a `ThrowWanted`."""

    purpose: str
    side: Side
    faces: tuple[int, ...]
    entered: bool = False


class Shuffled(Event, tag="shuffled"):
    """Shuffles cards into a deck, which is new or holds others. Everybody sees which go in."""

    deck: Name
    """A few words that tell this deck from others, such as `the deck`."""
    cards: tuple[Name, ...]
    """Their names, each as often as there are copies. Their order means nothing."""


class DrawWanted(Event, tag="draw-wanted"):
    """Draws cards from a deck. `Dealt` and `Drawn` answer in the same entry."""

    deck: Name
    to: str
    """Who sees the cards: a seat such as `a2`, a side, `everybody` or `nobody`."""
    count: Annotated[int, Meta(ge=1, le=_MOST_AT_ONCE)] = 1


class Dealt(Event, tag="dealt"):
    """What everybody sees of a draw."""

    deck: str
    to: str
    count: int
    """Fewer than were wanted, or none, if the deck ran out."""


class Drawn(Event, tag="drawn"):
    """The cards of a draw. Until there is a result, only `to` sees it."""

    deck: str
    to: str
    cards: tuple[str, ...]


class ChanceTaken(Event, tag="chance-taken"):
    """With the share that follows it, what lets anybody work out an entry's throws and draws."""

    number: int
    nonces: dict[Side, str]
    next_commitment: str


class ShareSpent(Event, tag="share-spent"):
    """The host's share in an entry's chance. If cards were drawn, it is secret from everybody."""

    share: str


Wanted = RollWanted | ThrowWanted | DrawWanted

STAGE_EVENTS: tuple[type[Event], ...] = (
    RoundBegan, RoundFought, Ended, RollWanted, RollCancelled, ThrowWanted, Shuffled, DrawWanted,
)  # fmt: skip
"""The core events that a plugin may give."""
