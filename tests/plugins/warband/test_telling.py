"""The board, the story and the served state."""

import msgspec

from tests.plugins.warband.battle import Battle, at, battle, duel, dummy
from warband_core import Counter


def test_the_aggressor_is_on_the_left_and_fast_is_on_top():
    board, _ = duel(at("ranger", "far", "fast"), at("reaver", "near", "slow")).game.scenes()
    assert board.rows == ("FAST", "SLOW")
    assert board.columns == ("FAR", "NEAR", "CLOSE", "CLOSE", "NEAR", "FAR")
    assert [(heading.side, heading.span) for heading in board.headings] == [("a", 3), ("b", 3)]
    cells = [(c.row, c.column, piece.id, piece.active) for c in board.cells for piece in c.pieces]
    assert cells == [(0, 0, "a1-1", True), (1, 4, "b1-1", False)]


def test_a_piece_shows_its_tokens_and_cards_and_the_fallen_stand_beside_the_board():
    game = battle([["mail", "firepot", "firepot"]], [dummy(1), at("reaver", "far")])
    board, facts = game.strike("a1-1", "firepot", "b1-1").game.scenes()
    piece, other = (piece for cell in board.cells for piece in cell.pieces)
    assert piece.counters == (
        Counter("POWER", 3, 3),
        Counter("ARMOUR", 4, 4),
        Counter("FURY", 1, 3),
    )
    assert piece.notes == ("Mail", "Firepot (used up)", "Firepot")
    assert other.id == "b2-1"
    assert dict(facts.items) == {
        "Round": "1",
        "Turn": "Aggressor SLOW",
        "To act": "Ann's Unit a1-1 (1 left)",
        "Incapacitated": "Bo's Unit b1-1",
    }


def test_the_board_is_there_before_anybody_is_on_it():
    game = Battle()
    assert game.game.scenes()[0].cells == ()
    board, facts = game.muster("b1", "reaver").game.scenes()
    assert (board.cells, dict(facts.items)["To be placed"]) == ((), "Bo's Reaver b1-1")


def test_the_story_tells_what_happened():
    game = duel(at("reaver", "near"), "mender").move("a1-1", zone="close")
    game.strike("a1-1", "hatchet", "b1-1").play("b1-1", "salve").move("b1-1", lane="fast")
    game.passes("b1-1").strike("a1-1", "dirk", "b1-1", "armour").strike("a1-1", "hatchet", "b1-1")
    story = " ".join(game.game.story())
    for sentence in (
        "Bo fields Mender b1-1 (POWER 9, ARMOUR 5), with Ash Staff, Padded Jack,",
        "Reaver a1-1 starts in NEAR, SLOW.",
        "Reaver a1-1 moves to CLOSE.",
        "Reaver a1-1 plays Hatchet at Mender b1-1.",
        "A direct hit of strength 11 takes 6 POWER from Mender b1-1.",
        "Mender b1-1 plays Salve on itself. Mender b1-1 regains 3 POWER.",
        "Mender b1-1 changes to the FAST lane.",
        "Mender b1-1 passes.",
        "An ARMOUR strike of strength 8 takes 5 ARMOUR from Mender b1-1.",
        "Mender b1-1 is incapacitated. Reaver a1-1 gains 1 FURY.",
    ):
        assert sentence in story


def test_the_state_is_plain_json_with_everything_public():
    game = duel("reaver", dummy(1)).strike("a1-1", "dirk", "b1-1")
    served = msgspec.json.decode(msgspec.json.encode(game.state))
    assert served["round"] == 1
    fallen = {"power": 0, "armour": 0, "fury": 0, "zone": "close", "lane": "slow"}
    assert fallen.items() <= served["units"]["b1-1"].items()
