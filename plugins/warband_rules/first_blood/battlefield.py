"""What the options, the scenario and the state make of the table."""

import functools
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from msgspec.structs import asdict

from warband_core import Side, View, as_id, other_side
from warband_rules.first_blood import hooks
from warband_rules.first_blood.content import Content, Profile, Scenario, Tactic, length_on
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.shapes import Circle, Point, Polygon, Rectangle, Shape, radius_of
from warband_rules.first_blood.state import Card, Listed, State, ZoneName

USUAL: dict[hooks.Distance, float] = {"enemy-gap": 9, "reveal-range": 3, "marker-range": 3}


def scenario_of(game: View) -> Scenario:
    return game.content(Content).scenarios[as_id(game.options(Options).scenario)]


def listed_in(game: View, profiles: Iterable[str | Profile]) -> tuple[Listed, ...]:
    """Profiles that are spelt out, or that the game's packs have, as a list holds them."""
    known = game.content(Content).profiles
    return tuple(
        Listed(**asdict(known[as_id(each)]), id=as_id(each))
        if isinstance(each, str)
        else Listed(**asdict(each))
        for each in profiles
    )


def tactic_of(game: View, side: Side) -> Tactic | None:
    return game.content(Content).tactics.get(game.state(State).tactics.get(side, ""))


def twists_of(game: View) -> tuple[str, ...]:
    """The ids of the twists in force."""
    added = chain(*game.ask(hooks.first_blood_twists, game=game))
    return _ids_once_each((*scenario_of(game).twists, *added))


@functools.lru_cache(maxsize=256)
def _ids_once_each(names: tuple[str, ...]) -> tuple[str, ...]:
    """Every reach and every strike in a bridged game asks for the twists."""
    return tuple(dict.fromkeys(map(as_id, names)))


def markers_of(game: View) -> dict[str, Point]:
    table = game.options(Options).table
    return {
        f"m{number}": (length_on(table, x), length_on(table, y))
        for number, (x, y) in enumerate(scenario_of(game).markers, 1)
    }


def zone_named(game: View, name: ZoneName) -> Polygon:
    scenario = scenario_of(game)
    return (scenario.zone_a if name == "A" else scenario.zone_b).on(game.options(Options).table)


def zone_of(game: View, side: Side) -> Polygon:
    return zone_named(game, game.state(State).zones[side])


def distance_for(game: View, side: Side, distance: hooks.Distance) -> float:
    usual, tactic = USUAL[distance], tactic_of(game, side)
    if distance == "reveal-range" and tactic and tactic.reveal_range is not None:
        usual = tactic.reveal_range
    bonuses = game.ask(hooks.first_blood_distance_bonus, game=game, side=side, distance=distance)
    return max(0.0, usual + sum(bonuses))


def card_size(game: View) -> tuple[float, float]:
    """G1: at 0°, a card's short side lies along x."""
    size = game.options(Options).card_size
    return min(size), max(size)


def shape_of(game: View, card: Card) -> Rectangle:
    assert card.x is not None, "only a card that lay on the table has a shape"
    assert card.y is not None
    return Rectangle(card.x, card.y, *card_size(game), card.angle)


def bases_of(state: State, card: Card) -> list[Circle]:
    profile = state.profile_of(card)
    return [Circle(x, y, radius_of(profile.base_mm)) for x, y in card.warriors] if profile else []


class Obstacle(NamedTuple):
    """A piece of terrain by its number, a face-down card, or a card's Warrior by its number."""

    card: str | None
    number: int = 0


def obstacles(game: View) -> dict[Obstacle, Shape]:
    """Everything that no card or base may overlap."""
    state = game.state(State)
    found: dict[Obstacle, Shape] = {
        Obstacle(None, number): piece
        for number, piece in enumerate(state.terrain, 1)
        if not piece.zonal
    }
    for card in state.cards.values():
        if card.face_down:
            found[Obstacle(card.id)] = shape_of(game, card)
        for number, base in enumerate(bases_of(state, card), 1):
            found[Obstacle(card.id, number)] = base
    return found


def next_in_turn(state: State, done: dict[Side, int], left: dict[Side, int]) -> Side | None:
    """F7, F11: the First Player begins, and when one player runs out the other does the rest."""
    first = state.first_player or "a"
    second = other_side(first)
    order = (first, second) if done[first] <= done[second] else (second, first)
    return next((side for side in order if left[side]), None)
