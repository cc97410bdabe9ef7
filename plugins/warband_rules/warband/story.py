"""A sentence for each event."""

from collections.abc import Mapping

from warband_core import Event
from warband_rules.warband.events import (
    ArmourLost,
    Bolstered,
    Fielded,
    FuryGained,
    Healed,
    Incapacitated,
    Mended,
    Moved,
    Passed,
    Placed,
    Played,
    PowerLost,
    Removed,
    Shifted,
    Struck,
    TurnsSet,
)
from warband_rules.warband.state import Unit

_CHANGES: dict[type[Event], str] = {
    PowerLost: "loses {} POWER",
    ArmourLost: "loses {} ARMOUR",
    Healed: "regains {} POWER",
    Mended: "regains {} ARMOUR",
    Bolstered: "gains {} ARMOUR",
    FuryGained: "gains {} FURY",
}


def sentence(units: Mapping[str, Unit], event: Event) -> str | None:
    """`units` are as they stand after the whole entry, so only their names and cards are read."""
    match event:
        case Fielded(unit):
            return _fielded(unit)
        case Placed(unit_id, zone, lane):
            return f"{units[unit_id].title} starts in {zone.upper()}, {lane.upper()}."
        case TurnsSet():
            return ""
        case Moved(unit_id, str(zone)):
            return f"{units[unit_id].title} moves to {zone.upper()}."
        case Moved(unit_id, _, str(lane)):
            return f"{units[unit_id].title} changes to the {lane.upper()} lane."
        case Played():
            return _played(units, event)
        case Passed(unit_id):
            return f"{units[unit_id].title} passes."
        case Struck():
            return _struck(units[event.target], event)
        case PowerLost() | ArmourLost() | Healed() | Mended() | Bolstered() | FuryGained():
            change = _CHANGES[type(event)].format(event.amount)
            return f"{units[event.unit].title} {change}{_because(event.cause)}."
        case Shifted(unit_id, zone, cause):
            return f"{units[unit_id].title} is forced into {zone.upper()}{_because(cause)}."
        case Incapacitated(unit_id):
            return f"{units[unit_id].title} is incapacitated."
        case Removed(unit_id):
            return f"{units[unit_id].title} leaves the battle."
    return None


def _fielded(unit: Unit) -> str:
    where = f" in {unit.zone.upper()}, {unit.lane.upper()}" if unit.zone and unit.lane else ""
    fury = f", FURY {unit.fury}" if unit.fury else ""
    totals = f"POWER {unit.power}, ARMOUR {unit.armour}{fury}"
    cards = ", ".join(card.name for card in unit.cards)
    return f"{{{unit.seat}}} fields {unit.title} ({totals}){where}, with {cards}."


def _played(units: Mapping[str, Unit], event: Played) -> str:
    unit = units[event.unit]
    card = unit.card(event.card)
    how = " as a plain strike" if event.plain else ""
    if event.target is None:
        target = " for the story"
    else:
        target = " on itself" if event.target == unit.id else f" at {units[event.target].title}"
    fury = f", spending {event.fury} FURY" if event.fury else ""
    return f"{unit.title} plays {card.name if card else event.card}{how}{target}{fury}."


def _struck(target: Unit, event: Struck) -> str:
    blow = "A direct hit" if event.aim == "power" else "An ARMOUR strike"
    took = f"takes {event.damage or 'no'} {event.aim.upper()} from {target.title}"
    return f"{blow} of strength {event.strength} {took}."


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""
