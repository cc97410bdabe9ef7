"""Ready-made scorings, bonuses and categories, with standings that were worked out on paper."""

from fractions import Fraction

import pytest
from msgspec import to_builtins

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, pairs, refused
from warband_core.errors import Malformed, NotFound, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.scores import GiveScore, NewCategory
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep
from warband_core.tournament.events import ScoreChanged
from warband_core.tournament.league.commands import Arrange
from warband_core.tournament.scorings import READY_MADE
from warband_core.tournament.story.warnings import changes_since_draft

CATEGORIES = [NewCategory("Painting", 0.5), NewCategory("Sport", 2), NewCategory("Lore", 0)]


def two_rounds(**terms):
    event = LocalTournament(5, **terms)
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", None)])
    event.result(1, 1, "p1", vp={"p1": 80, "p2": 29})
    event.result(1, 2, None, vp={"p3": 40, "p4": 40})
    event.pair([("p1", "p5"), ("p2", "p3"), ("p4", None)], "Agreed", override=True)
    event.result(2, 1, "p5", vp={"p5": 55, "p1": 50})
    event.result(2, 2, "p2", vp={"p2": 46, "p3": 40})
    return event


def score(event, category, **scores):
    for player, points in scores.items():
        event.do(GiveScore(player, category, points))


def finish(event):
    """By who is ranked: the signed totals in their order, and the awards."""
    events = event.do(a.Finish(True)).events[1:]
    assert event.audit().complete
    return {e.of: ([(row.player, row.total) for row in e.overall], e.awards) for e in events}


@pytest.mark.parametrize(
    ("name", "points"),
    [
        # Win and loss; loss and win; draw and loss; draw and bye; bye and win.
        ("3/1/0", [3 + 0, 0 + 3, 1 + 0, 1 + 3, 3 + 3]),
        ("2/1/0", [2 + 0, 0 + 2, 1 + 0, 1 + 2, 2 + 2]),
        # A win by 51 is 20–0, by 5 is 10–10, and by 6 is 11–9.
        ("20–0", [20 + 10, 0 + 11, 10 + 9, 10 + 20, 20 + 10]),
    ],
)
def test_the_ready_made_scorings(name, points):
    event = two_rounds(scoring=to_builtins(READY_MADE[name]))
    assert event.points() == {f"p{n}": each for n, each in enumerate(points, 1)}


def test_a_bonus_is_added_until_it_is_reversed():
    event = two_rounds()
    event.pair(draft=True)
    bonus = event.do(a.GiveBonus("p3", 4.5, 7), reason="Objective").seq
    penalty = event.do(a.Penalise("p3", 1, 2), reason="Late").seq
    row = event.standings()["p3"]
    assert (row.entrant.points, row.entrant.earned) == (1 + 4.5 - 1, 1)
    assert row.tiebreaks["vp"].value == 40 + 40 + 7 - 2
    assert changes_since_draft(event.state) == ["penalties", "bonuses"]
    assert event.standings(through=1)["p3"].entrant.points == 1
    with refused(NotFound, "no-such-bonus"):
        event.do(a.ReverseBonus(penalty), reason="Slip")
    with refused(NotFound, "no-such-penalty"):
        event.do(a.ReversePenalty(bonus), reason="Slip")
    event.do(a.ReverseBonus(bonus), reason="Slip")
    assert event.points()["p3"] == 0
    event.do(UndoStep(event.seq))
    assert event.points()["p3"] == 4.5
    report = event.audit()
    assert report.complete
    assert [n.code for n in report.notes if n.flagged].count("bonus-given") == 2


@pytest.mark.parametrize("bonus", [a.GiveBonus("p1"), a.GiveBonus("p1", 2, -1)])
def test_a_bonus_adds_something_and_takes_nothing(bonus):
    with refused(Malformed, "malformed"):
        LocalTournament(2).do(bonus, reason="Why not")


def judged():
    event = two_rounds(categories=CATEGORIES)
    score(event, "painting", p1=9, p2=10, p3=10, p4=3)
    score(event, "sport", p1=2.5, p2=1, p3=3, p5=0.1)
    score(event, "lore", p4=99)
    return event


def test_the_finish_signs_the_overall_ranking_and_shared_awards():
    event = judged()
    assert list(event.standings())[:2] == ["p5", "p4"]
    overall, awards = finish(event)["players"]
    assert overall == [
        ("p1", "25/2"),  # 3 + 9 / 2 + 2.5 × 2
        ("p3", "12"),  # 1 + 10 / 2 + 3 × 2
        ("p2", "10"),  # 3 + 10 / 2 + 1 × 2
        ("p5", "31/5"),  # 6 + 0.1 × 2
        ("p4", "11/2"),  # 4 + 3 / 2 + 99 × 0
    ]
    assert awards == {"painting": ("p2", "p3"), "sport": ("p3",), "lore": ("p4",)}
    with refused(WrongMoment, "finished"):
        score(event, "lore", p1=1)
    with refused(WrongMoment, "finished"):
        event.do(ChangeSettings(categories=[]), reason="Late")


def test_the_dropped_can_win_an_award_and_the_disqualified_cannot():
    event = judged()
    event.do(a.SetStatus("p3", "disqualified"), reason="Loaded dice")
    event.do(a.SetStatus("p1", "dropped"))
    overall, awards = finish(event)["players"]
    assert [player for player, _ in overall] == ["p1", "p2", "p5", "p4", "p3"]
    assert (awards["painting"], awards["sport"]) == (("p2",), ("p1",))


def test_scores_change_no_pairing_draft_or_cut():
    plain, scored = (LocalTournament(12, seed=3, categories=CATEGORIES) for _ in range(2))
    for _ in range(3):
        last = list(scored.standings())[-3:]
        score(scored, "sport", **dict.fromkeys(last, 1000))
        assert pairs(plain.play_round()) == pairs(scored.play_round())
    scored.pair(draft=True)
    score(scored, "painting", p1=1000)
    assert changes_since_draft(scored.state) == []
    assert plain.cut(4) == scored.cut(4)


def test_a_score_is_corrected_cleared_and_undone_by_staff_alone():
    event = LocalTournament(2, categories=CATEGORIES)
    judge = event.appoint("Jo")
    with refused(NotYours, "not-yours"):
        event.do(GiveScore("p1", "sport", 10), "p1")
    with refused(NotFound, "no-such-category"):
        score(event, "juggling", p1=1)
    given = event.do(GiveScore("p1", "sport", 7, seen=None), judge).seq
    event.do(GiveScore("p1", "sport", 7, seen=None), judge)
    assert event.seq == given
    with refused(WrongMoment, "stale"):
        event.do(GiveScore("p1", "sport", 8, seen=None))
    assert event.do(GiveScore("p1", "sport", None, seen=7)).events == (ScoreChanged(7),)
    assert event.state.scores == {}
    event.do(UndoStep(event.seq))
    assert event.state.score("p1", "sport") == 7
    assert [n.flagged for n in event.audit().notes if n.code == "score-set"] == [False, True, False]


def test_categories_change_later_and_scores_stay_with_their_own():
    event = two_rounds()
    event.do(ChangeSettings(categories=[NewCategory("Painting")]))
    score(event, "painting", p3=10)
    renamed = ChangeSettings(categories=[NewCategory("Best army", 2, "painting")])
    with refused(Malformed, "reason-required"):
        event.do(renamed)
    event.do(renamed, reason="As advertised")
    event.do(ChangeSettings(categories=[NewCategory("Painting")]), reason="Afresh")
    assert not event.state.has_score
    event.do(UndoStep(event.seq))
    assert finish(event)["players"][0][0] == ("p3", str(1 + 10 * 2))


@pytest.mark.parametrize(
    "categories",
    [
        [NewCategory("Paint"), NewCategory(" paint")],
        [NewCategory("A", id="x"), NewCategory("B", id="x")],
        [NewCategory("All", id="total")],
        [NewCategory(" ")],
        [NewCategory("Paint", -1)],
        [NewCategory(str(n)) for n in range(13)],
    ],
)
def test_categories_that_cannot_be_told_apart_or_counted_are_refused(categories):
    with refused(Malformed, "malformed"):
        LocalTournament(categories=categories)


def test_a_team_has_the_mean_of_its_players_scores():
    event = LocalTournament(4, categories=CATEGORIES[:1], teams={"size": 2, "play": "together"})
    event.make_teams()
    event.play_round([("t1", "t2")])
    event.do(a.GiveBonus("p3", 1), reason="Objective")
    score(event, "painting", p1=1, p3=9, p4=4)
    signed = finish(event)
    # t1: 3 + 1 / 2. t2: 0 + 1 + (9 + 4) / 2 / 2.
    assert signed["teams"] == ([("t2", "17/4"), ("t1", "7/2")], {"painting": ("t2",)})
    # Each has their team's points, and their own score. The standings part p2 and p4.
    totals = [("p3", "11/2"), ("p1", "7/2"), ("p2", "3"), ("p4", "3")]
    assert signed["players"] == (totals, {"painting": ("p3",)})


def test_a_league_has_categories_and_bonuses():
    event = LocalTournament(2, system="league", categories=CATEGORIES[:1])
    event.do(Arrange(("p1", "p2")))
    event.result(1, 1, "p1")
    event.do(a.GiveBonus("p2", 1), reason="Battle report")
    score(event, "painting", p2=5)
    assert finish(event)["players"][0] == [("p2", str(1 + Fraction(5, 2))), ("p1", "3")]


def test_an_older_log_takes_neither():
    event = LocalTournament(2, format=1)
    for command in (
        a.GiveBonus("p1", 1),
        GiveScore("p1", "painting", 1),
        ChangeSettings(categories=CATEGORIES),
    ):
        with refused(WrongMoment, "old-format"):
            event.do(command, reason="New")


@pytest.mark.parametrize(
    ("kind", "path", "value", "code"),
    [
        ("set-score", "action/points", 10, "wrong-events"),
        ("set-score", "action/player", "p5", "wrong-events"),
        ("set-score", "action/category", "juggling", "refused-action"),
        ("set-score", "by", "p1", "refused-action"),
        ("open", "action/categories/0/weight", 5, "wrong-events"),
        ("awarded", "events/1/overall/0/scores/lore", "1", "wrong-events"),
        ("awarded", "events/1/awards/painting", ["p2"], "wrong-events"),
    ],
)
def test_a_forged_score_weight_or_award_fails_the_audit(kind, path, value, code):
    event = judged()
    finish(event)
    forgery = Forgery(event.archive(), event.notary.key)
    report = audit(forgery.put(forgery.find(kind), path, value).signed())
    assert (report.ok, report.faults[0].code) == (False, code)
