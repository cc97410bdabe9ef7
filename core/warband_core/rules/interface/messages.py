"""What players ask for, and the facts that follow."""

from collections.abc import Sequence
from typing import Annotated, Literal, dataclass_transform

from msgspec import Meta, Struct, field

from warband_core.errors import Malformed

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")

# Braces would be read as a player's name. The look-ahead is a `$` that admits no newline.
_PLAIN = r"[^\x00-\x1f\x7f-\x9f\u2028-\u202e\ufffe\uffff{}]*(?![\s\S])"

Name = Annotated[str, Meta(max_length=80, pattern=rf"^(?=.*\S){_PLAIN}")]
"""An id or a name in an action or a pack: one short line that is safe to put in a sentence."""
Text = Annotated[str, Meta(max_length=1000, pattern=f"^{_PLAIN}")]
"""The same for a longer line, which may be empty."""


def side_of(seat: str) -> Side:
    """The side of a seat such as `b2`."""
    if (side := seat[:1]) == "a":
        return "a"
    if side == "b":
        return "b"
    raise _no_side(seat)


def other_side(side: Side) -> Side:
    if side == "a":
        return "b"
    if side in ("b", None):  # Plugins pass a draw's `winner`, and `leader` before any round.
        return "a"
    raise _no_side(side)


def _no_side(given: str) -> Malformed:
    detail = f"{given!r:.80} names no side. A game has two, `a` and `b`, with seats such as `b1`."
    return Malformed("malformed", detail)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, strictly decoded data: the base of options, content and state."""


# What a game keeps by the thousand holds no cycles, so it says `gc=False`: a collection stops all.
class Action(Value, tag_field="type", omit_defaults=True, gc=False):
    """What a seat asks for. Give each a tag: `class Move(Action, tag="myplugin.move")`."""


class Event(Value, tag_field="type", gc=False):
    """A fact that carries its outcome. Give each a tag that starts with the plugin's name."""


class Secret(Value):
    """An event that, until the game has a result, only one side sees, or one seat, or nobody."""

    side: str
    """Who sees it: a side such as `a`, a seat such as `a2`, or `nobody`."""
    event: Event


Events = Sequence[Event | Secret]

NOBODY = "nobody"


def is_private(event: object) -> bool:
    """Whether it is a secret that not even a whole side sees."""
    return isinstance(event, Secret) and event.side not in SIDES


def action_sealed_to(seat: str, events: Events) -> str:
    """Who sees an action that caused secrets. It could give away the most private of them."""
    return seat if any(map(is_private, events)) else side_of(seat)


def unwrapped(events: Events) -> list[Event]:
    """The events as somebody who knows every secret sees them."""
    return [event.event if isinstance(event, Secret) else event for event in events]


def tag_of(kind: type[Struct]) -> str:
    """The `type` under which an action or event is written."""
    return str(kind.__struct_config__.tag)
