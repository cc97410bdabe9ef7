import pytest

from tests.support.local_tournament import LocalTournament, refused
from tests.support.messages import mentions
from warband_core.errors import NotYours, WrongMoment
from warband_core.game.actions import Accept, Redo, Undo
from warband_core.game.commands import End, TakeBack
from warband_core.rules.interface.events import Result
from warband_core.tournament import actions as a
from warband_core.tournament.parts import Outcome


@pytest.fixture
def event():
    event = LocalTournament(["Ann", "Bo", "Cy", "Di"], rules=["warband"])
    event.pair([("p1", "p2"), ("p3", "p4")])
    return event


@pytest.fixture
def game(event):
    return event.game(1, 1)


def winner(event):
    result = event.table(1, 1).result
    return result and result.winner


def test_a_games_result_arrives_by_itself_with_its_checkpoint(event, game):
    game.play(seed=1)
    side, score = game.result.winner, game.result.score
    vp = {"p1": score["a"], "p2": score["b"]}
    table = event.table(1, 1)
    assert table.result == Outcome({"a": "p1", "b": "p2", None: None}[side], vp)
    assert table.checkpoint == game.receipt()


def test_only_a_judge_rewinds_a_finished_game_and_the_table_follows(event, game):
    judge = event.appoint("Jo")
    game.concede("p1")
    with refused(NotYours, "judge-only"):
        game.do("p1", TakeBack())
    assert winner(event) == "p2"
    game.do(judge, Undo(0), "A slip of the thumb.")
    assert winner(event) is None
    assert event.tournament.entries[-1].action.judge == judge
    assert mentions(event.told(), "Jo", "A slip of the thumb.")
    with refused(NotYours, "judge-only"):
        game.do("p2", Redo())
    game.do(judge, Redo(), "It was meant.")
    assert winner(event) == "p2"
    game.do(judge, End("a", {"a": 3, "b": 0}), "Illegal list.")
    assert event.table(1, 1).result == Outcome("p1", {"p1": 3, "p2": 0})
    assert event.audit().ok


@pytest.mark.parametrize("reporters", [["organiser"], ["p1", "p2"]])
def test_a_typed_result_on_a_hosted_table_is_a_ruling_in_its_game(event, game, reporters):
    for by in reporters:
        assert game.result is None
        event.result(1, 1, "p2", by, vp={"p1": 1, "p2": 5})
    assert game.result == Result("b", "ruling", {"a": 1, "b": 5})
    event.result(1, 1, None, forfeit=True, reason="Neither played.")
    assert game.result.winner is None
    assert event.table(1, 1).checkpoint == game.receipt()
    assert event.audit().ok


def test_a_draw_that_both_seats_accept_reaches_the_table(event, game):
    proposal = game.do("p1", End(), "Out of time.")
    assert event.table(1, 1).result is None
    game.do("p2", Accept("ending", proposal.seq))
    assert event.points()["p1"] == 1


def test_no_game_of_a_finished_tournament_is_rewound(event, game):
    game.concede("p1")
    event.result(1, 2, None)
    event.do(a.Finish(True))
    with refused(WrongMoment, "finished"):
        game.do("organiser", Undo(0), "Late.")
