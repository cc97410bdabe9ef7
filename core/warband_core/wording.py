"""Pieces of sentences that games and tournaments share."""

import re
from collections.abc import Callable

Namer = Callable[[str], str | None]

NAME = re.compile(r"\{([a-z]+[0-9]*)\}")


def put_names(text: str, name_of: Namer) -> str:
    """Put names in place of `{a1}` and its like, in one pass, so that a name stays a name."""
    return NAME.sub(lambda found: name_of(found[1]) or found[0], text)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def how_many(count: float, thing: str) -> str:
    return f"{count:.12g} {thing}{'s' * (count != 1)}"
