"""MOVE: one step to an adjacent zone, or a change of lane (W19)."""

from warband_core import Offer, Refusal, Step
from warband_rules.warband.actions import Move
from warband_rules.warband.board import LANES, ZONES, distance
from warband_rules.warband.events import Moved
from warband_rules.warband.state import Unit, step_to

_MOVE = Step("Move")


def moved(unit: Unit, action: Move) -> Moved:
    """Only what changes counts, since a form sends the zone and the lane together."""
    zone = action.zone if action.zone != unit.zone else None
    lane = action.lane if action.lane != unit.lane else None
    return Moved(unit.id, zone, lane)


def move_refusal(unit: Unit, action: Move) -> Refusal | None:
    change = moved(unit, action)
    if change.zone and change.lane:
        return Refusal("W19", "One MOVE changes the zone or the lane, not both; choose one")
    if not change.zone and not change.lane:
        return Refusal("W19", f"{unit.title} would stay where it is; give another zone or lane")
    if change.zone and distance(unit.zone, change.zone) > 1:
        return Refusal("W19", f"A MOVE is one step; take {unit.title} to NEAR first")
    return None


def move_offers(unit: Unit) -> list[Offer]:
    steps = [
        Offer(
            f"{unit.title}: move to {zone.upper()}",
            Move(unit.id, zone=zone),
            steps=(step_to(unit), _MOVE, Step(f"To {zone.upper()}")),
        )
        for zone in ZONES
        if distance(unit.zone, zone) == 1
    ]
    changes = [
        Offer(
            f"{unit.title}: go {lane.upper()} from the next round",
            Move(unit.id, lane=lane),
            steps=(step_to(unit), _MOVE, Step(f"Go {lane.upper()} (from the next round)")),
        )
        for lane in LANES
        if lane != unit.lane
    ]
    return steps + changes
