"""People's words in an action, which can be erased. The rules get a placeholder for each."""

import re
from typing import Annotated

from msgspec import Meta

MARK = "x-words"
"""What a JSON Schema calls such a field: a `line`, or `prose` with line breaks."""

OwnName = Annotated[str, Meta(extra_json_schema={MARK: "line", "maxLength": 60})]
"""A name that a player makes up. Core seals it beside the action, and rules see a placeholder."""
OwnText = Annotated[str, Meta(extra_json_schema={MARK: "prose", "maxLength": 500})]
"""The same for a few lines of text."""

KEY_BYTES = 12
PLACEHOLDER = re.compile(r"\{(w[0-9a-f]{24})(?:\|((?:[^{}]|\{[a-z]+[0-9]*\})*))?\}")
"""`{key}`, or `{key|what stands there once it is erased}`."""


def if_erased(words: str | None, ordinary: str) -> str:
    """A placeholder that reads as `ordinary` once it is erased. With no words, just `ordinary`."""
    found = PLACEHOLDER.fullmatch(words or "")
    return f"{{{found[1]}|{ordinary}}}" if found else ordinary


def as_erased(text: str) -> str:
    """A text as it would read with all people's words erased, for rules to compare or count."""
    return PLACEHOLDER.sub(lambda found: found[2] or "", text) if "{" in text else text
