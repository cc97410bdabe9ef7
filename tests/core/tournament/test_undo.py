"""Undo at the desk reverses one's own last step, and never another."""

import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from warband_core.errors import NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.players import CorrectPlayer, Details, EnterPlayer
from warband_core.tournament.commands.results import Clear, GiveResult
from warband_core.tournament.commands.rounds import CutTo, PairNext, SeatLatePlayer, Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep, reversal_for
from warband_core.tournament.setup import Scoring

WHY = "A slip"


def under_way(**terms):
    """Table 1 has its result and table 2 has none. p5 has the bye, and p6 came late."""
    event = LocalTournament(5, check_in=True, **terms)
    for player in [*event.state.players]:
        event.do(a.CheckIn(player, True))
    event.pair([("p1", "p2"), ("p3", "p4"), ("p5", None)])
    event.result(1, 1, "p1", vp={"p1": 3})
    event.do(a.CheckIn(event.enter("Late"), True))
    event.do(a.Penalise("p6", 1), reason=WHY)
    return event


def shown(event):
    t, state = event.tournament, event.state
    return (
        (t.name, state.settings, state.scoring, state.tiebreaks),
        [(t.name_of(n), p.status, p.checked_in, p.pinned) for n, p in state.players.items()],
        [[(x.players, x.result, x.dispute) for x in r.tables.values()] for r in state.rounds],
        (state.draft and pairs(state.draft), state.cut, state.finished, event.points()),
    )


DURING_A_ROUND = [
    EnterPlayer(Details("Stray")),
    a.RemovePlayers(("p6",)),
    CorrectPlayer("p1", Details("Wrong", "Club")),
    a.SetStatus("p1", "dropped"),
    a.SetStatus("p1", "disqualified"),
    a.CheckIn("p6", False),
    a.PinTable("p1", 4),
    a.Penalise("p1", 2),
    ChangeSettings({"rounds": 2}, "Other", Scoring(win=5), ["vp"]),
    Swap(1, "p4", "p5"),
    SeatLatePlayer(1, 3, "p6"),
    GiveResult(1, 2, "p3"),
    GiveResult(1, 1, "p2", forfeit=True),
    Clear(1, 1),
    a.Dispute(1, 1),
]
BETWEEN_ROUNDS = [PairNext(draft=True), PairNext(), CutTo(2, "single-elimination"), a.Finish(True)]


@pytest.mark.parametrize("step", DURING_A_ROUND + BETWEEN_ROUNDS, ids=lambda s: type(s).__name__)
def test_undo_puts_things_as_they_were_once_and_is_audited(step):
    event = under_way(rules=["warband"])
    if any(step is each for each in BETWEEN_ROUNDS):
        event.result(1, 2, "p3")
    was = shown(event)
    seq = event.do(step, reason=WHY).seq
    assert shown(event) != was
    assert event.do(UndoStep(seq)).seq == seq + 1
    assert shown(event) == was
    for again in (seq, seq + 1):
        with refused(WrongMoment, "stale"):
            event.do(UndoStep(again))
    assert event.audit().complete


def test_a_reversed_penalty_can_be_given_back():
    event = under_way()
    event.do(a.ReversePenalty(event.seq), reason=WHY)
    event.do(UndoStep(event.seq))
    assert event.points()["p6"] == -1


def test_each_member_of_staff_undoes_their_own_last_step():
    event = under_way()
    judge = event.appoint("Jo")
    earlier = event.do(a.PinTable("p1", 4)).seq
    own = event.result(1, 2, "p3").seq
    theirs = event.do(a.SetStatus("p5", "dropped"), judge).seq
    event.do(a.SetStatus("p2", "dropped"), "p2")
    with refused(WrongMoment, "stale"):
        event.do(UndoStep(earlier))
    for by, seq in [("organiser", theirs), ("p2", event.seq)]:
        with refused(NotYours, "not-yours"):
            event.do(UndoStep(seq), by)
    event.do(UndoStep(own))
    assert event.table(1, 2).result is None


def test_a_step_that_somebody_has_built_on_is_not_undone():
    event = LocalTournament(2)
    judge = event.appoint("Jo")
    event.pair()
    assert reversal_for(event.tournament, "organiser")
    seq = event.result(1, 1, "p1", judge).seq
    assert reversal_for(event.tournament, "organiser") is None
    event.result(1, 1, "p2", reason=WHY)
    with refused(WrongMoment, "stale"):
        event.do(UndoStep(seq), judge)
