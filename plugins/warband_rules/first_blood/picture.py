"""The table to scale, and the score, as scenes."""

from collections.abc import Iterator

import warband_core as scene
from warband_core import SIDES, Facts, Plan, Scene, Side, View
from warband_rules.first_blood.battlefield import (
    bases_of,
    markers_of,
    scenario_of,
    shape_of,
    tactic_of,
    twists_of,
    zone_named,
)
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.shapes import Circle
from warband_rules.first_blood.state import State

_MARKER_RADIUS = 0.6
"""A marker is a point; this is only how large it is drawn."""


def picture(game: View) -> list[Scene]:
    scenario, options = scenario_of(game), game.options(Options)
    deployed = ", as deployed" if game.round and options.positions == "tracked" else ""
    plan = Plan(scenario.name + deployed, options.table, options.table, '"', (*_shapes(game),))
    forces = [Facts(f"{{{side}}}", (*_force(game, side),)) for side in SIDES]
    return [Facts("Score", (*_score(game),)), plan, *(facts for facts in forces if facts.items)]


def _shapes(game: View) -> Iterator[scene.Polygon | scene.Circle]:
    state = game.state(State)
    owners = {name: side for side, name in state.zones.items()}
    for name in ("A", "B"):
        owner = owners.get(name)
        label = f"Zone {name}: {{{owner}}}" if owner else f"Zone {name}"
        yield scene.Polygon("area", zone_named(game, name).points, owner, label)
    for number, piece in sorted(enumerate(state.terrain, 1), key=lambda each: not each[1].zonal):
        label = str(number)
        if isinstance(piece, Circle):
            x, y, radius = piece.x, piece.y, piece.radius
            yield scene.Circle("ground" if piece.zonal else "solid", x, y, radius, None, label)
        else:
            yield scene.Polygon("ground" if piece.zonal else "solid", piece.corners(), None, label)
    for marker, (x, y) in markers_of(game).items():
        yield scene.Circle("marker", x, y, _MARKER_RADIUS, state.holders.get(marker), marker)
    for card in state.cards.values():
        if card.face_down:
            label = state.title_of(card.id).removeprefix("card ")
            yield scene.Polygon("token", shape_of(game, card).corners(), card.side, label)
        for base in bases_of(state, card) if card.alive else ():
            yield scene.Circle("figure", base.x, base.y, base.radius, card.side, card.id[2:])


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
            yield profile.name, f"set aside, {cost}" if aside else cost
        elif card.face_down:
            yield state.title_of(card.id), f"face down, {cost}"
        else:
            left = f"{card.remaining} of {profile.warriors} left" if card.alive else "destroyed"
            yield state.title_of(card.id), f"{left}, {cost}"
