"""What happens in First Blood. Other plugins may give `Scored`, `WarriorsLost` and the moves."""

from warband_core import Event, Side
from warband_rules.first_blood.shapes import Point, Shape
from warband_rules.first_blood.state import Listed, Phase, ZoneName


class PhaseBegan(Event, tag="first-blood.phase-began"):
    phase: Phase


class Mustered(Event, tag="first-blood.mustered"):
    side: Side


class ListKnown(Event, tag="first-blood.list-known"):
    """Secret to its side at first, and given again in public once both have mustered."""

    side: Side
    profiles: tuple[Listed, ...]


class TerrainProposed(Event, tag="first-blood.terrain-proposed"):
    side: Side
    pieces: tuple[Shape, ...]


class TerrainSet(Event, tag="first-blood.terrain-set"):
    pieces: tuple[Shape, ...]


class FirstPlayerFound(Event, tag="first-blood.first-player-found"):
    side: Side


class ZoneTaken(Event, tag="first-blood.zone-taken"):
    side: Side
    zone: ZoneName


class TacticChosen(Event, tag="first-blood.tactic-chosen"):
    side: Side
    tactic: str


class GapReduced(Event, tag="first-blood.gap-reduced"):
    """F10: for the next card only."""

    side: Side
    gap: float


class CardPlaced(Event, tag="first-blood.card-placed"):
    card: str
    side: Side
    x: float
    y: float
    angle: int


class CardKnown(Event, tag="first-blood.card-known"):
    """Always secret to the card's owner."""

    card: str
    profile: int


class SetAside(Event, tag="first-blood.set-aside"):
    """F10. It names no profile, which would hint at what lies face down."""

    card: str
    side: Side


class Revealed(Event, tag="first-blood.revealed"):
    card: str
    profile: int
    warriors: tuple[Point, ...]
    surrounded: bool


class Deployed(Event, tag="first-blood.deployed"):
    """R0: a card's Warriors stand on the players' own table."""

    card: str
    side: Side
    profile: int


class WarriorsLost(Event, tag="first-blood.warriors-lost"):
    """For losses that should count before the round is fought. Negative brings some back."""

    card: str
    count: int


class CardMoved(Event, tag="first-blood.card-moved"):
    """A face-down card is put elsewhere, and keeps its secret. Nothing checks the place."""

    card: str
    x: float
    y: float
    angle: int
    cause: str = ""


class WarriorsMoved(Event, tag="first-blood.warriors-moved"):
    """A revealed card's Warriors stand elsewhere. Nothing checks the places."""

    card: str
    warriors: tuple[Point, ...]
    cause: str = ""


class Destroyed(Event, tag="first-blood.destroyed"):
    """F16: it follows by itself once a card has no Warriors left."""

    card: str


class MarkersHeld(Event, tag="first-blood.markers-held"):
    holders: dict[str, Side]


class Scored(Event, tag="first-blood.scored"):
    side: Side
    vp: int
    cause: str
    """It finishes the sentence "… scores 2 VP for …"."""


class SupremacyTied(Event, tag="first-blood.supremacy-tied"):
    chooser: Side


class SupremacyWished(Event, tag="first-blood.supremacy-wished"):
    by: Side
    side: Side


EVENTS: tuple[type[Event], ...] = (
    PhaseBegan, Mustered, ListKnown, TerrainProposed, TerrainSet, FirstPlayerFound, ZoneTaken,
    TacticChosen, GapReduced, CardPlaced, CardKnown, SetAside, Revealed, Deployed, WarriorsLost,
    Destroyed, MarkersHeld, Scored, SupremacyTied, SupremacyWished, CardMoved, WarriorsMoved,
)  # fmt: skip
