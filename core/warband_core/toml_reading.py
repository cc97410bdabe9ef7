"""Reading TOML from strangers."""

import re
import tomllib
from typing import Any

MOST_KEY_PARTS = 32
_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_PART}\.){{{MOST_KEY_PARTS}}}", re.MULTILINE)


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML. Raises ValueError, or RecursionError if it is nested too deeply."""
    # tomllib's time and memory grow with the square of a dotted key's length.
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise RecursionError(f"A key has too many parts (at line {line}, column 1)")
    return tomllib.loads(text)
