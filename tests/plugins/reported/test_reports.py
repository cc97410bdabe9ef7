"""Reported combat (R0–R3)."""

import pytest

from tests.plugins.first_blood.table import Table, skirmish
from tests.plugins.warband.battle import refused
from tests.support.messages import mentions
from warband_core import LocalGame, Result, View
from warband_rules.first_blood import Content
from warband_rules.reported import Report, State
from warband_rules.reported.report import gains


def riding():
    """Round 1, in which Bo has two Riders (b-1) and a Scout."""
    return skirmish(["trio"], ["riders", "scout"]).roll(1, 6)


def test_20_nothing_changes_until_the_opponent_confirms():
    game = riding()
    with refused("R2", "Bo", "Riders", 2, 3):
        game.report(losses={"b-1": 3})
    before = game.state
    game.report(losses={"b-1": 2}, holders={"m1": "a"})
    with refused("R3", "Bo"):
        game.confirm("a")
    assert (game.state, game.waiting_for) == (before, ["b1"])
    assert game.confirm("b").vp == (3, 0)


EVERYTHING = {
    "losses": {"a-1": 2, "b-1": 2},
    "returned": {"a-1": 1},
    "holders": {"m1": "a"},
    "vp": {"a": -1, "b": 4},
    "ends": True,
}


def test_r3_a_correction_opens_a_form_with_a_field_for_all_that_was_reported():
    game = riding().report(**EVERYTHING, reason="Took the relic")
    _, correction = game.offers("b")
    assert (correction.action, correction.opens_form) == (Report(**EVERYTHING), True)
    fields = {each.path for each in correction.inputs}
    parts = [(name, value) for name, value in EVERYTHING.items() if name != "ends"]
    assert {("ends",), *((name, key) for name, value in parts for key in value)} <= fields
    assert game.act("b", correction.action).confirm("a").vp == (2, 4)


def test_r3_a_correction_needs_a_reason_only_for_other_vp_that_it_changes():
    game = riding().report(vp={"a": 1, "b": 4}, reason="Took the relic")
    with refused("R2", "reason"):
        game.report("b", vp={"a": 1, "b": 5})
    assert game.report("b", vp={"b": 4}).confirm("a").vp == (0, 4)


def test_r3_a_game_of_version_1_still_wants_the_reason_again(monkeypatch):
    monkeypatch.setattr(View, "version", lambda *_: 1)
    game = riding().report(vp={"b": 4}, reason="Took the relic")
    with refused("R2", "reason"):
        game.report("b", vp={"b": 4})
    (correction,) = [offer for offer in game.game.offers("b1") if offer.needs_narration]
    assert correction.action == Report(vp={"b": 4})


@pytest.mark.parametrize(
    "report", [EVERYTHING, {"losses": {"b-1": 2, "a-1": 3}, "returned": {"b-1": 1}}, {}]
)
def test_r3_what_a_report_will_score_is_known_before_it_is_confirmed(report):
    game = riding().report(**report, reason="Took the relic")
    foreseen = gains(game.view, game.view.state(State).pending.report)
    assert game.confirm().state.vp == foreseen


def test_reported_combat_is_the_default_and_needs_first_blood():
    assert LocalGame(["first-blood"]).view().version("reported") == 2
    with refused("ruleset"):
        LocalGame(["warband", "reported"])
    with refused("ruleset"):
        LocalGame(["reported", "warband"])


def test_r0_an_untracked_game_has_no_coordinates_and_reports_its_opening_score():
    game = Table(positions="untracked", terrain=None).prepare(["trio", "scout"], ["riders"])
    cards = {card.id: (card.x, card.remaining) for card in game.state.cards.values()}
    assert cards == {"a-1": (None, 3), "a-2": (None, 1), "b-1": (None, 2)}
    assert (game.state.zones, len(game.state.tactics)) == ({"a": "A", "b": "B"}, 2)
    with refused("F7"):
        game.place("a", 4, 4)
    assert game.report("b", holders={"m1": "b"}).vp == (0, 0)
    game.confirm("a")
    assert (game.vp, game.view.round, game.view.roll.purpose) == ((0, 2), 0, "Supremacy")


def test_r0_a_quiet_round_takes_each_player_two_taps():
    game = Table(positions="untracked").prepare().report(holders={"m1": "b"}).confirm()
    seq = game.game.seq
    while not game.result:
        game.roll(1, 6).act("a", game.offers("a")[0].action).act("b", game.offers("b")[0].action)
    assert (game.game.seq - seq, game.vp) == (6 * 4, (0, 14))


def test_r1_a_report_follows_the_roll_for_supremacy():
    with refused("R1", "No round is being fought"):
        Table().report()
    with refused("C3"):
        skirmish().report()


@pytest.mark.parametrize(
    ("scenario", "tactics", "twist"),
    [
        ("the-ford", ("blood-oath", "outriders"), "rising-water"),
        ("barrow-mist", ("dug-in", "second-wind"), "dawn-mist"),
        ("blood-feud", ("sworn-guard", "dug-in"), "old-grudges"),
    ],
)
def test_r1_the_table_text_of_tactics_and_twists_is_shown(scenario, tactics, twist):
    game = skirmish(scenario=scenario, tactics=tactics).roll(1, 6)
    content = game.view.content(Content)
    texts = [content.twists[each].text for each in (twist, "weary-arms")]
    texts += [content.tactics[tactic].text for tactic in tactics]
    assert list(game.facts("At the table").values()) == texts
    assert all(texts)


@pytest.mark.parametrize(
    ("report", "values"),
    [
        ({"losses": {"b-3": 1}}, ["b-3", "b-2"]),
        ({"returned": {"c-1": 1}}, ["c-1", "b-1"]),
        ({"holders": {"m2": "a"}}, ["m2", "m1"]),
        ({"losses": {"b-1": 1, "B-1": 1}}, ["named twice"]),
        ({"returned": {"a-1": 1}}, ["Trio", 0]),
        ({"vp": {"a": 1}}, ["reason", "VP"]),
    ],
)
def test_r2_a_report_that_cannot_be_true_is_refused(report, values):
    with refused("R2", *values):
        riding().report(**report)


def test_r2_losses_on_both_sides_add_up_over_the_rounds():
    game = riding().report("b", losses={"A-1": 2, "B-2": 1}, holders={"M1": "b"}).confirm("a")
    assert [card.remaining for card in game.state.cards.values()] == [1, 2, 0]
    assert game.vp == (1, 2)
    with refused("R2", "Trio", 1, 2):
        game.roll(1, 6).report(losses={"a-1": 2})


def test_r2_other_vp_and_an_early_end():
    game = riding().report(vp={"a": -1, "b": 4}, ends=True, reason="Took the relic").confirm()
    assert game.result == Result("b", "victory-points", {"a": -1, "b": 4})
    assert "Took the relic" in game.game.story()[-2]


def test_r2_warriors_return_and_a_card_can_be_destroyed_again():
    game = riding().report(losses={"b-1": 2}).confirm().fight(returned={"b-1": 1})
    assert (game.state.cards["b-1"].remaining, game.state.cards["b-1"].destroyed) == (1, False)
    assert game.fight(losses={"b-1": 1}, returned={"b-1": 1}).vp == (1, 0)
    assert game.fight(losses={"b-1": 1}).vp == (2, 0)


def test_r3_a_replacement_needs_confirming_in_turn_and_is_final():
    game = riding()
    with refused("R3", "no report to confirm"):
        game.confirm()
    game.report("a", losses={"b-1": 2})
    with refused("R3", "Bo"):
        game.report("a")
    game.report("b", losses={"b-1": 1})
    with refused("R3", "Ann"):
        game.confirm("b")
    game.confirm("a")
    assert (game.state.cards["b-1"].remaining, game.vp, game.view.fighting) == (1, (0, 0), False)
    with refused("R3", "no report to confirm"):
        game.roll(1, 6).confirm("a")


def test_r3_a_correction_tells_only_what_it_changes():
    game = riding().report(losses={"a-1": 1, "b-1": 2}, holders={"m1": "a"})
    told = game.report("b", losses={"a-1": 1, "b-1": 1}, holders={"m1": "b"}).game.story()[-1]
    assert mentions(told, "Riders", 1, 2, "Bo", "marker", "Ann")
    assert "Trio" not in told


def test_the_quick_reports_keep_their_order_whoever_holds_the_marker():
    game = riding()
    for holders in ({"m1": "b"}, {"m1": "a"}, {}):
        game.report(holders=holders).confirm().roll(1, 6)
        quick = [offer.action.holders for offer in game.offers("a")[1:]]
        assert quick == [{}, {"m1": "a"}, {"m1": "b"}]
