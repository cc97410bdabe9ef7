"""Zones and lanes (W3–W6)."""

from typing import Literal

Zone = Literal["close", "near", "far"]
Lane = Literal["fast", "slow"]

ZONES: tuple[Zone, ...] = ("close", "near", "far")
LANES: tuple[Lane, ...] = ("fast", "slow")


def distance(one: Zone | None, other: Zone | None) -> int:
    """W6: both sides share the zones, so two Units in FAR stand together. Both must be placed."""
    return abs(ZONES.index(one) - ZONES.index(other))
