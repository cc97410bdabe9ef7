"""Zones and lanes (W3–W6)."""

from typing import Literal

Zone = Literal["close", "near", "far"]
Lane = Literal["fast", "slow"]

ZONES: tuple[Zone, ...] = ("close", "near", "far")
LANES: tuple[Lane, ...] = ("fast", "slow")

LANE_MEANINGS: dict[Lane, str] = {"fast": "acts first, once", "slow": "acts later, twice"}


def steps_between(one: Zone | None, other: Zone | None) -> int:
    """How many moves take a Unit from one zone to the other."""
    return abs(ZONES.index(one) - ZONES.index(other))
