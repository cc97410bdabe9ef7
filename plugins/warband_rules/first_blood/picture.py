"""The table to scale, and the score, as scenes."""

from collections.abc import Iterable, Iterator

import warband_core as scene
from warband_core import SIDES, Facts, Plan, Role, Scene, Side, View, as_id
from warband_rules.first_blood.battlefield import (
    bases_of,
    markers_of,
    scenario_of,
    shape_of,
    tactic_of,
    twists_of,
    zone_named,
)
from warband_rules.first_blood.content import Content, Scenario, length_on
from warband_rules.first_blood.names import card_title, marker_title, sentence_case, zone_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.shapes import Circle, Shape
from warband_rules.first_blood.state import ZONES, State, listed_as, number_of
from warband_rules.first_blood.untracked import is_tracked
from warband_rules.first_blood.winning import how_to_win

_MARKER_RADIUS = 0.6
"""A marker is a point; this is only how large it is drawn."""
_KEY: tuple[tuple[Role, str], ...] = (
    ("area", "Deployment Zone"),
    ("ground", "Zonal terrain"),
    ("solid", "Solid terrain"),
    ("marker", "Marker"),
    ("token", "Face-down card"),
    ("figure", "Warrior"),
)


def picture(game: View) -> list[Scene]:
    scenario, options = scenario_of(game), game.options(Options)
    deployed = ", as deployed" if game.round and options.positions == "tracked" else ""
    size = options.table
    plan = Plan(scenario.name + deployed, size, size, '"', (*_shapes(game),), _KEY)
    forces = [Facts(f"{{{side}}}", (*_force(game, side),)) for side in SIDES]
    score, goal = Facts("Score", (*_score(game),)), Facts("How to win", (*how_to_win(game),))
    plans = [] if _map_is_spent(game) else [plan]
    return [score, *plans, goal, *(facts for facts in forces if facts.items)]


def _map_is_spent(game: View) -> bool:
    """Once an untracked battle is on, a map with only the zones tells nothing."""
    untracked = not is_tracked(game)
    bare = not game.state(State).terrain and len(markers_of(game)) < 2
    return untracked and bare and game.round > 0


def scenario_plan(game: View, scenario: Scenario) -> Plan:
    """Any scenario before play, with the terrain that it suggests."""
    size = game.options(Options).table
    layout = game.content(Content).layouts.get(as_id(scenario.layout or ""))
    zones = zip(SIDES, (scenario.zone_a, scenario.zone_b), strict=True)
    markers = [(length_on(size, x), length_on(size, y)) for x, y in scenario.markers]
    shapes = (
        *(scene.Polygon("area", zone.on(size).points, side) for side, zone in zones),
        *_terrain(layout.on(size) if layout else ()),
        *(scene.Circle("marker", x, y, _MARKER_RADIUS) for x, y in markers),
    )
    return Plan(scenario.name, size, size, '"', shapes, _KEY)


def _terrain(pieces: Iterable[Shape]) -> Iterator[scene.Polygon | scene.Circle]:
    for piece in sorted(pieces, key=lambda each: not each.zonal):
        role: Role = "ground" if piece.zonal else "solid"
        if isinstance(piece, Circle):
            yield scene.Circle(role, piece.x, piece.y, piece.radius)
        else:
            yield scene.Polygon(role, piece.corners())


def _shapes(game: View) -> Iterator[scene.Polygon | scene.Circle]:
    state = game.state(State)
    owners = {name: side for side, name in state.zones.items()}
    for name in ZONES:
        owner = owners.get(name)
        label = f"{{{owner}}}'s zone" if owner else sentence_case(zone_title(game, name))
        yield scene.Polygon("area", zone_named(game, name).points, owner, label)
    yield from _terrain(state.terrain)
    for marker, (x, y) in markers_of(game).items():
        label = sentence_case(marker_title(game, marker).removeprefix("the "))
        yield scene.Circle("marker", x, y, _MARKER_RADIUS, state.holders.get(marker), label)
    for card in state.cards.values():
        label = str(number_of(card)) if card.profile is None else card_title(game, card.id)
        if card.face_down:
            yield scene.Polygon("token", shape_of(game, card).corners(), card.side, label)
        for base in bases_of(state, card) if card.alive else ():
            yield scene.Circle("figure", base.x, base.y, base.radius, card.side, label)


def _score(game: View) -> Iterator[tuple[str, str]]:
    state = game.state(State)
    yield "Round", f"{game.round} of {scenario_of(game).rounds}" if game.round else "deployment"
    for side in SIDES:
        yield f"{{{side}}}", f"{state.vp.get(side, 0)} VP" + ", Supremacy" * (game.leader == side)
    twists = game.content(Content).twists
    if names := [twists[twist].name for twist in twists_of(game) if twist in twists]:
        yield "Twist", ", ".join(names)


def _force(game: View, side: Side) -> Iterator[tuple[str, str]]:
    state = game.state(State)
    if tactic := tactic_of(game, side):
        yield "Tactic", tactic.name
    known = {card.profile: card for card in state.cards_of(side)}
    # Which profiles were set aside is known only once every card that was placed is.
    placed = [card for card in state.cards_of(side) if card.x is not None]
    aside = None in known and all(card.profile is not None for card in placed)
    for index, profile in enumerate(state.lists.get(side, ())):
        card, cost = known.get(index), f"{profile.points} points"
        if card is None:
            yield listed_as(state, side, index), f"set aside, {cost}" if aside else cost
        elif card.face_down:
            yield card_title(game, card.id), f"face down, {cost}"
        else:
            left = f"{card.remaining} of {profile.warriors} Warriors" if card.alive else "destroyed"
            yield card_title(game, card.id), f"{left}, {cost}"
