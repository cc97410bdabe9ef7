"""What the routes of every kind of log take and give."""

from typing import Any

from msgspec import Struct, field

from warband_core.decoding import one_line

LONGEST_TEXT = 2000


class Body(Struct, forbid_unknown_fields=True):
    """A request's body. A misspelt field is an error, never ignored."""


class Receipted(Struct):
    seq: int
    receipt: str


class Created(Struct):
    id: str
    seq: int
    receipt: str
    tokens: dict[str, str]


class NewToken(Receipted):
    token: str


class ToldEntry(Struct, omit_defaults=True):
    """An entry as the caller may know it. What they may not see stands as `{"sealed": …}`."""

    seq: int
    at: str
    by: str
    action: Any
    events: list[Any]
    text: str
    undone: bool
    for_seat: str | None = field(default=None, name="for")
    reason: str | None = None
    narration: str | None = None
    inherited: bool = False
    receipt: str | None = None
    """In a stream: the log's current receipt."""


class LogPage(Struct):
    entries: list[ToldEntry]
    next: int | None
    """The `after` that gives the next page; null on the last one."""
    seq: int
    receipt: str


def free_text(text: str | None, name: str) -> str | None:
    """A blank reason or narration is none at all."""
    return one_line(text, f"`{name}`", LONGEST_TEXT) if text and text.strip() else None
