"""Warband's table in a pack."""

import pytest

from tests.plugins.warband.battle import Battle, duel
from tests.support.messages import mentions
from warband_core import LocalGame, WarbandError
from warband_rules.warband import BUNDLED_EFFECTS, Content

CARD = '[warband.cards.flail]\nname = "Iron Flail"\ntype = "Hand"\npower = 6\narmour = 0\n'
LOADOUT = '[warband.loadouts.brute]\nname = "Big Brute"\n'


def test_the_starter_pack_shows_every_effect_and_its_loadouts_are_legal_by_default():
    game = LocalGame(rules=["warband"], sides=[["Ann"], ["Bo"]])
    cards = game.view().content(Content).cards.values()
    assert {card.effect for card in cards} == {None, *BUNDLED_EFFECTS}
    ready_made = {offer.action.loadout for offer in game.offers("a1") if not offer.open_ended}
    assert ready_made == {"bulwark", "reaver", "ranger", "mender"}


def test_a_pack_adds_cards_and_loadouts_that_go_by_id_or_name():
    pack = CARD + 'effect = "STRIKE"\n' + LOADOUT + 'cards = ["Iron Flail", "FLAIL"]'
    game = duel("Big Brute", "bulwark", packs=[pack])
    game.strike("a1-1", "flail", "b1-1").strike("a1-1", "iron flail", "b1-1")
    assert game.unit("b1-1").power == 9 - 2 * 3


@pytest.mark.parametrize(
    ("pack", "values"),
    [
        (CARD + 'effect = "stike"', ["'strike'"]),
        (CARD + 'effect = "strike"\namount = 2', ["modifier"]),
        (CARD + 'effect = "heal"', ["warband.cards.flail.amount", 1]),
        (CARD + "reach = 1", ["warband.cards.flail.effect", "reach"]),
        (CARD + "points = nan", ["warband.cards.flail.points"]),
        (CARD + "points = -1", ["warband.cards.flail.points", -1]),
        (CARD + "pionts = 1", ["warband.cards.flail.pionts", "points"]),
        (CARD.replace("Iron Flail", "Flail\\n"), ["warband.cards.flail.name"]),
        (LOADOUT + 'cards = ["hatchit"]', ["'hatchet'"]),
        (LOADOUT + 'cards = ["mail", "plate"]', ["BODY"]),
        (LOADOUT + 'cards = ["dirk", "longbow"]', ["W8"]),
        (LOADOUT + "cards = []", ["warband.loadouts.brute.cards", 1, "POWER"]),
    ],
)
def test_a_mistake_in_a_pack_is_named(pack, values):
    with pytest.raises(WarbandError) as error:
        Battle(packs=[pack])
    assert mentions(error.value.detail, *values)


def test_a_costly_loadout_is_no_mistake_but_is_offered_only_where_it_is_legal():
    pack = LOADOUT + 'cards = ["longbow", "plate", "iron-helm"]'
    assert not any("Big Brute" in label for label in Battle(packs=[pack]).labels("a1"))
    assert any("Big Brute" in label for label in Battle(packs=[pack], unit_points=115).labels("a1"))
