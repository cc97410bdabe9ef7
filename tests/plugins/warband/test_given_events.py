"""The events that only house rules give: each counter can fall and rise, within its bounds."""

import pytest

from tests.plugins.warband.battle import at, battle, duel, dummy, house, invented, refused
from warband_core import PluginFailed
from warband_rules import warband as w

SWORD = invented("Sword", power=5, effect="strike")
BOMB = invented("Bomb", "BAG", effect="strike", one_use=True)


def after(kind, *given):
    """A house rule that gives these events whenever one of this kind happens."""
    return house(react=lambda events: given if kind in map(type, events) else None)


def from_the_start(*given):
    return duel([SWORD, BOMB], dummy(30), house=after(w.TurnsSet, *given))


@pytest.mark.parametrize(("lost", "left"), [(1, 1), (5, 0)])
def test_fury_is_lost_down_to_nothing(lost, left):
    assert (
        from_the_start(w.FuryGained("a1-1", 2), w.FuryLost("a1-1", lost)).unit("a1-1").fury == left
    )


def test_a_negative_gain_is_told_as_the_loss_that_it_is():
    gained, lost = (
        from_the_start(w.FuryGained("a1-1", 2), event).game.story()
        for event in (w.FuryGained("a1-1", -1), w.FuryLost("a1-1", 1))
    )
    assert gained == lost


def test_a_negative_loss_is_the_plugins_fault():
    with pytest.raises(PluginFailed) as failure:
        from_the_start(w.FuryLost("a1-1", -1))
    assert failure.value.plugin == "house"


def test_power_rises_with_its_maximum():
    unit = from_the_start(w.Empowered("b1-1", 2)).unit("b1-1")
    assert (unit.power, unit.max_power) == (32, 32)


def test_a_unit_that_loses_its_last_action_hands_the_turn_on():
    game = duel([SWORD], dummy(30), house=after(w.Struck, w.ActionsLost("a1-1", 3)))
    game.strike("a1-1", "sword", "b1-1")
    assert (game.unit("a1-1").actions, game.waiting_for) == (0, ["b1"])


def test_a_unit_whose_turn_is_past_takes_its_new_action_next():
    rule = after(w.Moved, w.ActionsGained("a1-1", 1))
    game = duel([SWORD], dummy(30), house=rule).passes("a1-1").move("b1-1", zone="near")
    assert game.waiting_for == ["b1"]
    assert (game.passes("b1-1").waiting_for, game.state.round) == (["a1"], 1)
    assert game.passes("a1-1").state.round == 2


def test_a_fallen_unit_gains_nothing():
    rule = after(w.Incapacitated, w.ActionsGained("b1-1", 1), w.Empowered("b1-1", 1))
    game = battle([[SWORD]], [dummy(1), dummy(9)], house=rule).strike("a1-1", "sword", "b1-1")
    assert (game.unit("b1-1").actions, game.unit("b1-1").power) == (0, 0)


@pytest.mark.parametrize("card", ["sword", "bomb"])
def test_a_restored_card_is_played_again(card):
    game = duel([SWORD, BOMB], dummy(30), house=after(w.Struck, w.CardRestored("a1-1", card)))
    game.strike("a1-1", card, "b1-1").strike("a1-1", card, "b1-1")
    assert game.unit("b1-1").power == 18


@pytest.mark.parametrize("used_up", [False, True])
def test_a_card_is_spent_once_however_often_it_is_taken(used_up):
    spent = w.CardSpent("a1-1", "sword", used_up=used_up)
    rule = after(w.Moved, w.CardSpent("a1-1", "sword"), spent, spent)
    game = duel([SWORD], dummy(30), house=rule).move("a1-1", lane="fast")
    with refused("W20"):
        game.strike("a1-1", "sword", "b1-1")
    offered = {type(offer.action) for offer in game.finish_round().game.offers("a1")}
    assert (w.Play in offered) != used_up


def test_a_forced_lane_costs_no_action_and_counts_from_the_next_round():
    rule = after(w.TurnsSet, w.LaneChanged("a1-1", "fast"))
    game = duel(at([SWORD], lane="slow"), dummy(30), house=rule)
    assert (game.unit("a1-1").lane, game.unit("a1-1").actions) == ("fast", 2)
    assert game.finish_round().unit("a1-1").actions == 1


def test_each_has_a_sentence_with_its_cause():
    counters = (w.Empowered, w.FuryLost, w.ActionsGained, w.ActionsLost)
    given = [kind("a1-1", 1, "Omen") for kind in counters]
    given += [kind("a1-1", "sword", "Omen") for kind in (w.CardSpent, w.CardRestored)]
    game = from_the_start(*given, w.LaneChanged("a1-1", "fast", "Omen")).game
    assert game.story()[-1].count("Omen") == 7
    assert game.audit().complete
