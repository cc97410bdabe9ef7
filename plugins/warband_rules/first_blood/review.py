"""Finding mistakes in packs, and games that could not be played."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from warband_core import SIDES, Mistake, Refusal, View, as_id, choose_from
from warband_rules.first_blood import hooks, muster
from warband_rules.first_blood.battlefield import card_size, scenario_of, zone_named
from warband_rules.first_blood.card_search import Room, find_places
from warband_rules.first_blood.content import BadLength, Content, Layout, Scenario, Zone, length_on
from warband_rules.first_blood.measure import areas_overlap, beyond_table, further_than, is_simple
from warband_rules.first_blood.names import zone_title
from warband_rules.first_blood.options import TABLES, Options
from warband_rules.first_blood.preparation import tactics_for
from warband_rules.first_blood.state import ZONES
from warband_rules.first_blood.terrain import fixed_terrain, layout_refusal
from warband_rules.first_blood.untracked import is_tracked


def content_mistakes(content: Content) -> Iterator[Mistake]:
    for name, listed in content.lists.items():
        yield from _unknown(("lists", name, "profiles"), listed.profiles, content.profiles)
    for name, layout in content.layouts.items():
        yield from _on_any_table(("layouts", name), partial(_layout_fault, layout))
    for name, scenario in content.scenarios.items():
        place = ("scenarios", name)
        yield from _unknown((*place, "tactics"), scenario.tactics, content.tactics)
        yield from _unknown((*place, "twists"), scenario.twists, content.twists)
        yield from _unknown((*place, "layout"), filter(None, [scenario.layout]), content.layouts)
        if len(set(map(as_id, scenario.tactics))) < 2:
            problem = "The players must take different Tactics, and there are fewer than two"
            yield Mistake((*place, "tactics"), problem, "list at least two")
        for key, zone in (("zone_a", scenario.zone_a), ("zone_b", scenario.zone_b)):
            if zone.points and zone != Zone(points=zone.points):
                problem = "A zone has either `points`, or `x` and `y`"
                yield Mistake((*place, key), problem, "remove one or the other")
        yield from _on_any_table(place, partial(_scenario_fault, scenario))


def _unknown(
    place: tuple[str, ...], names: Iterable[str], known: Mapping[str, object]
) -> Iterator[Mistake]:
    for name in names:
        if as_id(name) not in known:
            yield Mistake(place, f"No pack has '{name}'", choose_from(name, known))


def _on_any_table(
    place: tuple[str, ...], fault_on: Callable[[int], Mistake | None]
) -> Iterator[Mistake]:
    """Something given in inches may suit one table only; a game on another is refused then."""
    try:
        if (fault := fault_on(TABLES[-1])) and all(map(fault_on, TABLES)):
            yield Mistake((*place, *fault.place), fault.problem, fault.fix)
    except BadLength as length:
        fix = 'give inches as a number without quotes, or a share of the table such as "5T/12"'
        yield Mistake(place, f"'{length}' is not a length", fix)


def _layout_fault(layout: Layout, table: int) -> Mistake | None:
    if refusal := layout_refusal(layout.on(table), table):
        problem, _, fix = refusal.detail.partition("; ")
        return Mistake(("pieces",), problem, fix)
    return None


def _scenario_fault(scenario: Scenario, table: int) -> Mistake | None:
    zones = {"zone_a": scenario.zone_a.on(table), "zone_b": scenario.zone_b.on(table)}
    markers = [length_on(table, length) for marker in scenario.markers for length in marker]
    for name, zone in zones.items():
        if not is_simple(zone):
            problem = "The zone crosses itself or has no area"
            return Mistake((name,), problem, "list its corners in order round its edge")
        if further_than(beyond_table(zone, table), 0):
            return Mistake((name,), f'The zone goes off a {table}" table', "keep it from 0 to T")
    if areas_overlap(*zones.values()):
        return Mistake(("zone_b",), "The two Deployment Zones overlap", "move them apart")
    if not all(0 <= length <= table for length in markers):
        return Mistake(("markers",), f'A marker is off a {table}" table', "keep it from 0 to T")
    return None


def setup_refusal(game: View) -> Refusal | None:
    options, content = game.options(Options), game.content(Content)
    if len(game.seats) != 2:
        return Refusal("F1", "First Blood has exactly two players; give each side one name")
    if as_id(options.scenario) not in content.scenarios:
        fix = choose_from(options.scenario, content.scenarios)
        return Refusal("F2", f"There is no scenario '{options.scenario}'; {fix}")
    if fault := _scenario_fault(scenario_of(game), options.table):
        return Refusal("F3", f"{fault.problem}; choose another table or scenario")
    if isinstance(options.terrain, str) and as_id(options.terrain) not in content.layouts:
        fix = choose_from(options.terrain, content.layouts)
        return Refusal("F4", f"There is no layout '{options.terrain}'; {fix}")
    for side in SIDES:
        if not any(muster.offers(game, side)):
            return Refusal("F1", f"No legal list costs {options.points} points or less; allow more")
        if len(tactics_for(game, side)) < 2:
            return Refusal("F6", "Each player needs at least two Tactics to choose from")
    return layout_refusal(fixed_terrain(game) or (), options.table) or _deployment_refusal(game)


def _deployment_refusal(game: View) -> Refusal | None:
    if not is_tracked(game):
        if (scenario := scenario_of(game)).needs_positions:
            fix = "track them, or choose another scenario"
            return Refusal("R0", f"The scenario {scenario.name} needs the positions; {fix}")
        if any(game.ask(hooks.first_blood_reports_opening, game=game)):
            return None
        return Refusal("R0", "This game's combat needs to know the positions; track them")
    solid = tuple(piece for piece in fixed_terrain(game) or () if not piece.zonal)
    for name in ZONES:
        if not find_places(Room(zone_named(game, name), card_size(game), solid, (), 0)):
            nowhere = f"No card fits in the {zone_title(game, name)}"
            return Refusal("F8", f"{nowhere}; use smaller cards or more room")
    return None
