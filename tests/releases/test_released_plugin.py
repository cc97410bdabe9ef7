"""What a plugin written against the release reads from the bundled rules stays as it was.

It may have put those values in its events, which an audit decides again and compares.
"""

from warband_core import LocalGame
from warband_rules import first_blood, warband


def test_units_of_one_name_have_titles_of_their_own():
    game = LocalGame(["warband"])
    for seat in ("a1", "b1"):
        game.act(seat, warband.Muster(loadout="reaver"))
    units = game.view().state(warband.State).units.values()
    assert [unit.title for unit in units] == ["Reaver a1-1", "Reaver b1-1"]


def test_a_cards_title_ends_in_its_id():
    game = LocalGame(["first-blood"], options={"first-blood": {"terrain": []}})
    for seat in ("a1", "b1"):
        game.act(seat, first_blood.Muster(profiles=("ogre",)))
    while not (cards := game.view().state(first_blood.State).cards):
        seat = game.waiting_for[0]
        game.act(seat, game.offers(seat)[0].action)
    [card] = cards
    titles = [game.view(viewer).state(first_blood.State).title_of(card) for viewer in (seat, None)]
    assert titles == [f"Ogre {card}", f"card {card}"]
