"""Pieces of sentences that games and tournaments share."""

import re
from collections.abc import Callable, Mapping

Namer = Callable[[str], str | None]

NAME = re.compile(r"\{([a-z]+[0-9]*)\}")


def put_names(text: str, name_of: Namer) -> str:
    """Put names in place of `{a1}` and its like, in one pass, so that a name stays a name."""
    return NAME.sub(lambda found: name_of(found[1]) or found[0], text)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def how_many(count: float, thing: str) -> str:
    return f"{count:.12g} {thing}{'s' * (count != 1)}"


def value_in_words(value: object, names: Mapping[str, str] = {}) -> str:
    """Any JSON. `names` stand in for the ids that they are kept by."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {value_in_words(each, names)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(value_in_words(each, names) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else names.get(str(value), str(value))


def key_in_words(key: str) -> str:
    """`base_mm` as `Base mm`."""
    return key.replace("_", " ").replace("-", " ").capitalize()
