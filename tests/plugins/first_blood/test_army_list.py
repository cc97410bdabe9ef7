import pytest

from tests.support.army_lists import read
from tests.support.messages import mentions
from warband_core import LocalGame

OWN = {"name": "Bog Folk", "points": 90, "warriors": 3, "base_mm": 27.5}
LEVIES = {"profiles": ["levy", "levy", "ogre"]}
COLUMNS = "Name;Points;Warriors;Base (mm)\n"


@pytest.mark.parametrize(
    ("file", "muster"),
    [
        ('Profiles = ["Levy", "LEVY", "ogre"]', LEVIES),
        ({"type": "first-blood.muster", **LEVIES}, LEVIES),
        ({"name": "Mine", "profiles": [{"profile": "levy", "count": 2}, "ogre"]}, LEVIES),
        ("Unit,Qty,Points\nLevy,2x,75\nPikes,0,\nOgre,,175 pts\nTotal,3,325", LEVIES),
        ("Fen Raiders", {"list": "fen-raiders"}),
        (COLUMNS + "Bog Folk;90;3;", {"profiles": [OWN | {"base_mm": 27}]}),
        ('list = "Fen Raiders"', {"list": "fen-raiders"}),
        ({"profiles": [OWN]}, {"profiles": [OWN]}),
        (COLUMNS + "Bog Folk;90;3;27,5mm\nOgre;175;1;54 MM", {"profiles": [OWN, "ogre"]}),
        (COLUMNS + "Bog Folk;90;3;2.75E+01\nTotal;90;3;27.5", {"profiles": [OWN]}),
    ],
)
def test_a_list_becomes_a_muster_that_the_game_takes(file, muster):
    game = LocalGame(["first-blood"])
    [action] = read(game, file).actions
    assert action == {"type": "first-blood.muster", **muster}
    game.act("a1", action)
    assert game.waiting_for == ["b1"]


def test_a_profile_is_found_by_a_name_unlike_its_id():
    game = LocalGame(["first-blood"], packs=[{"first-blood": {"profiles": {"bf": OWN}}}])
    assert read(game, "Profile\nbog folk").actions[0]["profiles"] == ["bf"]


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("Profile\nLevy\nOger", [3, "Oger", "ogre"]),
        ("Profile,Count\nLevy,two", [2, "count"]),
        ("Profile,Count\nLevy,999999", [2, 24]),
        ("Profile,Count\nLevy,1\n,2", [3, "profile"]),
        ("Profile,How many\nLevy,2", [2, "how many"]),
        ("Profile,Points\nLevy,5", [2, "Levy", 75, 5]),
        ("Jarl, 90, 1, 27\nUgr, 110, 2, 54", [1, "Points"]),
        (COLUMNS + "Bog Folk;90;3;1in", [2, "base", "mm"]),
        (COLUMNS + "Bog Folk;1.000;3;27", [2, "points"]),
        (COLUMNS + "Bog Folk;90;0;27", [2, "warriors", 1]),
        ({"profiles": ["{a}"]}, [1, "' a '"]),
        ({"profiles": "levy"}, ["array"]),
        ({"list": "fen-raiders", **LEVIES}, ["profiles", "list"]),
        ({"type": "warband.muster"}, ["first-blood.muster"]),
    ],
)
def test_a_refusal_names_the_row_and_the_fix(file, values):
    assert mentions(read(LocalGame(["first-blood"]), file).detail, *values)


def test_a_base_matters_only_where_positions_are_tracked():
    game = LocalGame(["first-blood"], options={"first-blood": {"positions": "untracked"}})
    reading = read(game, COLUMNS + "Bog Folk;90;3;large")
    assert reading.actions[0]["profiles"] == [OWN | {"base_mm": 27}]
    assert not reading.remarks


def test_a_muster_without_a_base_is_logged_with_the_usual_one():
    """So that releases which need the base can still read it."""
    game = LocalGame(["first-blood"])
    baseless = {
        "type": "first-blood.muster",
        "profiles": [{"name": "A", "points": 9, "warriors": 3}],
    }
    for seat in ("a1", "b1"):
        game.act(seat, baseless)
    log = game._game.log
    written = b"".join([*log.lines[1:], *(opening.line for opening in log.openings.values())])
    assert written.count(b'"warriors":3') == written.count(b'"base_mm":27') > 2
