from pathlib import Path

from warband_core import LocalGame
from warband_core.testing import check_plugin, given
from warband_rules.warband import Muster, Place, Play, PrintedCard, Struck

RULE = Path(__file__).with_name("last_stand.py")
KNIFE = PrintedCard(name="Knife", type="HAND", power=3, armour=0, effect="strike")
CLUB = PrintedCard(name="Club", type="HAND", power=9, armour=1, effect="strike")


def test_a_unit_at_three_power_strikes_two_harder():
    given(
        LocalGame(["warband", "last-stand"], plugins=[RULE]),
        ("a1", Muster(cards=(KNIFE,))),
        ("b1", Muster(cards=(CLUB,))),
        ("a1", Place("a1-1", "close", "slow")),
        ("b1", Place("b1-1", "close", "slow")),
    ).when("a1", Play("a1-1", "knife", target="b1-1", aim="power")).then(
        Struck("a1-1", "b1-1", "power", strength=5, damage=4)
    )


def test_it_keeps_the_laws_of_all_plugins():
    check_plugin(RULE, games=3)
