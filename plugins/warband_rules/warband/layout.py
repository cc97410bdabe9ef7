"""Where the zones lie: shared by both sides (W6), or on each side of the middle (W25)."""

from warband_core import Side, View
from warband_rules.warband.board import LANE_MEANINGS, LANES, ZONES, Lane, Zone
from warband_rules.warband.options import Options
from warband_rules.warband.state import Unit

_SHARED = {
    "CLOSE": "the melee; one step from NEAR",
    "NEAR": "one step from CLOSE and from FAR",
    "FAR": "two steps from CLOSE",
}
_FACING = {
    "A FAR": "only for {a}; two steps from CLOSE",
    "A NEAR": "only for {a}; one step from CLOSE",
    "CLOSE": "the melee, where the sides meet",
    "B NEAR": "only for {b}; one step from CLOSE",
    "B FAR": "only for {b}; two steps from CLOSE",
}


def rows_of(game: View) -> dict[str, str]:
    """The board's rows from the top, and what each means."""
    return _FACING if game.options(Options).across_middle else _SHARED


def row_of(game: View, side: Side, zone: Zone | None) -> int:
    depth = ZONES.index(zone)
    if not game.options(Options).across_middle:
        return depth
    return 2 - depth if side == "a" else 2 + depth


def cell_of(game: View, side: Side, zone: Zone, lane: Lane) -> tuple[int, int]:
    return row_of(game, side, zone), LANES.index(lane)


def distance(game: View, one: Unit, other: Unit) -> int:
    """Counted in the rows that are drawn, so the board cannot mislead. Both must be placed."""
    return abs(row_of(game, one.side, one.zone) - row_of(game, other.side, other.zone))


def distance_rule(game: View) -> str:
    return "W25" if game.options(Options).across_middle else "W6"


def within(game: View, reach: int) -> str:
    """Where a card of this reach finds its targets."""
    if reach >= len(rows_of(game)) - 1:
        return "in any zone"
    away = ("one zone", "two zones", "three zones")
    return f"up to {away[reach - 1]} away" if reach else "in your zone"


def lane_rule(game: View, lane: Lane) -> str:
    once = lane == "slow" and not game.options(Options).repeat_cards
    return LANE_MEANINGS[lane] + ", but plays each card only once a round" * once
