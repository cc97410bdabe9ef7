"""Declaring lanes, First Player first (B3)."""

from collections.abc import Iterator

from warband_core import (
    Action,
    Choice,
    Event,
    Name,
    Offer,
    Refusal,
    Side,
    Value,
    View,
    as_id,
    other_side,
)
from warband_rules import first_blood, warband


class DeclareLanes(Action, tag="bridge.declare-lanes"):
    lanes: dict[Name, warband.Lane]
    """A lane for each of the player's Units, by id."""


class LanesDeclared(Event, tag="bridge.lanes-declared"):
    side: Side


class State(Value):
    declared: tuple[Side, ...] = ()


def side_to_declare(game: View) -> Side | None:
    declared, first = game.state(State).declared, game.state(first_blood.State).first_player
    if not first or len(declared) == 2 or not game.state(warband.State).units:
        return None
    return other_side(first) if declared else first


def _units_of(game: View, side: Side) -> list[warband.Unit]:
    return [u for u in game.state(warband.State).units.values() if u.side == side and u.power]


def lane_offers(game: View, side: Side) -> Iterator[Offer]:
    units = _units_of(game, side)
    plans: dict[str, dict[str, warband.Lane]] = {
        "All Units SLOW": {unit.id: "slow" for unit in units},
        "All Units FAST": {unit.id: "fast" for unit in units},
    }
    mixed: dict[str, warband.Lane] = {u.id: "fast" if u.zone == "close" else "slow" for u in units}
    if mixed not in plans.values():
        plans["Units in CLOSE FAST, the others SLOW"] = mixed
    options = tuple((lane, lane.upper()) for lane in warband.LANES)
    meanings = tuple(warband.LANE_MEANINGS[lane] for lane in warband.LANES)
    inputs = tuple(
        Choice(("lanes", unit.id), _standing(game, unit), options, details=meanings)
        for unit in units
    )
    for label, lanes in plans.items():
        yield Offer(label, DeclareLanes(lanes), open_ended=True, inputs=inputs)


def _standing(game: View, unit: warband.Unit) -> str:
    return f"{warband.title_of(game, unit, unit.side)} (in {(unit.zone or 'far').upper()})"


def lanes_refusal(game: View, side: Side, action: DeclareLanes) -> Refusal | None:
    if (declaring := side_to_declare(game)) is None:
        return Refusal("B3", "Lanes are declared once, after the last reveal")
    if declaring != side:
        return Refusal("B3", f"Wait for {{{declaring}}} to declare lanes")
    ids = [unit.id for unit in _units_of(game, side)]
    if sorted(map(as_id, action.lanes)) != sorted(ids):
        return Refusal("B3", f"Give one lane for each of your Units: {', '.join(ids)}")
    return None


def lanes_declared(game: View, side: Side, action: DeclareLanes) -> list[Event]:
    lanes = {as_id(unit): lane for unit, lane in action.lanes.items()}
    units = _units_of(game, side)
    return [
        LanesDeclared(side),
        *(warband.Placed(u.id, u.zone or "far", lanes[u.id]) for u in units),
    ]
