"""Making anybody's text harmless, and making it fit."""

import re
from collections.abc import Callable
from unicodedata import category, east_asian_width

CharacterWidth = Callable[[str], float]
"""The width of one character."""

# Controls, what XML forbids, and the marks that would reorder the text around them.
_HARMFUL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\r]")


def plain(text: str) -> str:
    """One line that neither a terminal nor an XML parser will act on or refuse."""
    return " ".join(_HARMFUL.sub("", _BREAKS.sub(" ", text)).split())


def columns(character: str) -> int:
    """How many columns of a terminal a character takes."""
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def length(text: str) -> int:
    return sum(map(columns, text))


def pad(text: str, room: int) -> str:
    return text + " " * (room - length(text))


def clip(text: str, room: float, measure: CharacterWidth = columns) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    text = plain(text)
    if _fitting(text, room, measure) == len(text):
        return text
    return text[: _fitting(text, room - measure("…"), measure)].rstrip() + "…"


def wrap(text: str, room: float, most: int, measure: CharacterWidth = columns) -> list[str]:
    """At most `most` lines, broken between words where that is possible."""
    text = plain(text)
    lines: list[str] = []
    while len(lines) < most - 1 and (end := _fitting(text, room, measure)) < len(text):
        space = text.rfind(" ", 0, end + 1)
        end = space if space > 0 else max(end, 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, clip(text, room, measure)] if text else lines


def _fitting(text: str, room: float, measure: CharacterWidth) -> int:
    for count, character in enumerate(text):
        room -= measure(character)
        if room < 0:
            return count
    return len(text)
