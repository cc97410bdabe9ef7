import pytest

from tests.support.army_lists import read_units
from tests.support.messages import mentions

SWORD = {"cards": ["arming-sword", "mail"]}
REAVER = {"loadout": "reaver"}
CLUB = {"name": "Club", "type": "HAND", "power": 3, "armour": 0}


@pytest.mark.parametrize(
    ("file", "musters"),
    [
        ('Loadout = "REAVER"', [REAVER]),
        ({"type": "warband.muster", **SWORD}, [SWORD]),
        ({"cards": [CLUB]}, [{"cards": [CLUB]}]),
        ({"Units": ["Reaver", {"Cards": ["Arming Sword", "MAIL"]}]}, [REAVER, SWORD]),
        ("Card\nArming Sword\nMail", [SWORD]),
        ("Arming Sword\nMail", [SWORD]),
        ("Arming Sword, Mail", [SWORD]),
        ("Reaver x2", [REAVER, REAVER]),
        ("- Reaver\n- Brute: Arming Sword, Mail", [REAVER, SWORD]),
        ("Unit 1\nArming Sword\nMail\nUnit 2\n2x Dirk", [SWORD, {"cards": ["dirk", "dirk"]}]),
        ("Brute\n  - Arming Sword\n  - Mail\nReaver", [SWORD, REAVER]),
        ("Unit,No.,Card\nA,1,Arming Sword\n,2,Mail\nB,1,Dirk", [SWORD, {"cards": ["dirk"]}]),
        ("Unit,Card\nA,\n,Arming Sword\n,Mail", [SWORD]),
        (
            {
                "roster": {
                    "selections": [
                        {
                            "name": "Brute",
                            "selections": [{"name": "Arming Sword"}, {"name": "Mail"}],
                        }
                    ]
                }
            },
            [SWORD],
        ),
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
    game, reading = read_units(file, len(musters))
    actions = list(reading.actions)
    assert actions == [{"type": "warband.muster", **muster} for muster in musters]
    for action in actions:
        game.act("a1", action)
    assert game.waiting_for == ["b1"]


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("Loadout\nReaver\nRanger", [2, 2, 3, 1]),
        ({"units": ["reaver", "ranger"]}, [2, 1]),
        ("Card\nDirk\nMale", [3, "Male"]),
        ("Loadout\nRiever", [2, "Riever", "reaver"]),
        ("Card\nDirk\nGreataxe", [2, 1, "HAND", "TWO-HANDED"]),
        ("Card,Loadout\nDirk,Reaver", [2, "Unit", "loadout"]),
        ("Card,Power\nDirk,9", [2, "Dirk"]),
        ("Card,Power\nClub,3", ["type", "power", "armour"]),
        ("Card,Type,Power,Armour\nClub,HAND,lots,0", [2, "power", "number"]),
        ("Card,Card 2\nDirk,Mail", [2, "card 2"]),
        ("Reaver\nTotal: 1", [2, 1]),
        ("Reaver: Dirk", [1, "Reaver"]),
        ("Brute: Dirk, Male", [1, "Male"]),
        ({"units": [3]}, [1, "'3'"]),
        ({"cards": "dirk"}, ["array"]),
        ({"profiles": ["levy"]}, ["profiles"]),
    ],
)
def test_a_refusal_names_the_row_and_the_fix(file, values):
    assert mentions(read_units(file)[1].detail, *values)
