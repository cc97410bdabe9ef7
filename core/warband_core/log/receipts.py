"""Finding the receipts in a file that a player kept."""

import json
import re

from warband_core.decoding import text_of
from warband_core.errors import Malformed

_NOTE = re.compile(r"^[^\n]+\n[0-9]+\n[^\n]+\n\n— [^\n]+\n", re.MULTILINE)
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')


def receipts_in(data: bytes, name: str) -> list[str]:
    """Receipts one after another as text, or anywhere in saved JSON, however it was saved."""
    text = text_of(data)
    if text.lstrip().startswith(("{", "[", '"')):
        text = "\n".join(_unquoted(quoted) for quoted in _JSON_STRING.findall(text))
    tidy = "".join(f"{line.strip()}\n" for line in text.split("\n"))
    if receipts := _NOTE.findall(tidy):
        return list(dict.fromkeys(receipts))
    raise Malformed(
        "not-a-receipt",
        f"{name} holds no receipt. One has five lines: the log's origin, a size, a hash, a blank "
        "line, and a signature that starts with —.",
    )


def _unquoted(quoted: str) -> str:
    try:
        return str(json.loads(quoted)).encode(errors="replace").decode()
    except ValueError:
        return ""
