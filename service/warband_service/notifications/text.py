"""Messages as plain text, in which a name cannot ping, link or format anything."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_BODY = 1700
"""With its title, a message fits Discord's 2,000 characters."""

# Chat services read markup in plain text too, and no escape works in all of them.
_LOOK_ALIKES = str.maketrans(
    dict(zip("*_~`|[]<>#/\\", "∗＿∼'¦()‹›♯∕∖", strict=True)) | dict.fromkeys("@＠﹫", "(at)")
)
_MAKES_A_LINK = re.compile(r"[.:。．｡](?=[^\s\d])|[.。．｡](?=\d+[.。．｡]\d)")
_JOINERS = "\u200c\u200d"
"""Unlike other invisible characters, these are part of how Persian and emoji are written."""


class Message(NamedTuple):
    title: str
    body: str


def inert(name: str) -> str:
    """It still reads the same: `@all` becomes `(at)all`, and `a.example` becomes `a. example`."""
    visible = "".join(c for c in name if c in _JOINERS or unicodedata.category(c) != "Cf")
    return _MAKES_A_LINK.sub(r"\g<0> ", visible.translate(_LOOK_ALIKES))


def fitted(lines: Sequence[str], link: str, has_more: bool) -> str:
    """As many lines as fit, and always the link."""
    more = "There is more on the event's page:"
    room, kept = LONGEST_BODY - len(more) - len(link) - 1, []
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return "\n".join([*kept, *[more] * (has_more or len(kept) < len(lines)), link])
