"""Whether two spellings mean one name. Only for advice and new entries: no audit repeats it."""

import re
from difflib import SequenceMatcher

from warband_core.tournament.tournament import folded

_TYPED_AS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "'": ""}
)
_NEAR = 0.85


def name_key(text: str) -> str:
    """The same for `Jörg Müller-Ash`, `JOERG MUELLER ASH` and `Jorg Muller-Ash`."""
    words = re.sub(r"[\s.,_–-]+", " ", folded(text).translate(_TYPED_AS)).strip()
    return re.sub(r"(?<=[aou])e(?=\w)", "", words) or text


def are_near(one: str, other: str) -> bool:
    """Whether keys differ only by a slip, by their order, or by words that one of them adds."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    fewer, more = sorted((set(one.split()), set(other.split())), key=len)
    if fewer and fewer <= more:
        return True
    likeness = SequenceMatcher(None, one, other)
    return likeness.quick_ratio() >= _NEAR and likeness.ratio() >= _NEAR


def is_poorer(new: str, old: str) -> bool:
    """Whether `new` is only `old` without its accents or its mix of cases."""
    if name_key(new) != name_key(old):
        return False
    return new.isupper() or new.islower() or (new.isascii() and not old.isascii())
