"""What the table still means in Warband's rounds (B5–B7), and the twists."""

from warband_core import SIDES, Event, Refusal, RoundBegan, Side, View
from warband_rules import first_blood, warband
from warband_rules.bridge.content import Content, twists_now
from warband_rules.bridge.units import zone_at

_DEFENDER_ARMOUR = 2


def _defender_armour(game: View) -> int:
    chosen = game.options(warband.Options).defender_armour
    return _DEFENDER_ARMOUR if chosen is None else chosen


def new_twists(game: View, number: int) -> list[tuple[str, str]]:
    """The names and texts of the twists that start in this round."""
    printed, bridged = game.content(first_blood.Content).twists, game.content(Content).twists
    return [
        (printed[name].name, twist.text or printed[name].text)
        for name in first_blood.twists_of(game)
        if (twist := bridged.get(name))
        and twist.rounds != ()
        and number == min(twist.rounds or [1])
    ]


def coming_rules(game: View) -> list[str]:
    """Sentences on what the next round brings that the last did not."""
    told = [f"{name}: {text}" for name, text in new_twists(game, game.round + 1)]
    if not game.round and (armour := _defender_armour(game)):
        told.insert(0, f"Whoever goes second defends: their Units gain {armour} ARMOUR (B5).")
    return told


def as_round_begins(game: View, began: RoundBegan) -> list[Event]:
    standing = [unit for unit in game.state(warband.State).units.values() if unit.power]
    armour = _defender_armour(game)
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
