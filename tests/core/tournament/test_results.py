from fractions import Fraction

import pytest

from tests.support.local_tournament import LocalTournament, refused
from tests.support.messages import mentions
from warband_core.errors import Illegal, Malformed, NotFound, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import GiveResult
from warband_core.tournament.commands.rounds import CutTo, PairNext
from warband_core.tournament.events import Ranked, ReportsDiffer, ResultChanged
from warband_core.tournament.parts import Outcome

VP = {"p1": 9, "p2": 4}
ANN_WINS = Outcome("p1", VP)


@pytest.fixture
def event():
    """Ann faces Bo at table 1, and Cy faces Di at table 2."""
    event = LocalTournament(["Ann", "Bo", "Cy", "Di"])
    event.pair([("p1", "p2"), ("p3", "p4")])
    return event


def test_a_typed_result_counts_once_the_opponent_agrees(event):
    for _ in range(2):
        assert event.result(1, 1, "p1", "p1", vp=VP).events == ()
    with refused(NotYours, "not-yours"):
        event.result(1, 1, "p1", "p3", vp=VP)
    assert (event.table(1, 1).reports, event.points()["p1"]) == ({"p1": ANN_WINS}, 0)
    assert event.result(1, 1, "p1", "p2", vp=VP).events == (ResultChanged(None, ANN_WINS),)
    assert event.points()["p1"] == 3
    with refused(WrongMoment, "final"):
        event.result(1, 1, "p2", "p2")


def test_reports_that_differ_open_a_dispute_that_a_judge_rules_on(event):
    judge = event.appoint("Jo")
    event.result(1, 1, "p1", "p1", vp=VP)
    assert event.result(1, 1, "p2", "p2", vp=VP).events == (ReportsDiffer(),)
    table = event.table(1, 1)
    assert (table.dispute, table.reports.keys()) == ("reports-differ", {"p1", "p2"})
    with refused(Malformed, "reason-required"):
        event.result(1, 1, "p1", judge, vp=VP)
    event.result(1, 1, "p1", judge, vp=VP, reason="The slip says so.")
    assert (event.table(1, 1).result, event.table(1, 1).dispute) == (ANN_WINS, None)
    assert mentions(event.told(), "Jo", "The slip says so.")


def test_a_player_who_corrects_their_report_ends_the_dispute(event):
    event.result(1, 1, "p1", "p1", vp=VP)
    event.result(1, 1, "p1", "p2", vp={"p1": 9, "p2": 5})
    event.result(1, 1, "p1", "p2", vp=VP)
    assert (event.table(1, 1).result, event.table(1, 1).dispute) == (ANN_WINS, None)


def test_pairing_is_refused_naming_the_tables_that_are_missing_or_disputed():
    event = LocalTournament(6)
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", "p6")])
    event.result(1, 1, "p1")
    event.result(1, 3, "p5")
    with refused(Malformed, "reason-required"):
        event.do(a.Dispute(1, 3), "p6")
    opened = event.do(a.Dispute(1, 3), "p6", "We miscounted.")
    assert (event.table(1, 3).dispute, event.table(1, 3).disputed_at) == ("raised", opened.seq)
    for command in (PairNext(), CutTo(2, "single-elimination"), a.Finish(True)):
        with refused(WrongMoment, "results-open") as raised:
            event.do(command)
        assert mentions(raised.value, 2, 3)
    event.result(1, 2, None)
    with refused(WrongMoment, "results-open"):
        event.pair()
    event.do(a.CloseDispute(1, 3), reason="Counted again.")
    assert event.pair().number == 2


@pytest.mark.parametrize(("winner", "vp"), [("p3", VP), ("Ann", VP), ("p1", {"a": 1, "b": 0})])
def test_a_result_that_does_not_fit_its_table_is_refused(event, winner, vp):
    with refused(Illegal, "illegal", "result"):
        event.result(1, 1, winner, vp=vp)


def test_round_one_is_amended_during_round_four():
    event = LocalTournament(12)
    first, second = event.play_round().table(1).players
    event.play_round()
    event.play_round()
    event.pair()
    before, later = event.points(), event.state.rounds[1:]
    with refused(Malformed, "reason-required"):
        event.result(1, 1, second)
    [change] = event.result(1, 1, second, reason="Slip misread.").events
    assert (change.before.winner, change.after.winner) == (first, second)
    assert event.points() == before | {first: before[first] - 3, second: before[second] + 3}
    assert event.state.rounds[1:] == later
    assert mentions(event.told(), *map(event.tournament.name_of, [second, first, first, second]))
    assert event.audit().ok


def test_a_bye_a_forfeit_a_double_forfeit_and_a_draw_are_distinct():
    event = LocalTournament(7, scoring={"loss": 0.5, "bye": 2, "bye_vp": 10})
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", "p6"), ("p7", None)])
    event.result(1, 1, "p1", forfeit=True)
    event.result(1, 2, None, forfeit=True)
    event.result(1, 3, None, vp={"p5": 4, "p6": 4})
    with refused(Illegal, "illegal", "bye"):
        event.result(1, 4, "p7")
    assert {
        player: (row.entrant.meetings[0].kind, row.entrant.points, row.tiebreaks["vp"].value)
        for player, row in event.standings().items()
    } == {
        "p1": ("forfeit", 3, 10),
        "p2": ("forfeit", 0, 0),
        "p3": ("double-forfeit", 0, 0),
        "p4": ("double-forfeit", 0, 0),
        "p5": ("played", 1, 4),
        "p6": ("played", 1, 4),
        "p7": ("bye", 2, 10),
    }


@pytest.mark.parametrize(
    ("typed", "kept"), [(None, (10, 0)), ({"p2": 1}, (10, 1)), ({"p1": 0}, (0, 0))]
)
def test_a_forfeits_winner_gets_a_byes_vp_unless_theirs_are_given(typed, kept):
    event = LocalTournament(2, scoring={"bye_vp": 10})
    event.pair([("p1", "p2")])
    event.result(1, 1, "p1", forfeit=True, vp=typed)
    assert event.table(1, 1).result.vp == dict(zip(("p1", "p2"), kept, strict=True))


def test_a_player_who_has_had_only_byes_has_standings_and_a_bye_is_worth_a_win():
    every = ["sos", "extended-sos", "sos-sum", "opponent-win-rate", "head-to-head", "vp"]
    event = LocalTournament(3, tiebreaks=every, scoring={"win": 1, "draw": 0.5})
    event.play_round([("p1", "p2"), ("p3", None)])
    row = event.standings()["p3"]
    assert (row.entrant.points, list(row.tiebreaks), row.tiebreaks["sos"].value) == (1, every, 0)


def test_a_penalty_is_an_entry_and_can_be_reversed(event):
    event.result(1, 1, "p1", vp=VP)
    before = event.standings()
    with refused(Malformed, "reason-required"):
        event.do(a.Penalise("p1", 0.1, 2))
    with refused(Malformed, "malformed"):
        event.do(a.Penalise("p1", 0.1, -2), reason="Slow.")
    penalty = event.do(a.Penalise("p1", 0.1, 2), reason="Slow play.").seq
    rows = event.standings()
    assert (rows["p1"].entrant.points, rows["p1"].tiebreaks["vp"].value) == (Fraction("2.9"), 7)
    assert rows["p2"].tiebreaks == before["p2"].tiebreaks
    event.do(a.ReversePenalty(penalty), reason="Wrong player.")
    assert event.standings() == before
    with refused(NotFound, "no-such-penalty"):
        event.do(a.ReversePenalty(penalty), reason="Again.")


def test_a_disqualified_player_ranks_last_until_staff_lift_it(event):
    event.result(1, 1, "p1", vp=VP)
    with refused(Malformed, "reason-required"):
        event.do(a.SetStatus("p1", "disqualified"))
    event.do(a.SetStatus("p1", "disqualified"), reason="Loaded dice.")
    with refused(NotYours, "not-yours"):
        event.do(a.SetStatus("p1", "dropped"), "p1", "Leaving.")
    with refused(WrongMoment, "no-change"):
        event.do(a.SetStatus("p1", "dropped"), reason="Has left.")
    assert list(event.standings())[-1] == "p1"
    assert event.standings()["p2"].tiebreaks["sos"].value == 3
    event.do(a.SetStatus("p1", "active"), reason="The dice were fair.")
    assert next(iter(event.standings())) == "p1"


def test_standings_as_of_a_round_are_those_that_stood_then(event):
    def ranks(through=None):
        return list(event.standings(through).items())

    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, None)
    then = ranks()
    event.play_round()
    event.enter("Late")
    event.do(a.Penalise("p3", points=1), reason="Slow play.")
    event.do(a.SetStatus("p1", "disqualified"), reason="Loaded dice.")
    assert ranks(through=1) == then
    assert ranks(through=2) == ranks() != then


def test_each_rank_explains_itself(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, "p3", vp={"p3": 2, "p4": 1})
    rows = event.standings()
    assert list(rows) == ["p1", "p3", "p4", "p2"]
    assert (rows["p2"].decided_by, rows["p2"].entrant.opponents) == ("vp-difference", ["p1"])
    assert mentions(rows["p2"].tiebreaks["sos"].working, "p1", 3, 1)


def test_the_signed_final_order_changes_only_after_reopening(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, None)
    warning = event.do(a.Penalise("p3"), reason="Slow play.").seq
    assert event.do(a.Finish(True)).events == (Ranked(tuple(event.standings())),)
    why = "Found later."
    for command in (
        GiveResult(1, 1, "p2"),
        a.Penalise("p1", points=3),
        a.ReversePenalty(warning),
        a.SetStatus("p1", "disqualified"),
        PairNext(),
    ):
        with refused(WrongMoment, "finished"):
            event.do(command, reason=why)
    assert event.winner() == "p1"
    event.do(a.Dispute(1, 1), "p2", why)
    event.do(a.Finish(False), reason=why)
    event.result(1, 1, "p2", reason=why)
    event.do(a.Finish(True))
    assert event.winner() == "p2"
