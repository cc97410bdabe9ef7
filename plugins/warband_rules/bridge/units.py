"""From Command Cards on the table to Units on the board (B1, B2, B4)."""

from statistics import fmean

from warband_core import View
from warband_rules import first_blood, warband
from warband_rules.bridge.content import Content, cards_of, tactic_of


def zone_at(game: View, point: first_blood.Point) -> warband.Zone:
    """B2: by the distance to the table's centre."""
    table = game.options(first_blood.Options).table
    if first_blood.is_within(first_blood.Circle(table / 2, table / 2, table / 4), point):
        return "close"
    near = first_blood.Circle(table / 2, table / 2, 5 * table / 12)
    return "near" if first_blood.is_within(near, point) else "far"


def fielded(game: View) -> list[warband.Fielded]:
    """B1: each surviving card becomes one Unit, under the card's id."""
    table, units = game.state(first_blood.State), []
    for card in table.cards.values():
        if card.alive and (profile := table.profile_of(card)):
            cards = cards_of(game, game.content(Content).profiles[profile.id or ""])
            xs, ys = zip(*card.warriors, strict=True)
            zone, seat = zone_at(game, (fmean(xs), fmean(ys))), f"{card.side}1"
            units.append(
                warband.build_unit(game, card.id, seat, cards, name=profile.name, zone=zone)
            )
    return [warband.Fielded(unit) for unit in units]


def starting_bonus(game: View, card: first_blood.Card) -> warband.Bonus:
    """B4, and the Tactics: what the ground gives a Unit."""
    tactic = tactic_of(game, card.side)
    armour = tactic.cover_armour * _in_cover(game, card) + tactic.leader_armour * _leads(game, card)
    return warband.Bonus(armour=armour, fury=tactic.start_fury + _on_taken_marker(game, card))


def _in_cover(game: View, card: first_blood.Card) -> bool:
    zonal = [piece for piece in game.state(first_blood.State).terrain if piece.zonal]
    covered = [w for w in card.warriors if any(first_blood.is_within(piece, w) for piece in zonal)]
    return 2 * len(covered) > len(card.warriors)


def _on_taken_marker(game: View, card: first_blood.Card) -> bool:
    holders = game.state(first_blood.State).holders
    return any(
        holders.get(name) == card.side and first_blood.warriors_near(game, card, marker)
        for name, marker in first_blood.markers_of(game).items()
    )


def _leads(game: View, card: first_blood.Card) -> bool:
    """Whether it is its side's costliest Unit; the first listed, if tied."""
    table = game.state(first_blood.State)
    alive = sorted(
        c.profile for c in table.cards_of(card.side) if c.alive and c.profile is not None
    )
    return card.profile == max(alive, key=lambda index: table.lists[card.side][index].points)
