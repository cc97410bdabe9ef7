import pytest

from warband_core import LocalGame
from warband_rules.warband.deployment import read_list
from warband_service.sheets.army_lists import read_army_list

SWORD = {"cards": ["arming-sword", "mail"]}
REAVER = {"loadout": "reaver"}
CLUB = {"name": "Club", "type": "HAND", "power": 3, "armour": 0}


def fielding(units):
    return LocalGame(["warband"], options={"warband": {"units_per_player": units}})


def read(game, file):
    return read_list(game.view(), read_army_list(file.encode()) if isinstance(file, str) else file)


@pytest.mark.parametrize(
    ("file", "musters"),
    [
        ('Loadout = "REAVER"', [REAVER]),
        ({"type": "warband.muster", **SWORD}, [SWORD]),
        ({"cards": [CLUB]}, [{"cards": [CLUB]}]),
        ({"Units": ["Reaver", {"Cards": ["Arming Sword", "MAIL"]}]}, [REAVER, SWORD]),
        ("Card\nArming Sword\nMail", [SWORD]),
        ("Card,Qty\nDirk,2", [{"cards": ["dirk", "dirk"]}]),
        ("Loadout,Count\nReaver,2\nTotal,2", [REAVER, REAVER]),
        ("Loadout,Count\nReaver,2.0", [REAVER, REAVER]),
        ("Unit\nReaver\nReaver", [REAVER, REAVER]),
        ("Unit,Card,Loadout\n1,,Reaver\n2,Arming Sword,\n,Mail,", [REAVER, SWORD]),
        ("Unit,Card\nA,Arming Sword\nB,Dirk\na,Mail", [SWORD, {"cards": ["dirk"]}]),
        ('Unit,Cards\nA,"Arming Sword, Mail"', [SWORD]),
        ("Card,Type,Power,Armor\nDirk,hand,2,0\nClub,HAND,3,0", [{"cards": ["dirk", CLUB]}]),
        (
            "Card,Type,Power,Armour,Effect,Modifier,One use\nClub,HAND,3,0,strike,+1,Yes",
            [{"cards": [{**CLUB, "effect": "strike", "modifier": 1, "one_use": True}]}],
        ),
    ],
)
def test_a_list_becomes_musters_that_the_game_takes(file, musters):
    game = fielding(len(musters))
    actions = read(game, file)
    assert actions == [{"type": "warband.muster", **muster} for muster in musters]
    for action in actions:
        game.act("a1", action)
    assert game.waiting_for == ["b1"]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("Loadout\nReaver\nRanger", "has 2 Units (from row 2, 3), but each player fields 1"),
        ({"units": ["reaver", "ranger"]}, "has 2 Units, but each player fields 1"),
        ("Card\nDirk\nMale", "Row 3: No card is called 'Male'"),
        ("Loadout\nRiever", "Row 2: No loadout is called 'Riever'; use 'reaver'"),
        ("Card\nDirk\nGreataxe", "Unit 1 (row 2): HAND and TWO-HANDED"),
        ("Card,Loadout\nDirk,Reaver", "Row 2: Give a Unit either"),
        ("Card,Power\nDirk,9", "Row 2: The values given for Dirk are not those on the card"),
        ("Card,Power\nClub,3", "give its type, power and armour"),
        ("Card,Type,Power,Armour\nClub,HAND,lots,0", "power is not valid (Expected a whole number"),
        ("Card,Card 2\nDirk,Mail", "Row 2: The heading 'card_2'"),
        ({"units": [3]}, "Unit 1: '3' is neither a name nor a table"),
        ({"cards": "dirk"}, "as an array"),
        ({"profiles": ["levy"]}, "this has profiles"),
    ],
)
def test_a_refusal_names_the_row_and_the_fix(file, said):
    assert said in read(fielding(1), file).detail
