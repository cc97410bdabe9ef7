import pytest

from warband_core import LocalGame
from warband_rules.first_blood.deployment import read_list
from warband_service.sheets.army_lists import read_army_list

OWN = {"name": "Bog Folk", "points": 90, "warriors": 3, "base_mm": 27.5}
LEVIES = {"profiles": ["levy", "levy", "ogre"]}
COLUMNS = "Name;Points;Warriors;Base (mm)\n"


def read(game, file):
    return read_list(game.view(), read_army_list(file.encode()) if isinstance(file, str) else file)


@pytest.mark.parametrize(
    ("file", "muster"),
    [
        ('Profiles = ["Levy", "LEVY", "ogre"]', LEVIES),
        ({"type": "first-blood.muster", **LEVIES}, LEVIES),
        ({"name": "Mine", "profiles": [{"profile": "levy", "count": 2}, "ogre"]}, LEVIES),
        ("Unit,Qty,Points\nLevy,2x,75\nPikes,0,\nOgre,,175 pts\nTotal,3,325", LEVIES),
        ('list = "Fen Raiders"', {"list": "fen-raiders"}),
        ({"profiles": [OWN]}, {"profiles": [OWN]}),
        (COLUMNS + "Bog Folk;90;3;27,5mm\nOgre;175;1;54 MM", {"profiles": [OWN, "ogre"]}),
        (COLUMNS + "Bog Folk;90;3;2.75E+01\nTotal;90;3;27.5", {"profiles": [OWN]}),
    ],
)
def test_a_list_becomes_a_muster_that_the_game_takes(file, muster):
    game = LocalGame(["first-blood"])
    [action] = read(game, file)
    assert action == {"type": "first-blood.muster", **muster}
    game.act("a1", action)
    assert game.waiting_for == ["b1"]


def test_a_profile_is_found_by_a_name_unlike_its_id():
    game = LocalGame(["first-blood"], packs=[{"first-blood": {"profiles": {"bf": OWN}}}])
    assert read(game, "Profile\nbog folk")[0]["profiles"] == ["bf"]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("Profile\nLevy\nOger", "Row 3: there is no profile 'Oger'; use 'ogre'"),
        ("Profile,Count\nLevy,two", "Row 2: give the count as a whole number"),
        ("Profile,Count\nLevy,999999", "Row 2: a list has at most 24"),
        ("Profile,Count\nLevy,1\n,2", "Row 3: no profile is named"),
        ("Profile,How many\nLevy,2", "Row 2: the number under 'how many'"),
        ("Profile,Points\nLevy,5", "Row 2: for one Levy, points is 75, not 5"),
        (COLUMNS + "Bog Folk;90;3;", "give points, warriors and base: this has no base"),
        ("Jarl, 90, 1, 27\nUgr, 110, 2, 54", "begin with the line 'Profile, Points, Warriors"),
        (COLUMNS + "Bog Folk;90;3;1in", "Row 2: give the base in mm"),
        (COLUMNS + "Bog Folk;1.000;3;27", "Row 2: give points as a whole number"),
        (COLUMNS + "Bog Folk;90;0;27", "Row 2: give warriors as a whole number from 1"),
        ({"profiles": ["{a}"]}, "Profile 1: there is no profile ' a '"),
        ({"profiles": "levy"}, "as an array"),
        ({"list": "fen-raiders", **LEVIES}, "Give either"),
        ({"type": "warband.muster"}, "needs 'first-blood.muster'"),
    ],
)
def test_a_refusal_names_the_row_and_the_fix(file, said):
    assert said in read(LocalGame(["first-blood"]), file).detail
