"""MOVE: one step to an adjacent zone, or a change of lane (W19)."""

from warband_core import Offer, Refusal, Step, View
from warband_rules.warband.actions import Move
from warband_rules.warband.board import LANES, ZONES, steps_between
from warband_rules.warband.events import Moved
from warband_rules.warband.layout import cell_of, lane_rule
from warband_rules.warband.state import Unit
from warband_rules.warband.titles import title_of

_MOVE = Step("Move")


def moved(unit: Unit, action: Move) -> Moved:
    """Only what changes counts, since a form sends the zone and the lane together."""
    zone = action.zone if action.zone != unit.zone else None
    lane = action.lane if action.lane != unit.lane else None
    return Moved(unit.id, zone, lane)


def move_refusal(game: View, unit: Unit, action: Move) -> Refusal | None:
    change = moved(unit, action)
    if change.zone and change.lane:
        return Refusal("W19", "One MOVE changes the zone or the lane, not both; choose one")
    if not change.zone and not change.lane:
        stays = f"{title_of(game, unit)} would stay where it is"
        return Refusal("W19", f"{stays}; give another zone or lane")
    if change.zone and steps_between(unit.zone, change.zone) > 1:
        return Refusal("W19", f"A MOVE is one step; take {title_of(game, unit)} to NEAR first")
    return None


def move_offers(game: View, unit: Unit, title: str) -> list[Offer]:
    if not (unit.zone and unit.lane):
        return []
    first = Step(title, unit.id), _MOVE
    steps = [
        Offer(
            f"{title}: move to {zone.upper()}",
            Move(unit.id, zone=zone),
            steps=(
                *first,
                Step(f"To {zone.upper()}", cell=cell_of(game, unit.side, zone, unit.lane)),
            ),
        )
        for zone in ZONES
        if steps_between(unit.zone, zone) == 1
    ]
    lane = next(lane for lane in LANES if lane != unit.lane)
    means = f"From the next round it {lane_rule(game, lane)}"
    change = Step(
        f"Go {lane.upper()}", detail=means, cell=cell_of(game, unit.side, unit.zone, lane)
    )
    label = f"{title}: go {lane.upper()} from the next round"
    return [*steps, Offer(label, Move(unit.id, lane=lane), steps=(*first, change))]
