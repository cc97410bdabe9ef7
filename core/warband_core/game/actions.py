"""The actions that core referees itself, and the events that only touch the record."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from warband_core.game.clock.terms import Seconds
from warband_core.rules.interface.events import LARGEST_DIE, Result
from warband_core.rules.interface.messages import Action, Event, Side

DieFace = Annotated[int, Meta(ge=1, le=LARGEST_DIE)]
LONGEST_NONCE = 128
Nonce = Annotated[str, Meta(max_length=LONGEST_NONCE)]
RequestKind = Literal["undo", "ending"]
Authority = Literal["alone", "consent", "free", "judge"]
ClockChange = Literal["start", "pause", "extend"]
Crossing = Literal["roll", "reveal", "result"]


class Request(Struct, frozen=True, gc=False):
    """An action, with who takes it and what they say about it."""

    by: str
    action: Action
    for_seat: str | None = None
    reason: str | None = None
    narration: str | None = None
    nonce: str = ""
    """The part of whoever acts in any throw or draw that follows. Otherwise it is not kept."""
    words: Mapping[str, str] | None = None
    """What the action's placeholders stand for; None while it still holds the words themselves."""


class Concede(Action, tag="concede"):
    pass


class Roll(Action, tag="roll"):
    nonce: Nonce = ""
    """Random text of the player's own making, so that the host cannot steer the roll."""
    die: DieFace | tuple[DieFace, ...] | None = None
    """With entered dice: the face that came up, or a list where several are rolled."""


class Undo(Action, tag="undo"):
    to: int


class Redo(Action, tag="redo"):
    pass


class Accept(Action, tag="accept"):
    kind: RequestKind
    request: int


class Decline(Action, tag="decline"):
    kind: RequestKind
    request: int


class Ruling(Action, tag="ruling"):
    result: Result | None = None


class Claim(Action, tag="claim"):
    """Claims the win, since the other side's time is out."""


class SetClock(Action, tag="set-clock"):
    do: ClockChange
    side: Side | None = None
    """Whose time is extended; by default, both sides'."""
    seconds: Seconds | None = None


class Tell(Action, tag="tell"):
    """A passage of the story. Its words are the entry's narration."""

    about: int | None = None
    """The entry that it answers."""


class ReplaceToken(Action, tag="replace-token"):
    holder: str


class Erase(Action, tag="erase"):
    sealed: tuple[str, ...]


class Restore(Action, tag="restore"):
    """The store was put back from a backup, so entries made since then are lost."""

    backup: Annotated[str, Meta(max_length=40)]
    """When the backup was made."""
    commitment: Annotated[str, Meta(min_length=64, max_length=64)]
    """To a fresh dice share: a lost entry may have shown the old one."""


class RecordEvent(Event):
    """The only event of an entry that is not play. No plugin sees one, and no undo removes it."""


class WentBack(RecordEvent, tag="went-back"):
    """The game's state is now what it was just after entry `to`."""

    to: int
    authority: Authority
    crossed: tuple[Crossing, ...]
    redo: bool


class UndoRequested(RecordEvent, tag="undo-requested"):
    seat: str
    to: int
    redo: bool


class EndingProposed(RecordEvent, tag="ending-proposed"):
    seat: str
    result: Result


class Declined(RecordEvent, tag="declined"):
    request: int


class Noted(RecordEvent, tag="noted"):
    """A judge's ruling that leaves the game as it is."""


class ClockSet(RecordEvent, tag="clock-set"):
    do: ClockChange
    side: Side | None = None
    seconds: Seconds | None = None


class Told(RecordEvent, tag="told"):
    about: int | None = None


class TokenReplaced(RecordEvent, tag="token-replaced"):
    holder: str


class Erased(RecordEvent, tag="erased"):
    sealed: tuple[str, ...]


class Restored(RecordEvent, tag="restored"):
    backup: str
    commitment: str


SEAT_ACTIONS: tuple[type[Action], ...] = (Concede, Roll)
"""Core's share of play."""
RECORD_ACTIONS: tuple[type[Action], ...] = (
    Undo, Redo, Accept, Decline, Ruling, ReplaceToken, Erase, Restore, Claim, SetClock, Tell,
)  # fmt: skip
RECORD_EVENTS: tuple[type[Event], ...] = (
    WentBack, UndoRequested, EndingProposed, Declined, Noted, TokenReplaced, Erased, Restored,
    ClockSet, Told,
)  # fmt: skip
