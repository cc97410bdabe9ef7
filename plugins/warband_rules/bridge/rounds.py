"""What the table still means in Warband's rounds (B5–B7), and the twists."""

from warband_core import SIDES, Event, Refusal, RoundBegan, Side, View
from warband_rules import first_blood, warband
from warband_rules.bridge.content import twists_now
from warband_rules.bridge.units import zone_at

_DEFENDER_ARMOUR = 2


def as_round_begins(game: View, began: RoundBegan) -> list[Event]:
    standing = [unit for unit in game.state(warband.State).units.values() if unit.power]
    chosen = game.options(warband.Options).defender_armour
    armour = _DEFENDER_ARMOUR if chosen is None else chosen
    events: list[Event] = []
    if began.number == 1 and armour:
        defenders = [unit for unit in standing if unit.side != began.leader]
        events += [warband.Bolstered(unit.id, armour, "Defending") for unit in defenders]
    bolstered = {event.unit for event in events if isinstance(event, warband.Bolstered)}
    for name, twist in twists_now(game):
        cause = game.content(first_blood.Content).twists[name].name
        events += [
            warband.ArmourLost(unit.id, twist.zone_erosion, cause)
            for unit in standing
            if twist.zone_erosion
            and unit.zone == twist.zone
            and (unit.armour or unit.id in bolstered)
        ]
    return events


def closing_in_refusal(game: View, play: warband.Play) -> Refusal | None:
    """B6: Units that hung back cannot trade blows at once."""
    if game.round != 1:
        return None
    unit = game.state(warband.State).units[play.unit]
    card = warband.card_as_played(game, play)
    if card.effect == "strike" and card.reach == 0 and unit.zone != "close":
        only = f"In round 1 {card.name}, with reach 0, strikes only in CLOSE"
        return Refusal("B6", f"{only}; move {warband.title_of(game, unit)} there first")
    return None


def marker_holders(game: View) -> dict[str, Side]:
    """B7: the side with more POWER in a marker's zone holds it."""
    units, holders = game.state(warband.State).units.values(), {}
    for marker, point in first_blood.markers_of(game).items():
        zone = zone_at(game, point)
        a, b = (sum(u.power for u in units if u.side == side and u.zone == zone) for side in SIDES)
        if a != b:
            holders[marker] = SIDES[b > a]
    return holders
