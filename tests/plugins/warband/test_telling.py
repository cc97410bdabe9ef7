"""The board, the story and the served state."""

import re
from itertools import product
from random import Random

import msgspec
import pytest

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy
from warband_rules.warband import ZONES, title_of


@pytest.mark.parametrize(("ours", "theirs"), [*product(ZONES, ZONES)])
def test_units_are_drawn_as_many_rows_apart_as_a_card_must_reach(ours, theirs):
    game = duel(at("reaver", ours, "fast"), at("mender", theirs, "slow"))
    board, _ = game.game.scenes()
    cells = {piece.id: cell for cell in board.cells for piece in cell.pieces}
    places = [(board.rows[cell.row], board.columns[cell.column]) for cell in cells.values()]
    assert sorted(places) == sorted([(ours.upper(), "FAST"), (theirs.upper(), "SLOW")])
    can_strike = any("Hatchet" in label for label in game.labels("a1"))
    assert can_strike == (cells["a1-1"].row == cells["b1-1"].row)


def titles(game, reader=None):
    return [title_of(game.game.view(), unit, reader) for unit in game.state.units.values()]


def test_a_unit_has_a_number_among_its_side_and_an_owner_where_both_sides_have_one():
    twin = '[warband.loadouts.twin]\nname = "Reaver 2"\ncards = ["dirk"]'
    game = battle(["reaver", "twin", "reaver"], ["mender", "reaver"], packs=[twin])
    theirs = ["Mender", "{b2}'s Reaver"]
    assert titles(game) == ["{a1}'s Reaver 1", "Reaver 2", "{a3}'s Reaver 3", *theirs]
    assert titles(game, "a") == ["Reaver 1", "Reaver 2", "Reaver 3", *theirs]
    pieces = game.game.scenes()[0].cells[0].pieces
    assert [piece.title for piece in pieces] == [*titles(game, "a")[:4], "Reaver"]


def test_a_unit_of_loose_cards_goes_by_their_loadout_or_else_its_chief_weapon():
    ranger = ["firepot", "leather-hood", "padded-jack", "longbow"]
    game = battle([ranger, ranger[1:]], [["plate", "dirk", "sling"], ["iron-helm", "mail"]])
    assert titles(game) == ["Ranger", "Longbow Unit", "Dirk Unit", "Mail Unit"]
    assert {unit.name for unit in game.state.units.values()} == {"Unit"}


def test_no_id_is_in_anything_that_a_player_reads():
    game, random = Battle(units_per_player=3).game, Random(1)
    while not game.result:
        seat = game.waiting_for[0]
        offers = [offer for offer in game.offers(seat) if not offer.needs_narration]
        steps = [step for offer in offers for step in offer.steps]
        read = [each.label + each.detail for each in offers + steps]
        assert not re.search(r"[ab]1-\d", " ".join([*read, str(game), game.story()[-1]]))
        game.act(seat, random.choice(offers).action)


def test_a_piece_shows_its_tokens_and_cards_and_the_fallen_lie_where_they_fell():
    game = battle([["mail", "firepot", "firepot"]], [dummy(1), at("reaver", "far")])
    board, facts = game.strike("a1-1", "firepot", "b1-1").game.scenes()
    piece, fallen, other = (piece for cell in board.cells for piece in cell.pieces)
    counters = [(counter.name, counter.value, counter.most) for counter in piece.counters]
    assert counters == [("POWER", 3, 3), ("ARMOUR", 4, 4), ("FURY", 1, 3)]
    cards = [(card.title, bool(card.spent)) for card in piece.cards]
    assert cards == [("Mail", False), ("Firepot", True), ("Firepot", False)]
    assert (fallen.id, bool(fallen.spent), piece.spent, board.beside) == ("b1-1", True, "", ())
    assert piece.notes == ("Mail", "Firepot (used up)", "Firepot")
    assert other.id == "b2-1"
    assert dict(facts.items) == {
        "Round": "1",
        "Aggressor": "Ann, who goes first in each lane",
        "Turn": "Ann's SLOW Units",
        "To act": "Ann's Mail Unit (1 left)",
        "Incapacitated": "Bo's Straw Unit",
    }


def test_the_board_is_there_before_anybody_is_on_it():
    game = Battle()
    assert game.game.scenes()[0].cells == ()
    board, facts = game.muster("b1", "reaver").game.scenes()
    assert (board.cells, dict(facts.items)["To be placed"]) == ((), "Bo's Reaver")


def test_the_story_tells_what_happened():
    game = duel(at("reaver", "near"), "mender").move("a1-1", zone="close")
    game.strike("a1-1", "hatchet", "b1-1").play("b1-1", "salve").move("b1-1", lane="fast")
    game.passes("b1-1").strike("a1-1", "dirk", "b1-1", "armour").strike("a1-1", "hatchet", "b1-1")
    story = " ".join(game.game.story())
    for sentence in (
        "Bo fields Mender (POWER 9, ARMOUR 5), with Ash Staff, Padded Jack,",
        "Reaver starts in NEAR, SLOW.",
        "Reaver moves to CLOSE.",
        "Reaver plays Hatchet at Mender.",
        "A direct hit of strength 11 takes 6 POWER from Mender.",
        "Mender plays Salve on itself. Mender regains 3 POWER.",
        "Mender changes to the FAST lane.",
        "Mender passes.",
        "An ARMOUR strike of strength 8 takes 5 ARMOUR from Mender.",
        "Mender is incapacitated. Reaver gains 1 FURY.",
    ):
        assert sentence in story


def test_the_state_is_plain_json_with_everything_public():
    game = duel("reaver", dummy(1)).strike("a1-1", "dirk", "b1-1")
    served = msgspec.json.decode(msgspec.json.encode(game.state))
    assert served["round"] == 1
    fallen = {"power": 0, "armour": 0, "fury": 0, "zone": "close", "lane": "slow"}
    assert fallen.items() <= served["units"]["b1-1"].items()
