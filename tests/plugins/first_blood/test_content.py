"""The starter content is fair and adds up, and a pack that contradicts itself is refused."""

import pytest

from tests.plugins.first_blood import ruler
from tests.plugins.first_blood.table import Table
from tests.support.messages import mentions
from warband_core import LocalGame
from warband_core.rules.packs.pack import BadContent
from warband_rules.first_blood import Circle, Content, markers_of

STARTER = LocalGame(["first-blood"]).view().content(Content)


def outlines(shapes, table, turned):
    def at(x, y):
        return (round(table - x, 6), round(table - y, 6)) if turned else (round(x, 6), round(y, 6))

    def outline(shape):
        if isinstance(shape, Circle):
            return at(shape.x, shape.y), shape.radius
        return frozenset(at(*corner) for corner in shape.corners())

    return {(outline(shape), shape.zonal) for shape in shapes}


@pytest.mark.parametrize("name", STARTER.scenarios)
def test_a_starter_layout_is_legal_and_the_same_from_both_zones_on_every_table(name):
    scenario = STARTER.scenarios[name]
    layout = STARTER.layouts[scenario.layout]
    assert "unofficial" in layout.name
    for table in range(24, 49):
        options = {
            "scenario": name,
            "table": table,
            "terrain": scenario.layout,
            "card_size": [5, 5],
        }
        markers = markers_of(LocalGame(["first-blood"], options={"first-blood": options}).view())
        pieces, zones = layout.on(table), (scenario.zone_a.on(table), scenario.zone_b.on(table))
        points = [Circle(x, y, 1) for x, y in markers.values()]
        for mine, theirs in ((pieces, pieces), (points, points), (zones[:1], zones[1:])):
            assert outlines(mine, table, False) == outlines(theirs, table, True), table
        for piece in (piece for piece in pieces if not piece.zonal):
            solid = (
                (piece.x, piece.y, piece.radius)
                if isinstance(piece, Circle)
                else [*piece.corners()]
            )
            assert all(ruler.to_shape(solid, marker) > 1 for marker in markers.values())


def test_the_starter_lists_cost_the_default_points():
    lists = STARTER.lists.values()
    assert {sum(STARTER.profiles[p].points for p in each.profiles) for each in lists} == {500}


def scenario(**changes):
    fields = {"name": '"X"', "zone_a": "{ y = [0, 9] }", "zone_b": "{ y = [15, 24] }"}
    fields |= {"tactics": '["feint", "bluff"]', **changes}
    return "[first-blood.scenarios.x]\n" + "\n".join(f"{k} = {v}" for k, v in fields.items())


@pytest.mark.parametrize(
    ("pack", "values"),
    [
        (scenario(zone_b="{ y = [8, 24] }"), ["first-blood.scenarios.x.zone_b", "Zones"]),
        (scenario(zone_b='{ y = [15, "2T"] }'), ["first-blood.scenarios.x.zone_b", 48]),
        (scenario(zone_a="{ y = [3, 3] }"), ["first-blood.scenarios.x.zone_a", "corners"]),
        (
            scenario(zone_a="{ y = [0, 9], points = [[0, 0], [9, 0], [0, 9]] }"),
            ["first-blood.scenarios.x.zone_a", "points", "x", "y"],
        ),
        (scenario(zone_a='{ y = [0, "half"] }'), ["half", "5T/12"]),
        (scenario(zone_a="{ y = [0, nan] }"), ["first-blood.scenarios.x.zone_a.y.2", "nan"]),
        (scenario(markers="[[-1, 3]]"), ["first-blood.scenarios.x.markers", 48]),
        (scenario(tactics='["feint", "FEINT"]'), ["first-blood.scenarios.x.tactics", "two"]),
        (scenario(twists='["dawn-mits"]'), ["dawn-mist"]),
        (scenario(layout='"nowhere"'), ["first-blood.scenarios.x.layout", "nowhere"]),
        ('[first-blood.lists]\nx = { name = "X", profiles = ["scuot"] }', ["scout"]),
    ],
)
def test_a_mistake_in_a_pack_is_named(pack, values):
    with pytest.raises(BadContent) as bad:
        Table(packs=[pack])
    assert mentions(bad.value.detail, *values)


def test_a_pack_with_a_bom_crlf_and_capitals_just_works():
    pack = scenario(tactics='["FEINT", "Bluff"]', markers='[["t / 2", 3]]').replace(".x]", ".X]")
    game = Table(scenario="x", packs=[pack.replace("\n", "\r\n").encode("utf-8-sig")]).prepare()
    assert (markers_of(game.view), game.state.phase) == ({"m1": (24, 3)}, "placing")
