"""A log keeps its format: it takes nothing that the release which began it could not read."""

from unittest import mock

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, refused
from warband_core.errors import WrongMoment
from warband_core.game.fork import fork_game
from warband_core.log.formats import ADDITIONS, Addition
from warband_core.log.log import Log
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep, reversal_for
from warband_core.tournament.setup import Scoring

NEWER = [
    a.RemovePlayers(("p5",)),
    Clear(1, 1),
    Swap(1, "p3", "p4"),
    ChangeSettings(name="Other"),
    ChangeSettings(scoring=Scoring(win=2)),
    ChangeSettings(tiebreaks=[]),
]
each_newer = pytest.mark.parametrize("command", NEWER, ids=lambda c: type(c).__name__)


def begun(format, **terms):
    event = LocalTournament(4, format=format, **terms)
    event.pair([("p1", "p2"), ("p3", "p4")])
    event.enter("Late")
    event.result(1, 1, "p1")
    return event


@each_newer
def test_an_old_tournament_refuses_what_is_newer_before_it_asks_for_a_reason(command):
    event = begun(1, rules=["warband"])
    archive = event.archive()
    for reason in (None, "A slip"):
        with refused(WrongMoment, "old-format"):
            event.do(command, reason=reason)
    assert event.archive() == archive


@each_newer
def test_an_old_log_that_holds_what_is_newer_fails_the_audit(command, monkeypatch):
    event = begun(1)
    with monkeypatch.context() as patch:  # A host that does not keep to the format.
        patch.setattr(Log, "check_format", lambda *_: None)
        event.do(command, reason="A slip")
    forgery = Forgery(event.archive(), event.notary.key)
    faults = audit(forgery.signed()).faults
    assert [(fault.code, fault.first) for fault in faults] == [("too-new-for-format", event.seq)]


def test_an_old_tournament_offers_only_the_undos_that_it_can_take():
    event = begun(1)
    assert reversal_for(event.tournament, "organiser") is None
    with refused(WrongMoment, "old-format"):
        event.do(UndoStep(event.seq))
    event.do(ChangeSettings({"rounds": 2}, "Open", Scoring()))
    event.do(UndoStep(event.seq))
    assert event.state.settings.rounds is None
    assert event.audit().complete


@pytest.mark.parametrize("format", [1, 2])
def test_a_tournaments_games_have_its_format_and_a_fork_has_the_newest(format):
    event = begun(format, rules=["warband"])
    table = event.game(1, 2)
    assert table.game.setup.format == format
    fork = fork_game(table.game, 0, None, table.receipt(), "f" * 26, event.notary)
    assert fork.setup.format == 2
    forgery = Forgery(event.archive(), event.notary.key, f"games/{table.id}/")
    faults = audit(forgery.put(0, "action/format", 3 - format).signed()).faults
    assert [fault.code for fault in faults] == ["wrong-terms"]


@pytest.mark.parametrize("rules", [["first-blood"], ["first-blood", "warband"]], ids=str)
def test_an_old_tournaments_games_have_the_rules_versions_of_its_release(rules):
    assert {each.version for each in begun(1, rules=rules).game(1, 2).game.setup.rules} == {1}


@pytest.mark.parametrize("path", ["concede", "ended.result.score"])
def test_one_line_keeps_an_addition_out_of_an_old_game(path):
    event = begun(1, rules=["warband"])
    added = mock.patch.dict(ADDITIONS["game"], {path: Addition(2, "do that", "Do otherwise")})
    with added, refused(WrongMoment, "old-format"):
        event.game(1, 2).concede("p3")
    event.game(1, 2).concede("p3")
    with added:
        assert {fault.code for fault in event.audit().faults} == {"too-new-for-format"}
