"""A rule holds an action, asks a seat, and then lets it go on, changes it or cancels it."""

import dataclasses

import pytest
from msgspec.structs import replace

from tests.plugins.warband.battle import battle, dummy, house, invented, refused
from tests.support.forgery import Forgery, local_key
from tests.support.interrupts import Noted, Reply, asking
from warband_core import (
    ActionCancelled,
    ActionChanged,
    GoOn,
    Interruption,
    LocalGame,
    Offer,
    PluginFailed,
    Question,
    Result,
    Rolled,
    RollWanted,
    Secret,
    Thrown,
    ThrowWanted,
    WarbandError,
    hookimpl,
)
from warband_core.game.actions import Request
from warband_core.game.referee.entries import draft_entry
from warband_core.game.state.game import Game
from warband_core.local import seeded_notary
from warband_core.log.archive import read_archive
from warband_core.log.log import Log
from warband_core.rules.interface.interrupts import ActionReleased, Asked
from warband_core.verify import verify
from warband_rules.warband import ActionsLost, Pass, Play, PowerLost, Shifted, State, Struck, missed

SWORD = invented("Sword", power=5, effect="strike")
STRIKE = Play("a1-1", "sword", "b1-1", "power")


def held(rules, attackers=1, defenders=1, narration=None):
    """Ann has struck at Bo's Unit, for 5 of its 30 POWER."""
    game = battle([[SWORD]] * attackers, [dummy(30)] * defenders, house=rules)
    return game.act("a1", STRIKE, narration)


def fates(game):
    return [event.fate for event in game.events if isinstance(event, ActionReleased)]


def test_only_the_asked_seat_is_waited_for_and_nothing_has_happened():
    game = held(asking(), defenders=2)
    assert (game.waiting_for, game.state) == (["b1"], game.game.view(at=6).state(State))
    assert game.game.view().interruption == Interruption("a1", STRIKE, "b1")
    offered = {seat: [o.action for o in game.game.offers(seat)] for seat in ("a1", "b1", "b2")}
    assert offered == {"a1": [], "b1": [Reply(), GoOn()], "b2": []}
    assert "En garde, Bo!" in game.game.story("a1")[-1]


@pytest.mark.parametrize(
    ("seat", "action"),
    [("a1", Pass("a1-1")), ("a1", GoOn()), ("b2", Reply()), ("b1", Pass("b1-1")), ("b1", Reply(7))],
)
def test_nothing_but_an_offered_answer_is_legal(seat, action):
    with refused("C5"):
        held(asking(), defenders=2).act(seat, action)


@pytest.mark.parametrize("action", [Reply(), GoOn()])
def test_an_answer_needs_a_question(action):
    with refused("C5"):
        held(asking()).act("b1", GoOn()).act("b1", action)


def test_an_open_ended_answer_may_be_changed():
    rule = asking(question=lambda: Question("?", [Offer("Bid", Reply(), open_ended=True)]))
    assert fates(held(rule).act("b1", Reply(7))) == ["taken"]


def test_an_action_that_goes_on_gives_what_it_would_have():
    game, plain = held(asking()).act("b1", GoOn()), held({})
    assert (game.state, game.waiting_for) == (plain.state, ["a1"])
    assert game.game.view().interruption is None


def test_it_is_decided_after_the_answer():
    game = held(asking(PowerLost("a1-1", 2))).act("b1", Reply())
    assert game.latest(Struck).damage == 3


def test_it_can_be_changed():
    rule = asking(ActionChanged(replace(STRIKE, target="b2-1")))
    game = held(rule, defenders=2).act("b1", Reply())
    assert (game.totals("b1-1"), game.totals("b2-1")) == ((30, 0), (25, 0))
    assert game.game.audit().complete


def test_a_cancelled_action_costs_only_what_the_rule_takes():
    game = held(asking(ActionCancelled(), ActionsLost("a1-1", 1))).act("b1", Reply())
    assert (fates(game), game.totals("b1-1")) == (["cancelled"], (30, 0))
    assert (game.unit("a1-1").actions, game.unit("a1-1").played) == (1, ())


def test_a_cancellation_is_told_before_what_follows_it():
    told = held(asking(Noted(1), ActionCancelled(), Noted(2))).act("b1", Reply()).game.story()[-1]
    assert told.index("Noted 1") < told.index("Ann") < told.index("Noted 2")


def test_the_asked_seat_reads_the_held_actions_label_and_is_named_on_the_board():
    game = held(asking()).game
    facts = dict(game.scenes()[-1].items)
    assert "To act" not in facts
    assert facts["To answer"].startswith("Bo")
    assert all(offer.steps for offer in game.offers("b1"))
    told = game.story("b1")[-1]
    assert game.undo("a1")
    assert next(offer.label for offer in game.offers("a1") if offer.action == STRIKE) in told


@pytest.mark.parametrize("event", [Shifted("b1-1", "far"), PowerLost("a1-1", 5)])
def test_an_action_that_is_no_longer_legal_lapses(event):
    game = held(asking(event), attackers=2).act("b1", Reply())
    assert (fates(game), game.totals("b1-1")) == (["lapsed"], (30, 0))


def test_an_action_lapses_with_its_round_although_it_would_be_legal_in_the_next():
    game = held(asking(ActionsLost("a1-1", 2), ActionsLost("b1-1", 2))).act("b1", Reply())
    assert (fates(game), game.state.round, game.totals("b1-1")) == (["lapsed"], 2, (30, 0))


def test_an_answer_can_end_the_game():
    game = held(asking(PowerLost("a1-1", 5))).act("b1", Reply())
    assert (game.result.winner, game.game.view().interruption) == ("b", None)


def second(**hooks):
    hooks.setdefault("interrupt", lambda action: "b2" if isinstance(action, Play) else None)
    return house("second", question=lambda: Question("And you?"), **hooks)


def test_two_rules_ask_in_the_order_listed():
    game = held(asking() | second(), defenders=2).act("b1", Reply())
    assert (game.waiting_for, game.totals("b1-1")) == (["b2"], (30, 0))
    assert game.act("b2", GoOn()).totals("b1-1") == (25, 0)
    assert held(second() | asking(), defenders=2).waiting_for == ["b2"]


def test_nobody_is_asked_about_a_cancelled_action():
    game = held(asking(ActionCancelled()) | second(), defenders=2).act("b1", Reply())
    assert game.waiting_for == ["a1"]


def test_a_rule_asks_the_new_target_of_a_changed_action_but_no_seat_twice():
    rule = asking(
        ActionChanged(replace(STRIKE, target="b2-1")),
        interrupt=lambda action: action.target[:2] if isinstance(action, Play) else None,
    )
    game = held(rule, defenders=2).act("b1", Reply()).act("b2", Reply())
    assert [e.seat for e in game.events if isinstance(e, Asked)] == ["b1", "b2"]
    assert fates(game) == ["taken"]


def countering(game):
    """Bo's reply cancels the strike. Ann may answer that with a reply that cancels his."""
    return Question("?", [Offer("Counter", Reply(int(game.interruption.asked == "a1")))])


@pytest.mark.parametrize(
    ("answer", "ends", "power"),
    [(GoOn(), ["taken", "cancelled"], 30), (Reply(1), ["cancelled", "taken"], 25)],
)
def test_an_answer_is_interrupted_like_any_action(answer, ends, power):
    def interrupt(action):
        return "b1" if action == STRIKE else "a1" if action == Reply() else None

    game = held(asking(ActionCancelled(), interrupt=interrupt, question=countering))
    assert game.act("b1", Reply()).game.view().interruption == Interruption("b1", Reply(), "a1")
    assert (fates(game.act("a1", answer)), game.unit("b1-1").power) == (ends, power)
    assert game.game.audit().complete


def test_a_held_answer_lapses_once_it_is_no_longer_offered():
    def question(game):
        if game.interruption.asked == "a1":
            return Question("?", [Offer("Wound", Reply(1))])
        return Question(
            "?", [Offer("Dodge", Reply())] * (game.state(State).units["b1-1"].power > 29)
        )

    def decide(action):
        return {Reply(): [ActionCancelled()], Reply(1): [PowerLost("b1-1", 1)]}.get(action)

    interrupt = {STRIKE: "b1", Reply(): "a1"}
    rule = asking(interrupt=lambda action: interrupt.get(action), question=question, decide=decide)
    assert fates(held(rule).act("b1", Reply()).act("a1", Reply(1))) == ["lapsed", "taken"]


@pytest.mark.parametrize(("answers", "offered"), [([Reply()], [Reply()]), ([], [GoOn()])])
def test_a_seat_that_must_answer_passes_only_if_it_cannot(answers, offered):
    rule = asking(question=lambda: Question("?", [Offer("Do", a) for a in answers], go_on=""))
    game = held(rule)
    assert [offer.action for offer in game.game.offers("b1")] == offered
    with refused("C5"):
        game.act("b1", GoOn() if answers else Reply())


def saving(events):
    for event in events:
        if isinstance(event, Rolled) and event.faces["b"] > event.faces["a"]:
            return [ActionCancelled()]
    return None


@pytest.mark.parametrize(("die", "fate"), [(6, "cancelled"), (1, "taken")])
def test_the_action_waits_for_a_roll_that_its_answer_wants(die, fate):
    game = held(asking(RollWanted("the save", entered=True), react=saving)).act("b1", Reply())
    assert (game.waiting_for, fates(game)) == (["a1", "b1"], [])
    game.act("a1", {"type": "roll", "die": 3}).act("b1", {"type": "roll", "die": die})
    assert fates(game) == [fate]


def test_an_answers_throw_falls_before_the_action_and_is_audited():
    game = held(asking(ThrowWanted("the save", "b", 20))).act("b1", Reply())
    assert [type(e) for e in game.events if isinstance(e, Thrown | Struck)] == [Thrown, Struck]
    assert game.game.audit().complete


def test_an_action_rolls_only_when_it_goes_on():
    rolling = house(
        "rolling", decide=lambda action: [RollWanted("it")] if action == STRIKE else None
    )
    game = held(asking() | rolling)
    assert game.game.view().roll is None
    assert game.act("b1", GoOn()).game.view().roll == RollWanted("it")


def test_a_secret_action_is_held_in_secret_and_going_on_is_a_reveal():
    def decide(action):
        return [Secret("a", Noted(41)), ActionsLost("a1-1", 1)] if action == STRIKE else None

    game = held(asking(decide=decide)).game
    seen = [game.view(viewer).interruption.action for viewer in ("a1", "b1", None)]
    assert seen == [STRIKE, None, None]
    assert "Sword" not in game.story("b1")[-1]
    public = LocalGame.open(game.archive("b1"), plugins=asking().values())
    assert public.view("b1").interruption == Interruption("a1", None, "b1")
    assert Noted(41) not in game.act("b1", GoOn())
    assert "Noted 41" in game.story("a1")[-1]
    assert not game.undo("b1")
    game.act("b1", {"type": "concede"})
    assert game.audit().complete


def test_an_action_keeps_the_story_that_made_it_legal():
    tale = Play("a1-1", "straw")
    game = battle([dummy(5)], [dummy(5)], house=asking()).act("a1", tale, "It rustles.")
    assert "It rustles." in game.game.story()[-1]
    assert fates(game.act("b1", GoOn())) == ["taken"]


@pytest.mark.parametrize(
    ("asked", "leaves", "ends", "waiting"),
    [
        ("b2", "b2", ["taken"], ["a1"]),
        ("b2", "b1", ["lapsed"], ["a1", "a2"]),
        ("b1", "a1", ["lapsed"], ["a2"]),
        ("b1", "b2", [], ["b1"]),
    ],
)
def test_conceding_meanwhile(asked, leaves, ends, waiting):
    rule = asking(interrupt=lambda action: asked if action == STRIKE else None)
    game = held(rule, attackers=2, defenders=2).concede(leaves)
    assert fates(game) == ends
    assert game.waiting_for == waiting


def test_a_side_that_concedes_loses_before_the_action_is_taken():
    game = held(asking()).concede("b1")
    assert (game.result.reason, fates(game)) == ("concession", [])


def test_a_ruling_ends_the_hold_and_a_rewind_brings_it_back():
    game = held(asking()).game
    game.rule("Time.", Result(None, "ruling", {}))
    assert (game.waiting_for, game.view().interruption) == ([], None)
    game.undo("judge", 5, reason="My watch was fast.")
    assert game.waiting_for == ["b1"]


def test_undo_across_it():
    game = held(asking()).game
    assert game.undo("a1")
    assert (game.waiting_for, game.view().interruption) == (["a1"], None)
    game.redo("a1")
    game.act("b1", Reply())
    assert not game.undo("a1")
    assert game.undo("b1")
    assert game.view().interruption == Interruption("a1", STRIKE, "b1")
    assert game.audit().complete


def test_a_fork_is_held_too():
    fork = held(asking(), narration="Ha!").game.fork()
    assert Struck in map(type, fork.act("b1", GoOn()))
    assert fork.audit().complete


def test_its_log_is_read_without_the_plugin():
    game = held(asking(ActionChanged(STRIKE))).act("b1", Reply()).finish_round()
    archive = game.strike("a1-1", "sword", "b1-1").act("b1", GoOn()).game.archive()
    report = LocalGame.open(archive).audit()
    assert (report.ok, report.complete) == (True, False)


@pytest.mark.parametrize(
    "fault",
    [
        {"interrupt": lambda: "b"},
        {"question": lambda: None},
        {"question": lambda: Question("?", [Offer("Pass", Pass("b1-1"))])},
        {"decide": lambda action: [ActionChanged(GoOn())] if action == Reply() else None},
        {"decide": lambda action: [ActionChanged(Pass("{a}"))] if action == Reply() else None},
        {"decide": lambda action: [Secret("b", ActionCancelled())] if action == Reply() else None},
    ],
)
def test_a_fault_names_its_plugin(fault):
    with pytest.raises(PluginFailed) as failure:
        held(asking(**fault)).act("b1", Reply())
    assert failure.value.plugin == "asking"


def test_a_rule_that_interrupts_must_have_a_question():
    with pytest.raises(PluginFailed) as failure:
        held(house(interrupt=lambda: None))
    assert failure.value.code == "plugin-misfit"


def test_an_old_log_refuses_to_hold_an_action_and_fails_its_audit_if_it_does():
    game = held(asking()).game
    forgery = Forgery(game.archive(), local_key()).put(0, "action/format", 1)
    report = verify(read_archive(forgery.signed()), game._game.catalogue)
    assert "too-new-for-format" in [fault.code for fault in report.faults]
    old = Game(Log(read_archive(forgery.cut(5).signed()).lines), game._game.catalogue)
    with pytest.raises(WarbandError) as refusal:
        draft_entry(old, Request("a1", STRIKE), seeded_notary(0))
    assert refusal.value.code == "old-format"


@pytest.mark.parametrize(
    ("seq", "path", "value", "code"),
    [
        (5, "events/1/action/target", "a1-1", "wrong-events"),
        (5, "events/2/seat", "a1", "wrong-events"),
        (6, "events/1/fate", "cancelled", "wrong-events"),
        (6, "by", "a1", "refused-action"),
    ],
)
def test_a_host_that_tampers_with_a_hold_fails_the_audit(seq, path, value, code):
    game = held(asking()).act("b1", GoOn()).game
    forged = Forgery(game.archive(), local_key()).put(seq, path, value).signed()
    faults = verify(read_archive(forged), game._game.catalogue).faults
    assert [(fault.code, fault.first) for fault in faults] == [(code, seq)]


def test_a_held_action_is_upcast_like_any_other():
    def interrupt(action):
        return {STRIKE: "b1", Reply(3): "a1"}.get(action)

    def upcast(stored_as, old):
        return {"type": old["type"], "number": old["level"]}

    rule = asking(interrupt=interrupt, question=lambda: Question("?", [Offer("Do", Reply(3))]))
    game = held(rule).act("b1", Reply(3)).game
    older, forgery = {"type": "asking.reply", "level": 3}, Forgery(game.archive(), local_key())
    archive = forgery.put(6, "action", older).put(6, "events/2/action", older).signed()
    manifest = dataclasses.replace(rule["asking"].manifest(), upcast=upcast)
    rule["asking"].manifest = hookimpl(lambda: manifest)
    opened = LocalGame.open(archive, plugins=rule.values())
    assert (opened.view().interruption.action, opened.audit().complete) == (Reply(3), True)


@pytest.mark.parametrize("one_use", [False, True])
def test_a_blow_that_misses_costs_what_one_that_lands_does(one_use):
    rules = asking(decide=lambda game, action: missed(game) if action == Reply() else None)
    card = invented("Sword", power=5, effect="strike", one_use=one_use)
    miss, hit = (
        battle([[card]], [dummy(30)], house=rules).act("a1", STRIKE).act("b1", answer)
        for answer in (Reply(), GoOn())
    )
    assert [game.state.units["b1-1"].power for game in (miss, hit)] == [30, 25]
    attackers = [game.state.units["a1-1"] for game in (miss, hit)]
    assert len({(unit.actions, unit.played, unit.used_up) for unit in attackers}) == 1
    assert bool(attackers[0].used_up) == one_use
