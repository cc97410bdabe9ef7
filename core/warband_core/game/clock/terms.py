"""How much time the sides of a game agree to have."""

from typing import Annotated

from msgspec import Meta

from warband_core.errors import Malformed
from warband_core.rules.interface.messages import Value
from warband_core.wording import how_many

_YEAR = 366 * 86_400
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60}

Seconds = Annotated[float, Meta(ge=0.001, le=_YEAR)]

ROUND = "round"
"""Beside seats and sides, what clocks may wait for: the timer of a tournament's round."""


class ClockTerms(Value, omit_defaults=True):
    """Either `seconds` for each side's whole game, or `per_move`."""

    seconds: Seconds | None = None
    increment: Annotated[float, Meta(ge=0, le=_YEAR)] = 0
    """Seconds that a side gains with each of its turns."""
    per_move: Seconds | None = None
    """Seconds for each turn, however many actions it has."""


def check_terms(terms: ClockTerms) -> None:
    if (terms.seconds is None) == (terms.per_move is None) or (terms.per_move and terms.increment):
        either = "`clock` has either `seconds` for each side, perhaps with an `increment`"
        raise Malformed("malformed", f"{either}, or `per_move` alone.")


def terms_in_words(terms: ClockTerms) -> str:
    if terms.per_move:
        return f"{time_in_words(terms.per_move)} a move"
    more = f", plus {time_in_words(terms.increment)} a move" if terms.increment else ""
    return f"{time_in_words(terms.seconds or 0)} a side{more}"


def time_in_words(seconds: float) -> str:
    steps = {name: size / 2 if seconds > 2 * size else size for name, size in _UNITS.items()}
    unit = next((name for name, step in steps.items() if seconds % step == 0), "second")
    return how_many(seconds / _UNITS.get(unit, 1), unit)
