"""Claiming a win on time, what a judge may do, and the audit of both."""

import pytest

from tests.support.clocks import Time, TimedGame
from tests.support.duel import CONCEDE, MUSTER
from tests.support.forgery import Forgery, local_key
from tests.support.gambit import GAMBIT, PAIRS, ROLL
from tests.support.local_tournament import audit, refused
from warband_core.errors import Malformed, NotYours, WrongMoment
from warband_core.game.audit.recheck import recheck
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify


def bo_thinks(seconds, clock=None, **terms):
    """Each side began with 100 seconds. Ann mustered after 10, in entry 1."""
    game = TimedGame(clock or {"seconds": 100}, **terms)
    game.wait(10).act("a1", MUSTER)
    return game.wait(seconds - 10)


def claimed(**terms):
    game = bo_thinks(100, **terms)
    game.claim("a1")
    return game


@pytest.mark.parametrize("clock", [{"seconds": 100}, {"per_move": 100}], ids=str)
def test_running_out_ends_nothing_until_the_other_side_claims(clock):
    game = bo_thinks(99.999, clock)
    with refused(WrongMoment, "time-left"):
        game.claim("a1")
    assert (game.wait(0.001).clocks[1], game.result, game.waiting_for) == (0, None, ["b1"])
    with refused(WrongMoment, "time-left"):
        game.claim("b1")
    game.claim("a1")
    assert (game.result.winner, game.result.reason) == ("a", "time")
    with refused(WrongMoment, "game-over"):
        game.claim("a1")
    report = game.audit()
    assert (report.complete, [note.code for note in report.notes]) == (True, ["time-claimed"])
    assert recheck(game._game.log, game._game.catalogue).verdict == "same"
    assert game.fork().audit().complete


def test_a_late_move_renews_the_time_for_a_move_but_not_a_spent_budget():
    spent, late = (
        bo_thinks(500, {"seconds": 100, "increment": 5}),
        bo_thinks(500, {"per_move": 100}),
    )
    for game in (spent, late):
        game.act("b1", MUSTER)
    with refused(WrongMoment, "time-left"):
        late.claim("a1")
    spent.claim("a1")
    assert spent.result.winner == "a"


@pytest.mark.parametrize("seat", ["a1", "b1"])
def test_nobody_claims_when_both_sides_are_out(seat):
    with refused(WrongMoment, "both-out"):
        TimedGame({"seconds": 100}).wait(100).claim(seat)


def test_only_a_seat_that_is_still_playing_claims():
    game = TimedGame({"seconds": 100}, sides=PAIRS)
    game.act("a1", MUSTER)
    game.act("a2", CONCEDE)
    game.wait(100)
    for by, code in (("judge", "not-a-seat"), ("a2", "not-yours")):
        with refused(NotYours, code):
            game.claim(by)
    game.claim("a1")


def test_a_game_with_no_clock_takes_no_claim_and_an_old_log_takes_no_clock():
    for format, code in ((2, "no-clock"), (1, "old-format")):
        game = TimedGame(None, format=format)
        with refused(WrongMoment, code):
            game.claim("a1")
        with refused(WrongMoment, code):
            game.set_clock("pause")
    with refused(WrongMoment, "old-format"):
        TimedGame({"seconds": 100}, format=1)


@pytest.mark.parametrize("undo", ["consent", "free"])
def test_only_a_judge_reverses_a_claim_or_puts_it_back(undo):
    game = claimed(undo=undo)
    for seat in ("a1", "b1"):
        with refused(NotYours, "judge-only"):
            game.undo(seat, 1)
    game.set_clock("extend", "b", 60)
    assert game.undo("judge", reason="The wifi failed")
    assert (game.result, game.wait(5).clocks) == (None, (90, 55, "b"))
    for again in (lambda: game.redo("a1"), lambda: game.undo("a1", 2)):
        with refused(NotYours, "judge-only"):
            again()
    assert game.audit().complete


def test_a_judge_pauses_the_clocks_and_adds_time():
    game = bo_thinks(40)
    game.set_clock("pause")
    with refused(WrongMoment, "no-change"):
        game.set_clock("pause")
    game.wait(9000).undo("a1")
    game.set_clock("extend", None, 30)
    assert game.wait(9000).clocks == (120, 90, "")
    game.set_clock("start")
    assert game.wait(1).clocks == (119, 89, "ab")
    flagged = [note.flagged for note in game.audit().notes if note.code == "clock-set"]
    assert flagged == [False, True, False]


def test_a_side_that_was_long_out_gets_all_the_time_that_is_added():
    game = bo_thinks(9000)
    game.set_clock("extend", "b", 30)
    assert game.clocks == (90, 30, "b")


def test_nobody_else_sets_a_clock_and_a_judge_must_say_how():
    game = bo_thinks(40)
    for by in ("b1", "host"):
        with refused(NotYours, "judge-only"):
            game.set_clock("pause", by=by)
    for change in (("extend", "a"), ("pause", "a")):
        with refused(Malformed, "malformed"):
            game.set_clock(*change)


def at(seconds):
    time = Time()
    time.wait(seconds)
    return time()


@pytest.mark.parametrize(
    ("seq", "path", "value", "fault"),
    [
        (2, "at", at(99.999), "refused-action"),
        (2, "at", "2001-01-02", "refused-action"),
        (1, "at", at(100), "refused-action"),  # Then Ann was out too.
        (0, "action/clock/seconds", 101, "refused-action"),
        (0, "action/clock", None, "refused-action"),
        (0, "action/clock_awaits", ["b1"], "refused-action"),
        (2, "by", "b1", "refused-action"),
        (2, "events/0/result/winner", "b", "wrong-events"),
        (2, "events/0/result/score/a", 9, "wrong-events"),
    ],
)
def test_a_forged_claim_fails_the_audit(seq, path, value, fault):
    forgery = Forgery(claimed().archive(), local_key()).put(seq, path, value)
    assert [(each.code, each.first) for each in audit(forgery.signed()).faults] == [(fault, 2)]


def test_a_claim_is_checked_even_where_secrets_are_withheld():
    game = TimedGame({"seconds": 100}, ["gambit"], plugins=[GAMBIT])
    game.act("a1", ROLL)
    game.act("b1", ROLL)
    game.wait(100).claim({"a1": "b1", "b1": "a1"}[game.waiting_for[0]])
    assert game.audit().complete
    forgery = Forgery(game.archive(), local_key()).put(3, "at", at(50))
    forgery.openings = [line for line in forgery.openings if b'"to":null' in line]
    faults = verify(read_archive(forgery.signed()), game._game.catalogue).faults
    assert ("refused-action", 3) in [(each.code, each.first) for each in faults]


def test_without_the_rules_a_claim_is_not_called_checked():
    report = verify(read_archive(claimed().archive()), Catalogue())
    assert (report.ok, report.complete) == (True, False)
