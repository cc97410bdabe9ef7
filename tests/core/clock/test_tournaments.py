"""Clocks in a tournament's games: they go with the round's, and a claim reaches the standings."""

import pytest

from tests.support.clocks import Time, reading
from tests.support.duel import MUSTER
from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, refused
from tests.support.tournament_day import folder_of
from warband_core.errors import Malformed, NotYours, WrongMoment
from warband_core.game import actions as game_actions
from warband_core.game.actions import Claim, Undo
from warband_core.game.clock.terms import ClockTerms
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import SeatLatePlayer, Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.league.commands import Arrange

BUDGET, DAY = ClockTerms(600, 10), 86_400
FIRST_PAIRS = [("p1", "p2"), ("p3", "p4")]


class TimedEvent(LocalTournament):
    def __init__(self, players=4, clock=BUDGET, **terms):
        super().__init__(players, rules=["warband"], clock=clock, **terms)
        self.time = Time()
        self.notary = self.notary._replace(now=self.time)

    def wait(self, seconds):
        self.time.wait(seconds)
        return self

    def round_clock(self, do, *more):
        self.do(a.SetClock(len(self.state.rounds), do, *more))
        return self

    def clocks(self, table, round_number=1):
        return reading(self.game(round_number, table).game, self.time())


def claimed():
    """The round starts at 0:30. p1 musters after 20 seconds, and claims as p2's time runs out."""
    event = TimedEvent()
    event.pair(FIRST_PAIRS)
    event.wait(30).round_clock("start")
    event.wait(20).game(1, 1).act("p1", MUSTER)
    event.wait(580).game(1, 1).do("p1", Claim())
    return event


def test_an_evening_worked_out_on_paper():
    event = TimedEvent(5)
    event.pair([*FIRST_PAIRS, ("p5", None)])
    one, two = event.game(1, 1), event.game(1, 2)
    assert event.wait(900).clocks(1) == (600, 600, "")
    event.round_clock("start").wait(100)
    one.act("p1", MUSTER)  # 600 - 100 + 10 = 510
    two.act("p4", MUSTER)
    event.wait(200).round_clock("pause")  # 600 - 300 = 300
    event.wait(3600).round_clock("extend", 15)
    assert [event.clocks(1), event.clocks(2)] == [(510, 300, ""), (300, 510, "")]
    event.round_clock("start").wait(299)
    with refused(WrongMoment, "time-left"):
        one.do("p1", Claim())
    assert not any(table.result for table in (event.wait(1).table(1, 1), event.table(1, 2)))
    one.do("p1", Claim())
    two.do("p4", Claim())
    assert event.points() == {"p1": 3, "p2": 0, "p3": 0, "p4": 3, "p5": 3}

    # At table 2 the wifi had failed. p3 gets a minute, and p4 is the one who gives up.
    two.do("organiser", game_actions.SetClock("extend", "a", 60))
    event.do(Clear(1, 2), reason="The wifi failed")
    assert event.wait(5).clocks(2) == (55, 510, "a")
    two.concede("p4")

    event.do(a.SetStatus("p4", "dropped"))
    event.pair([("p1", "p3"), ("p5", "p2")])
    event.round_clock("start")
    event.game(2, 1).act("p3", MUSTER)
    event.wait(600).game(2, 1).do("p3", Claim())
    with refused(WrongMoment, "both-out"):
        event.game(2, 2).do("p5", Claim())
    event.result(2, 2, None)
    # p3: 3 + 3. p5: a bye's 3 + 1. p1: 3 + 0. p2: 0 + 1. p4: 0.
    assert list(event.points().items()) == [("p3", 6), ("p5", 4), ("p1", 3), ("p2", 1), ("p4", 0)]
    report = event.audit()
    assert report.complete
    assert sum(note.code == "time-claimed" for note in report.notes) == 3


def test_only_staff_reverse_a_claim_and_the_game_then_keeps_to_the_rounds_clock():
    event = claimed()
    game = event.game(1, 1)
    with refused(NotYours, "judge-only"):
        game.do("p1", Undo(game.game.seq - 1))
    with pytest.raises(WrongMoment):
        event.result(1, 1, "p2", by="p2")
    claim = game.game.seq
    event.round_clock("pause")
    game.do("organiser", game_actions.SetClock("extend", "b", 60))
    game.do(event.appoint("Jo"), Undo(claim - 1), "The wifi failed")
    assert (event.table(1, 1).result, event.wait(500).clocks(1)) == (None, (590, 60, ""))
    assert event.round_clock("start").wait(1).clocks(1) == (590, 59, "b")
    assert event.audit().ok


def test_a_table_that_opens_in_a_running_round_has_all_its_time_and_starts_at_once():
    event = TimedEvent(5)
    event.pair([*FIRST_PAIRS, ("p5", None)])
    event.round_clock("start").wait(100)
    event.do(Swap(1, "p2", "p3"), reason="Brothers")
    event.wait(50).do(SeatLatePlayer(1, 3, event.enter("Late")))
    assert [event.wait(1).clocks(1), event.clocks(3)] == [(549, 549, "ab"), (599, 599, "ab")]
    event.round_clock("reset").wait(9).round_clock("reset", 30)
    assert event.clocks(3) == (599, 599, "")
    assert event.audit().ok


def test_a_judges_pause_outlasts_the_rounds_and_a_withdrawn_round_starts_afresh():
    event = TimedEvent()
    event.pair(FIRST_PAIRS)
    event.game(1, 1).do("organiser", game_actions.SetClock("pause"))
    event.round_clock("start").wait(10)
    assert [event.clocks(1), event.clocks(2)] == [(600, 600, ""), (590, 590, "ab")]
    event.do(a.WithdrawRound(1), reason="Wrong pairs")
    event.pair(FIRST_PAIRS)
    assert event.wait(10).round_clock("start").clocks(2) == (600, 600, "ab")
    assert event.audit().ok


@pytest.mark.parametrize("play", ["together", "boards"])
def test_a_team_wins_on_time(play):
    event = TimedEvent(teams={"size": 2, "play": play})
    event.make_teams()
    tables = event.pair([("t1", "t2")]).tables.values()
    event.round_clock("start")
    for table in tables:
        for player in (each for each in ("p1", "p2") if each in table.seated):
            event.game(1, table.number).act(player, MUSTER)
    for table in tables:
        event.wait(600).game(1, table.number).do(min(table.seated), Claim())
    assert event.points() == {"t1": 3 if play == "together" else 2, "t2": 0}
    assert event.audit().complete


@pytest.mark.parametrize("system", ["league", "round-robin"])
def test_with_no_rounds_clock_time_runs_once_both_sides_have_moved(system):
    league = system == "league"
    event = TimedEvent(2, ClockTerms(per_move=DAY), system=system, all_rounds_open=not league)
    event.do(Arrange(("p1", "p2")), "p1") if league else event.pair([("p1", "p2")])
    game = event.game(1, 1)
    game.act("p1", MUSTER)
    with refused(WrongMoment, "time-left"):
        event.wait(9 * DAY).game(1, 1).do("p1", Claim())
    game.act("p2", MUSTER)
    game.play(until=lambda now: len(reading(now, event.time())[2]) == 1)
    waiting = {"a": "p2", "b": "p1"}[event.wait(DAY).clocks(1)[2]]
    game.do(waiting, Claim())
    assert event.points()[waiting] == 3
    assert event.audit().complete


def test_a_changed_clock_is_for_later_rounds():
    event = TimedEvent()
    event.pair(FIRST_PAIRS)
    event.do(ChangeSettings({"clock": None}))
    event.do(Swap(1, "p2", "p3"), reason="Brothers")
    assert event.round_clock("start").wait(1).clocks(1) == (599, 599, "ab")
    for table in (1, 2):
        event.result(1, table, None)
    event.pair()
    event.round_clock("start")
    assert (event.game(2, 1).game.setup.clock, event.game(2, 1).game.seq) == (None, 0)
    assert event.audit().ok


def test_a_changed_clock_is_for_a_leagues_later_games():
    event = TimedEvent(system="league")
    event.do(Arrange(("p1", "p2")))
    event.do(ChangeSettings({"clock": ClockTerms(per_move=DAY)}))
    event.do(Arrange(("p3", "p4")))
    assert [event.clocks(1), event.clocks(2)] == [(600, 600, ""), (DAY, DAY, "")]
    assert event.audit().ok


@pytest.mark.parametrize(
    "terms",
    [{}, {"rules": ["warband"], "hosted": False}, {"rules": ["warband"], "clock": ClockTerms()}],
)
def test_a_clock_that_could_not_run_is_refused(terms):
    with refused(Malformed, "malformed"):
        LocalTournament(**{"clock": BUDGET} | terms)


def test_an_older_tournament_takes_no_clock():
    event = LocalTournament(rules=["warband"], format=1)
    with refused(WrongMoment, "old-format"):
        event.do(ChangeSettings({"clock": BUDGET}))


def after(seconds):
    time = Time()
    time.wait(seconds)
    return time()


def forged(event, *changes):
    """Table 1's game is changed, and the tournament's record of its ending is made to fit."""
    key = event.notary.key
    game = Forgery(event.archive(), key, folder_of(event.game(1, 1)))
    for change in changes:
        game.put(*change)
    whole = Forgery(game.signed(), key)
    return whole.put(whole.find("game-result"), "action/checkpoint", game.receipt())


def faults(forgery):
    return {fault.code for fault in audit(forgery.signed()).faults}


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ([], set()),
        ([(3, "at", after(629))], {"refused-action"}),
        # Each of these games is sound alone, and only its tournament shows the lie.
        ([(3, "at", after(629)), (0, "action/clock/seconds", 599)], {"wrong-terms"}),
        ([(3, "at", after(629)), (1, "at", after(29))], {"wrong-clock"}),
        ([(3, "at", after(631))], {"wrong-clock"}),
    ],
)
def test_a_forged_claim_fails_the_tournaments_audit(changes, found):
    assert faults(forged(claimed(), *changes)) == found


def test_a_claim_in_a_game_that_missed_the_rounds_pause_fails_the_audit():
    forgery = forged(claimed())
    for do in ("pause", "start"):
        forgery.add("organiser", {"type": "set-clock", "round": 1, "do": do}, [])
    assert faults(forgery) == {"wrong-clock"}
