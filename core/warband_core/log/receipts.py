"""Finding the receipts in a file that a player kept."""

import re

from warband_core.decoding import text_of
from warband_core.errors import Malformed
from warband_core.log.keys import from_base64

_ROOT = r"[A-Za-z0-9+/]{43}="
_SIGNATURE = r"[A-Za-z0-9+/]{91}="
# Shells and mail respace a receipt and garble its dash. Neither is signed, so both are put back.
_CHECKPOINT = re.compile(rf"(?<!\S)(\S++) ([0-9]++) ({_ROOT})")
_SIGNED = re.compile(rf"(?<!\S)(?=(\S++) ({_SIGNATURE}))")
_SIGNATURE_LINE = re.compile(r"— \S++ \S++")
_STRAY_ROOT = re.compile(rf"(?<!\S){_ROOT}")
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
    # Files may have been joined without a final newline.
    text = re.sub(r"(?<= )([A-Za-z0-9+/]{86,}+=++)", r"\1 ", text)
    text = " ".join(re.sub(r"[\"'`>\ufeff]", " ", text).split())
    before, *parts = _CHECKPOINT.split(text)
    receipts = [_receipt(*parts[at : at + 4]) for at in range(0, len(parts), 4)]
    if receipts and all(receipts) and not _REMAINS.search(before):
        return list(dict.fromkeys(receipts))
    problem = "a receipt that is cut short or garbled" if _REMAINS.search(text) else "no receipt"
    raise Malformed(
        "not-a-receipt",
        f"{name} holds {problem}. One has five lines: the log's origin, a size, a hash, a blank "
        "line, and a signature that starts with —.",
    )


def _receipt(origin: str, size: str, root: str, following: str) -> str:
    """A checkpoint with its host's signatures; empty if it is broken.

    Anybody else's signature, such as a witness's, is ignored, as C2SP asks.
    """
    host = origin.rpartition("/")[0]
    own = list(dict.fromkeys(sign for name, sign in _SIGNED.findall(following) if name == host))
    # One key signs a text in one way only, so a second signature is what is left of another.
    key_ids = {from_base64(signature)[:4] for signature in own}
    if not own or len(key_ids) < len(own) or _STRAY_ROOT.search(_SIGNATURE_LINE.sub("", following)):
        return ""
    return f"{origin}\n{size}\n{root}\n\n" + "".join(f"— {host} {each}\n" for each in own)


def _lines_outside_json(text: str) -> list[str]:
    return [line for line in text.split("\n") if '"' not in line]
