"""The numbers of army lists, as people in several countries write them."""

import re

from warband_core.rules.lists.listing import Unreadable

POINTS = r"(?:points?|pts?|punkte?|pkt|puntos|ptos|punti|p)\b\.?"


def number_in(value: object, unit: str = POINTS) -> float | None:
    """None for `1.000` too: three decimals could as well be thousands."""
    text = re.sub(rf"\s*{unit}$", "", str(value)[:80].strip().lower())
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,2}|([.,][0-9]+)?e\+0?[0-9])?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def whole(place: str, what: str, value: object, unit: str = POINTS) -> int:
    if not isinstance(number := number_in(value, unit), int):
        raise Unreadable(place, f"Give {what} as a whole number, not '{value!s:.80}'")
    return number


def total_in(text: object) -> int | None:
    """The 1995 of `1,995 pts`, `[1995/2000]` or `1995 of 2000`."""
    found = re.search(r"\d{1,3}(?:[,.'’ \xa0\u202f]\d{3})+(?!\d)|\d{1,9}", str(text)[:80])
    return int(re.sub(r"\D", "", found[0])) if found else None
