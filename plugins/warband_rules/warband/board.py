"""Zones and lanes (W3–W6)."""

from typing import Literal

Zone = Literal["close", "near", "far"]
Lane = Literal["fast", "slow"]

ZONES: tuple[Zone, ...] = ("close", "near", "far")
LANES: tuple[Lane, ...] = ("fast", "slow")

ZONE_MEANINGS: dict[Zone, str] = {
    "close": "the melee; one step from NEAR",
    "near": "one step from CLOSE and from FAR",
    "far": "two steps from CLOSE",
}
LANE_MEANINGS: dict[Lane, str] = {"fast": "acts first, once", "slow": "acts later, twice"}
LANE_RULES = LANE_MEANINGS | {"slow": "acts later, twice, but plays each card only once a round"}


def distance(one: Zone | None, other: Zone | None) -> int:
    """W6: both sides share the zones, so two Units in FAR stand together. Both must be placed."""
    return abs(ZONES.index(one) - ZONES.index(other))


def within(reach: int) -> str:
    """Where a card of this reach finds its targets."""
    return ("in your zone", "up to one zone away", "in any zone")[min(reach, 2)]


def cell_of(zone: Zone, lane: Lane) -> tuple[int, int]:
    """The row and column in which the board is drawn."""
    return ZONES.index(zone), LANES.index(lane)
