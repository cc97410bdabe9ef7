"""Revealing Command Cards, and setting their Warriors down (F11–F14)."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import warband_core as scene
from warband_core import SIDES, Discs, Event, Guide, Offer, Refusal, Side, Step, View, as_id
from warband_rules.first_blood.actions import Reveal
from warband_rules.first_blood.battlefield import (
    Obstacle,
    distance_for,
    markers_of,
    next_in_turn,
    obstacles,
    shape_of,
    zone_of,
)
from warband_rules.first_blood.events import Revealed
from warband_rules.first_blood.faces import card_face
from warband_rules.first_blood.measure import (
    beyond_table,
    depths_in,
    distance,
    first_overlap,
    further_than,
    near_to,
)
from warband_rules.first_blood.names import marker_title, obstacle_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.seating import (
    FreeSpots,
    Ground,
    fill_towards,
    reference_fill,
    seats_in_zone,
)
from warband_rules.first_blood.shapes import (
    Circle,
    Point,
    Polygon,
    Rectangle,
    Shape,
    inches,
    precision_refusal,
    radius_of,
    spot,
)
from warband_rules.first_blood.state import Card, Listed, State

_LEEWAY = 0.5
"""F14: how much further than the nearest free grid point a Surrounded Warrior may stand."""


class _Site(NamedTuple):
    """One card that is about to be revealed, and what is around it."""

    card: Rectangle
    profile: Listed
    reach: float
    zone: Polygon
    ground: Ground

    def fill(self) -> tuple[Point, ...] | None:
        return reference_fill(self.ground, self.card, self.reach, self.profile.warriors)

    def fill_towards(self, goal: Point) -> tuple[Point, ...] | None:
        return fill_towards(self.ground, self.card, self.reach, self.profile.warriors, goal)

    def seats(self) -> FreeSpots:
        return seats_in_zone(self.ground, self.card, self.zone)

    def discs(self, surrounded: bool, rings: Sequence[Guide]) -> Discs:
        area = scene.Polygon("area", self.zone.points if surrounded else self.card.corners())
        if surrounded:
            guide = Guide(area, False, "Your Deployment Zone")
        else:
            guide = Guide(
                area, False, f"Wholly within {inches(self.reach)} of the card", self.reach
            )
        most = self.profile.warriors
        least = 0 if surrounded else most
        return Discs(("warriors",), "Warrior", self.ground.radius, least, most, (guide, *rings))


def _site(game: View, card: Card, profile: Listed, around: dict[Obstacle, Shape]) -> _Site:
    ground = Ground(game.options(Options).table, radius_of(profile.base_mm), (*around.values(),))
    reach = distance_for(game, card.side, "reveal-range")
    return _Site(shape_of(game, card), profile, reach, zone_of(game, card.side), ground)


def waiting(game: View) -> list[Side]:
    state = game.state(State)
    placed = {side: [c for c in state.cards_of(side) if c.x is not None] for side in SIDES}
    left = {side: sum(card.face_down for card in placed[side]) for side in SIDES}
    side = next_in_turn(state, {side: len(placed[side]) - left[side] for side in SIDES}, left)
    return [side] if side else []


def offers(game: View, side: Side) -> Iterator[Offer]:
    state, around = game.state(State), obstacles(game)
    for card in state.cards_of(side):
        if not card.face_down or card.profile is None:
            continue
        profile, label = state.lists[side][card.profile], f"Reveal {state.name_of(card.id)}"
        site, detail = _site(game, card, profile, around), ""
        steps = (Step(label, face=card_face(game, side, card.profile)),)
        near, markers = distance_for(game, side, "marker-range"), markers_of(game)
        away = {name: distance(site.card, point) for name, point in markers.items()}
        in_reach = sorted(
            (name for name in away if away[name] <= site.reach + near), key=away.__getitem__
        )
        rings = [_ring(game, name, near) for name in in_reach]
        if seated := site.fill():
            if in_reach:
                goal = markers[in_reach[0]]
                seated = site.fill_towards(goal) or seated
                bases = (Circle(*point, site.ground.radius) for point in seated)
                count = sum(not further_than(distance(base, goal), near) for base in bases)
                title = marker_title(game, in_reach[0])
                detail = f"{count} of {len(seated)} within {inches(near)} of {title}"
            action = Reveal(card.id, seated)
        else:
            action = Reveal(card.id, site.seats().fill(profile.warriors), surrounded=True)
            lost = profile.warriors - len(action.warriors)
            label += ": Surrounded!" + f", {lost} lost" * bool(lost)
            detail = "There is no room by the card, so they stand as near as they can in your zone"
        inputs = (site.discs(action.surrounded, rings),)
        yield Offer(label, action, open_ended=True, steps=steps, inputs=inputs, detail=detail)


def _ring(game: View, marker: str, near: float) -> Guide:
    label = f"Within {inches(near)} of {marker_title(game, marker)}: a base need only touch"
    return Guide(scene.Circle("marker", *markers_of(game)[marker], 0), False, label, near)


def refusal(game: View, side: Side, action: Reveal) -> Refusal | None:
    state = game.state(State)
    card = state.cards.get(as_id(action.card))
    if card is None or card.side != side or not card.face_down:
        yours = ", ".join(
            f"{state.name_of(card.id)} ({card.id})"
            for card in state.cards_of(side)
            if card.face_down
        )
        return Refusal("F11", f"Reveal one of your own face-down cards: {yours}")
    if (profile := state.profile_of(card)) is None:
        return Refusal(
            "F7", f"Only {{{side}}} knows what {card.id} is, so only they can check this"
        )
    count = len(action.warriors)
    if count > profile.warriors or (count < profile.warriors and not action.surrounded):
        has = f"{profile.name} has {profile.warriors} Warrior{'s' * (profile.warriors > 1)}"
        return Refusal("F12", f"{has}, and you gave {count}; set them all down at once")
    around, warriors = obstacles(game), _rounded(action.warriors)
    site = _site(game, card, profile, around)
    del around[Obstacle(card.id)]
    if action.surrounded and site.fill():
        room = f"There is room for every Warrior within {inches(site.reach)}"
        return Refusal("F14", f"{room}, so the card is not Surrounded; reveal it as usual")
    return (
        precision_refusal(*action.warriors)
        or (None if action.surrounded else _reach_refusal(site, warriors))
        or _footing_refusal(game, card, site, around, warriors)
        or (_surrounded_refusal(site, warriors) if action.surrounded else None)
    )


def decide(game: View, side: Side, action: Reveal) -> Sequence[Event]:
    card = game.state(State).cards[as_id(action.card)]
    assert card.profile is not None, "a check refuses a card that is not known"
    return [Revealed(card.id, card.profile, _rounded(action.warriors), action.surrounded)]


def _reach_refusal(site: _Site, warriors: Sequence[Point]) -> Refusal | None:
    for number, point in enumerate(warriors, 1):
        if further_than(out := distance(site.card, point) + site.ground.radius, site.reach):
            far = f"Warrior {number} reaches {inches(out)} from the card"
            return Refusal("F12", f"{far}; its whole base must be within {inches(site.reach)}")
    return None


def _footing_refusal(
    game: View, card: Card, site: _Site, around: dict[Obstacle, Shape], warriors: Sequence[Point]
) -> Refusal | None:
    around = near_to(warriors, site.ground.radius, around)
    for number, point in enumerate(warriors, 1):
        base = Circle(*point, site.ground.radius)
        if further_than(over := beyond_table(base, site.ground.table), 0):
            return Refusal("F13", f"Warrior {number} goes {inches(over)} off the table; move it in")
        if overlap := first_overlap(base, around):
            obstacle, depth = overlap
            comrade = obstacle.card == card.id
            name = f"Warrior {obstacle.number}" if comrade else obstacle_title(game, obstacle)
            on = f"Warrior {number} overlaps {name} by {inches(depth)}"
            return Refusal("F13", f"{on}; move it clear")
        around[Obstacle(card.id, number)] = base
    return None


def _surrounded_refusal(site: _Site, warriors: Sequence[Point]) -> Refusal | None:
    seats, centre = site.seats(), (site.card.x, site.card.y)
    xs, ys = np.array(warriors, dtype=float).reshape(-1, 2).T
    outside = site.ground.radius - depths_in(site.zone, xs, ys)
    for number, point in enumerate(warriors, 1):
        if (nearest := seats.first()) is None:
            return Refusal(
                "F14", f"No room is left for Warrior {number}; leave it out as a casualty"
            )
        if further_than(outside[number - 1], 0):
            out = inches(outside[number - 1])
            sticks = f"Warrior {number} sticks out {out} from your Deployment Zone"
            return Refusal("F14", f"{sticks}; it must be wholly inside")
        away, best = math.dist(point, centre), math.dist(nearest, centre)
        if further_than(away, best + _LEEWAY):
            far = f"Warrior {number} is {inches(away)} from the card's centre"
            room = f"there is room {inches(best)} from it, at {spot(*nearest)}"
            return Refusal("F14", f"{far} and {room}; stand within {inches(best + _LEEWAY)}")
        seats.take(point)
    if len(warriors) < site.profile.warriors and (nearest := seats.first()):
        room = f"There is room for Warrior {len(warriors) + 1} at {spot(*nearest)}"
        return Refusal("F14", f"{room}; only those with no room are casualties")
    return None


def _rounded(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple((round(x, 2), round(y, 2)) for x, y in points)
