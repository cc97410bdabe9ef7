"""Placing Command Cards face down (F7–F10)."""

from collections.abc import Iterator, Sequence

import numpy as np

from warband_core import (
    SIDES,
    Event,
    Guide,
    Offer,
    Polygon,
    Refusal,
    Secret,
    Side,
    Step,
    Tile,
    View,
    other_side,
)
from warband_rules.first_blood.actions import PlaceCard
from warband_rules.first_blood.battlefield import (
    card_size,
    distance_for,
    next_in_turn,
    obstacles,
    shape_of,
    zone_of,
)
from warband_rules.first_blood.card_search import Room, find_places
from warband_rules.first_blood.events import (
    CardKnown,
    CardPlaced,
    GapReduced,
    PhaseBegan,
    SetAside,
)
from warband_rules.first_blood.faces import card_face
from warband_rules.first_blood.measure import (
    Cards,
    area_outside,
    beyond_table,
    card_gaps,
    card_inside,
    distance,
    further_than,
    near_to,
    way_clear,
)
from warband_rules.first_blood.names import obstacle_title, owned_title, zone_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.shapes import Rectangle, inches, precision_refusal, spot
from warband_rules.first_blood.state import State, listed_as


def waiting(game: View) -> list[Side]:
    state = game.state(State)
    done = {side: len(state.cards_of(side)) for side in SIDES}
    side = next_in_turn(state, done, {side: len(state.lists[side]) - done[side] for side in SIDES})
    return [side] if side else []


def next_step(game: View) -> list[Event]:
    """F10: before each turn, see whether there is room, and how much."""
    state = game.state(State)
    if not (sides := waiting(game)):
        return [PhaseBegan("revealing")]
    room = _room(game, sides[0])
    if (places := find_places(room)) is None:
        return [SetAside(_next_id(state, sides[0]), sides[0])]
    if places.gap < room.gap and state.reduced_gap is None:
        return [GapReduced(sides[0], places.gap)]
    return []


def offers(game: View, side: Side) -> Iterator[Offer]:
    state, table = game.state(State), game.options(Options).table
    if (places := find_places(_room(game, side))) is None:
        return
    spots = places.spots
    from_centre = np.hypot(spots[:, 0] - table / 2, spots[:, 1] - table / 2)
    by_distance = np.argsort(from_centre.round(6), kind="stable")
    picks = {by_distance[-1]: "at the back", by_distance[len(spots) // 3]: "in support"}
    picks[by_distance[0]] = "forward"
    placed = {card.profile for card in state.cards_of(side)}
    guides = _guides(game, side)
    for index in range(len(state.lists[side])):
        if index not in placed:
            name = listed_as(state, side, index)
            first, tile = (
                Step(f"Place {name}", face=card_face(game, side, index)),
                Tile(name, *card_size(game), guides),
            )
            for pick, where in reversed(picks.items()):
                x, y, angle = map(float, spots[pick])
                yield Offer(
                    f"Place {name} {where}, at {spot(x, y)}",
                    PlaceCard(index, x, y, int(angle)),
                    open_ended=True,
                    steps=(first, Step(where.capitalize())),
                    inputs=(tile,),
                )


def _guides(game: View, side: Side) -> tuple[Guide, ...]:
    gap = gap_for(game, side)
    too_near = f"Keep out: within {inches(gap)} of an enemy card"
    return (
        Guide(Polygon("area", zone_of(game, side).points), False, "Your Deployment Zone"),
        *(
            Guide(Polygon("area", card.corners()), True, too_near, gap)
            for card in _enemies(game, side).values()
        ),
    )


def gap_for(game: View, side: Side) -> float:
    reduced = game.state(State).reduced_gap
    return distance_for(game, side, "enemy-gap") if reduced is None else reduced


def refusal(game: View, side: Side, action: PlaceCard) -> Refusal | None:
    state = game.state(State)
    count = len(state.lists[side])
    if not 0 <= action.profile < count:
        return Refusal("F7", f"`profile` is a position in your list, from 0 to {count - 1}")
    for card in state.cards_of(side):
        if card.profile == action.profile:
            return Refusal("F7", f"{state.name_of(card.id)} is already placed; place another")
    shape = Rectangle(round(action.x, 2), round(action.y, 2), *card_size(game), action.angle)
    return (
        precision_refusal((action.x, action.y))
        or _zone_refusal(game, side, shape)
        or _obstacle_refusal(game, shape)
        or _gap_refusal(game, side, shape)
    )


def decide(game: View, side: Side, action: PlaceCard) -> Sequence[Event | Secret]:
    card = _next_id(game.state(State), side)
    placed = CardPlaced(card, side, round(action.x, 2), round(action.y, 2), action.angle % 360)
    return [placed, Secret(side, CardKnown(card, action.profile))]


def _zone_refusal(game: View, side: Side, card: Rectangle) -> Refusal | None:
    zone = zone_of(game, side)
    if card_inside(card, zone):
        return None
    whole = f"the whole card must be in your own {zone_title(game, game.state(State).zones[side])}"
    if further_than(over := beyond_table(card, game.options(Options).table), 0):
        return Refusal("F8", f"The card goes {inches(over)} off the table; {whole}")
    if further_than(out := max(distance(zone, corner) for corner in card.corners()), 0):
        return Refusal("F8", f"A corner of the card is {inches(out)} outside the zone; {whole}")
    cut = f"{max(0.01, round(area_outside(card, zone), 2)):g} square inches of the card"
    return Refusal("F8", f"The zone's border cuts off {cut}; {whole}")


def _obstacle_refusal(game: View, card: Rectangle) -> Refusal | None:
    if not (named := near_to(card.corners(), 0, obstacles(game))):
        return None
    for name, overlaps in zip(named, Cards.one(card).overlaps([*named.values()])[0], strict=True):
        if overlaps:
            depth, title = inches(way_clear(card, named[name])), obstacle_title(game, name)
            return Refusal("F10", f"The card overlaps {title} by {depth}; move it clear")
    return None


def _gap_refusal(game: View, side: Side, card: Rectangle) -> Refusal | None:
    if not (enemies := _enemies(game, side)):
        return None
    limit = gap_for(game, side)
    gap, nearest = min(zip(card_gaps(card, (*enemies.values(),)), enemies, strict=True))
    if further_than(gap, limit):
        return None
    near = f"The card is {inches(gap)} from {owned_title(game, nearest)}"
    rule = "F9" if game.state(State).reduced_gap is None else "F10"
    return Refusal(rule, f"{near}; it must be further than {inches(limit)}")


def _enemies(game: View, side: Side) -> dict[str, Rectangle]:
    cards = game.state(State).cards_of(other_side(side))
    return {card.id: shape_of(game, card) for card in cards if card.face_down}


def _room(game: View, side: Side) -> Room:
    return Room(
        zone_of(game, side),
        card_size(game),
        tuple(obstacles(game).values()),
        tuple(_enemies(game, side).values()),
        distance_for(game, side, "enemy-gap"),
    )


def _next_id(state: State, side: Side) -> str:
    return f"{side}-{len(state.cards_of(side)) + 1}"
