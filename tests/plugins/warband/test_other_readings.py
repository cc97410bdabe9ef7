"""The options that replace our rulings: on W20 (W24), and on W6 (W25)."""

from itertools import product
from zipfile import ZipFile

import pytest

from tests.plugins.warband.battle import at, battle, duel, dummy, invented, refused
from tests.support.outside import ROOT
from warband_core import WarbandError
from warband_core.game.start import NewGame, start_game
from warband_core.local import _catalogue, seeded_notary
from warband_core.testing import check_plugin
from warband_rules.warband import ZONES

NEWER = (
    "repeat_cards",
    "across_middle",
    "consequences",
    "close_quarters",
    "hold_close",
    "place_in_turns",
)


def test_one_weapon_strikes_twice_but_a_one_use_card_is_still_used_up():
    game = duel("reaver", "bulwark", repeat_cards=True).strike("a1-1", "hatchet", "b1-1", "armour")
    assert not any(card.spent for card in game.game.scenes()[0].cells[0].pieces[0].cards)
    assert any("Hatchet" in label for label in game.labels("a1"))
    game.strike("a1-1", "hatchet", "b1-1")
    assert game.result.winner == "a"
    bomb = [invented(effect="strike", one_use=True), invented("Club", effect="strike")]
    game = duel(bomb, dummy(20), repeat_cards=True).strike("a1-1", "fist", "b1-1")
    with refused("W20"):
        game.strike("a1-1", "fist", "b1-1")


def test_a_plain_strike_is_repeated_too():
    game = duel(dummy(3), dummy(20), repeat_cards=True)
    assert (
        game.strike("a1-1", "straw", "b1-1").strike("a1-1", "straw", "b1-1").totals("b1-1")[0] == 14
    )


def rows(game):
    return {piece.id: cell.row for cell in game.game.scenes()[0].cells for piece in cell.pieces}


@pytest.mark.parametrize(("ours", "theirs"), [*product(ZONES, ZONES)])
def test_an_enemy_is_as_far_as_both_are_from_the_middle_and_is_drawn_so(ours, theirs):
    gap = ZONES.index(ours) + ZONES.index(theirs)
    for reach in range(3):
        bow = [invented("Bow", effect="strike", reach=reach)]
        game = duel(at(bow, ours), at(dummy(9), theirs), across_middle=True)
        assert rows(game)["b1-1"] - rows(game)["a1-1"] == gap
        assert any("Bow at" in label for label in game.labels("a1")) == (gap <= reach)
        if gap <= reach:
            assert game.strike("a1-1", "bow", "b1-1").totals("b1-1") == (8, 0)
        else:
            with refused("W25", reach, gap):
                game.strike("a1-1", "bow", "b1-1")


def test_friends_share_their_zones():
    healer = at([invented("Balm", effect="heal", amount=1)], "far")
    game = battle([at("ranger")], [at(dummy(20), "far"), healer], across_middle=True)
    game.strike("a1-1", "longbow", "b1-1").passes("a1-1").play("b2-1", "balm", "b1-1")
    assert game.totals("b1-1") == (13, 0)


@pytest.mark.parametrize("seat", ["a1", "b1"])
def test_a_move_lights_the_cell_in_which_the_unit_is_then_drawn(seat):
    for which in range(3):
        game = duel(at("reaver", "near"), at("reaver", "near"), across_middle=True)
        game.passes(*["a1-1"] * (seat == "b1"))
        move = [offer for offer in game.game.offers(seat) if offer.steps[-1].cell][which]
        cells = game.act(seat, move.action).game.scenes()[0].cells
        [there] = [(c.row, c.column) for c in cells for p in c.pieces if p.id == f"{seat}-1"]
        assert move.steps[-1].cell == there


@pytest.mark.process
def test_the_laws_of_all_plugins_hold_with_every_option_on():
    options = dict.fromkeys(NEWER, True)
    check_plugin("warband", options={"warband": options}, games=3)


def test_a_game_of_an_older_tournament_goes_without_the_newer_options():
    def start(**options):
        new = NewGame(["warband"], [["Ann"], ["Bo"]], {"warband": options}, format=1)
        return start_game(new, "old", _catalogue((), ["warband"]), seeded_notary(0))

    with ZipFile(ROOT / "tests/releases/format-1/duel.warband") as released:
        written = bytes(start(consequences=False).setup.options["warband"])
        assert written in released.read("log.jsonl")
    for option in NEWER:
        with pytest.raises(WarbandError) as refusal:
            start(**{option: True})
        assert refusal.value.code == "old-format"
