"""Reading BattleScribe's .ros and .rosz into the tree that New Recruit saves as JSON."""

import io
import re
import zipfile
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from warband_core.decoding import text_of
from warband_core.errors import Malformed, TooLarge

MOST_ROSTER_BYTES = 8 * 2**20
"""A roster carries the text of every rule that its units have."""
DEEPEST = 32
_START = re.compile(r"\s*(<\?xml[^>]*>)?\s*(<!.*?>\s*)*+<(\w+:)?roster\b", re.DOTALL)
_HELD = ("forces", "selections", "costs")
_AGAIN = "export it again from the army builder"


def roster_in(data: bytes) -> dict[str, Any] | None:
    """None if the file is no roster, zipped or plain."""
    if data.startswith(b"PK\x03\x04"):
        if (unpacked := _unpacked(data)) is None:
            return None
        data = unpacked
    elif not _START.match(data[:2000].replace(b"\0", b"").decode("ascii", "ignore")):
        return None
    if len(data) > MOST_ROSTER_BYTES:
        limit = f"The roster is over the limit of {MOST_ROSTER_BYTES // 2**20} MiB"
        raise TooLarge("too-large", f"{limit}; paste the army builder's text instead.")
    try:
        # As text, since an editor that saves it anew leaves the declared encoding as it was.
        root = fromstring(text_of(data).lstrip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        why = error if isinstance(error, ParseError) else "it declares a document type"
        raise Malformed("malformed", f"The roster cannot be read ({why}); {_AGAIN}.") from None
    return {"roster": _tree(root, 0)}


def _unpacked(data: bytes) -> bytes | None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            rosters = [
                part
                for part in package.infolist()
                if part.filename.lower().endswith(".ros") and "__MACOSX" not in part.filename
            ]
            if not rosters:
                return None
            # Other methods unpack without regard to how much is asked for.
            if len(rosters) == 1 and rosters[0].compress_type <= zipfile.ZIP_DEFLATED:
                with package.open(rosters[0]) as roster:
                    return roster.read(MOST_ROSTER_BYTES + 1)
    except Exception:  # zipfile lets through whatever zlib and struct raise.
        raise Malformed("malformed", f"The file is damaged; save it again, or {_AGAIN}.") from None
    raise Malformed("malformed", f"The file is not one roster, packed as .rosz; {_AGAIN}.")


def _tree(element: Element, depth: int) -> dict[str, Any]:
    if depth > DEEPEST:
        raise Malformed("malformed", f"The roster is nested too deeply; {_AGAIN}.")
    tree: dict[str, Any] = dict(element.attrib)
    for key, kind in (("number", int), ("value", float)):
        if re.fullmatch(r"-?\d{1,9}" + r"(\.\d{1,20})?" * (kind is float), tree.get(key, "")):
            tree[key] = kind(tree[key])
    for key in _HELD:
        if held := [_tree(each, depth + 1) for each in element.iterfind(f"{{*}}{key}/*")]:
            tree[key] = held
    return tree
