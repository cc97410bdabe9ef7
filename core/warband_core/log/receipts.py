"""Finding the receipts in a file that a player kept."""

import re

from warband_core.decoding import text_of
from warband_core.errors import Malformed

_ROOT = r"[A-Za-z0-9+/]{43}="
_SIGNATURE = r"[A-Za-z0-9+/]{91}="
# Shells and mail respace a receipt and garble its dash. Neither is signed, so both are put back.
_RECEIPT = re.compile(rf"(?<!\S)(\S++) ([0-9]++) ({_ROOT}) (?:\S{{1,8}} )?(\S++) ({_SIGNATURE})")
_REMAINS = re.compile(rf"(?<!\S)(?:{_ROOT}|{_SIGNATURE})")
_JSON_RECEIPT = re.compile(r'(?<!\\)"receipt"\s*:\s*"((?:[^"\\]|\\.)*+)')
_JSON_ESCAPE = re.compile(r"\\(?:u([0-9a-cA-Ce-fE-F][0-9a-fA-F]{3})|(/)|[nrt\"])")


def receipts_in(data: bytes, name: str) -> list[str]:
    """Receipts one after another as text, or anywhere in saved JSON, however it was saved."""
    text = text_of(data)
    if labelled := _JSON_RECEIPT.findall(text):
        # The rest of an answer may quote another log's checkpoint, or a player's words.
        text = "\n".join([*labelled, *_lines_outside_json(text)])
    text = _JSON_ESCAPE.sub(lambda it: chr(int(it[1], 16)) if it[1] else it[2] or " ", text)
    text = re.sub(rf"(?<= )({_SIGNATURE})", r"\1 ", text)  # Files joined without a final newline.
    text = " ".join(re.sub(r"[\"'`>\ufeff]", " ", text).split())
    receipts = ["{}\n{}\n{}\n\n— {} {}\n".format(*parts) for parts in _RECEIPT.findall(text)]
    if receipts and not _REMAINS.search(_RECEIPT.sub("", text)):
        return list(dict.fromkeys(receipts))
    problem = "a receipt that is cut short or garbled" if _REMAINS.search(text) else "no receipt"
    raise Malformed(
        "not-a-receipt",
        f"{name} holds {problem}. One has five lines: the log's origin, a size, a hash, a blank "
        "line, and a signature that starts with —.",
    )


def _lines_outside_json(text: str) -> list[str]:
    return [line for line in text.split("\n") if '"' not in line]
