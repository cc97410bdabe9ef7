"""A sentence for each event."""

from collections.abc import Mapping
from typing import Any

from warband_core import Event, View
from warband_rules.warband import events as e
from warband_rules.warband.consequences.wording import closing, in_words
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import short_titles, titles_of

_CHANGES: dict[type[Event], tuple[str, str]] = {
    e.PowerLost: ("loses", "POWER"),
    e.ArmourLost: ("loses", "ARMOUR"),
    e.FuryLost: ("loses", "FURY"),
    e.ActionsLost: ("loses", "actions"),
    e.Healed: ("regains", "POWER"),
    e.Mended: ("regains", "ARMOUR"),
    e.Empowered: ("gains", "POWER"),
    e.Bolstered: ("gains", "ARMOUR"),
    e.FuryGained: ("gains", "FURY"),
    e.ActionsGained: ("gains", "actions"),
}


def sentence(game: View, event: Event) -> str | None:
    """`game` is as it stands after the whole entry, so only names and cards are read from it."""
    if isinstance(event, e.TurnsSet):
        return ""
    if type(event) not in e.EVENTS:
        return None
    titles = titles_of(game)
    match event:
        case e.Fielded(unit):
            return _fielded(unit, short_titles(game)[unit.id])
        case e.Placed(unit_id, zone, lane):
            return f"{titles[unit_id]} starts in {zone.upper()}, {lane.upper()}."
        case e.Moved(unit_id, str(zone)):
            return f"{titles[unit_id]} moves to {zone.upper()}."
        case e.Moved(unit_id, _, str(lane)):
            return f"{titles[unit_id]} changes to the {lane.upper()} lane."
        case e.Played():
            return _played(game.state(State).units[event.unit], titles, event)
        case e.Passed(unit_id):
            return f"{titles[unit_id]} passes."
        case e.Struck():
            return _struck(titles[event.target], event)
        case e.CardSpent(unit_id, card, cause, used_up):
            lost = "loses {}" if used_up else "cannot play {} in this round"
            return f"{titles[unit_id]} {lost.format(_name(game, unit_id, card))}{_because(cause)}."
        case e.CardRestored(unit_id, card, cause):
            again = f"can play {_name(game, unit_id, card)} again"
            return f"{titles[unit_id]} {again}{_because(cause)}."
        case e.LaneChanged(unit_id, lane, cause):
            return f"{titles[unit_id]} is forced into the {lane.upper()} lane{_because(cause)}."
        case e.Shifted(unit_id, zone, cause):
            return f"{titles[unit_id]} is forced into {zone.upper()}{_because(cause)}."
        case e.Incapacitated(unit_id):
            return f"{titles[unit_id]} is incapacitated."
        case e.Proposed(consequence):
            return f"{{{consequence.seat}}} proposes: {in_words(game, consequence)}"
        case e.ProposalClosed():
            return closing(event)
        case e.Removed(unit_id):
            return f"{titles[unit_id]} leaves the battle."
    return _changed(titles, event)


def _changed(titles: Mapping[str, str], event: Any) -> str:
    verb, what = _CHANGES[type(event)]
    if event.amount < 0:
        verb = "gains" if verb == "loses" else "loses"
    what = what.removesuffix("s") if event.amount == 1 else what
    return f"{titles[event.unit]} {verb} {abs(event.amount)} {what}{_because(event.cause)}."


def _name(game: View, unit_id: str, card_id: str) -> str:
    card = game.state(State).units[unit_id].card(card_id)
    return card.name if card else card_id


def _fielded(unit: Unit, title: str) -> str:
    where = f" in {unit.zone.upper()}, {unit.lane.upper()}" if unit.zone and unit.lane else ""
    fury = f", FURY {unit.fury}" if unit.fury else ""
    totals = f"POWER {unit.power}, ARMOUR {unit.armour}{fury}"
    cards = ", ".join(card.name for card in unit.cards)
    return f"{{{unit.seat}}} fields {title} ({totals}){where}, with {cards}."


def _played(unit: Unit, titles: Mapping[str, str], event: e.Played) -> str:
    card = unit.card(event.card)
    how = " as a plain strike" if event.plain else ""
    if event.target is None:
        target = " for the story"
    else:
        target = " on itself" if event.target == unit.id else f" at {titles[event.target]}"
    fury = f", spending {event.fury} FURY" if event.fury else ""
    return f"{titles[unit.id]} plays {card.name if card else event.card}{how}{target}{fury}."


def _struck(target: str, event: e.Struck) -> str:
    blow = "A direct hit" if event.aim == "power" else "An ARMOUR strike"
    took = f"takes {event.damage or 'no'} {event.aim.upper()} from {target}"
    return f"{blow} of strength {event.strength} {took}."


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""
