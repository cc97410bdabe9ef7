import pytest

from tests.support.local_tournament import LocalTournament
from warband_core.errors import NotYours, WarbandError
from warband_core.tournament import actions as a
from warband_core.tournament.commands import players, rounds
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.importing import ImportPlayers
from warband_core.tournament.commands.lists import HandInList
from warband_core.tournament.commands.results import GiveResult
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.sheet_rows import SignUp

ORGANISER, STAFF = {"organiser"}, {"organiser", "j1"}
DI = players.Details("Di")


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        (ChangeSettings({"rounds": 3}), ORGANISER),
        (players.AppointJudge("Kit"), ORGANISER),
        (a.OpenLists(), ORGANISER),
        (rounds.PairNext(), ORGANISER),
        (rounds.Swap(2, "p1", "p2"), ORGANISER),
        (rounds.Publish(2), ORGANISER),
        (rounds.SeatLatePlayer(1, 2, "p1"), ORGANISER),
        (a.WithdrawRound(1), ORGANISER),
        (rounds.CutTo(2, "single-elimination"), ORGANISER),
        (a.MakeCut(0, ""), ORGANISER),
        (a.Finish(True), ORGANISER),
        (a.Finish(False), ORGANISER),
        (EraseName("p1"), ORGANISER),
        (a.ReplaceToken("organiser"), ORGANISER),
        (a.ReplaceToken("j1"), STAFF),
        (a.ReplaceToken("p1"), {"organiser", "p1"}),
        (players.EnterPlayer(DI), STAFF),
        (ImportPlayers([SignUp(DI)]), STAFF),
        (players.CorrectPlayer("p1", DI), STAFF),
        (a.SetStatus("p1", "active"), STAFF),
        (a.SetStatus("p1", "disqualified"), STAFF),
        (a.PinTable("p1", 1), STAFF),
        (a.Penalise("p2"), STAFF),
        (a.ReversePenalty(1), STAFF),
        (a.SetClock(1, "start"), STAFF),
        (a.CloseDispute(1, 1), STAFF),
        (a.SetStatus("p1", "dropped"), STAFF | {"p1"}),
        (a.CheckIn("p1", True), STAFF | {"p1"}),
        (HandInList("p1", {"loadout": "reaver"}), STAFF | {"p1"}),
        (GiveResult(1, 1, "p1"), STAFF | {"p1"}),
        (a.Dispute(1, 1), STAFF | {"p1"}),
    ],
    ids=lambda value: "+".join(sorted(value)) if isinstance(value, set) else type(value).__name__,
)
def test_who_may_do_what(command, allowed):
    """p1 faces p2, and p3 has the bye. Whoever may ask can still be refused for another cause."""
    event = LocalTournament(3)
    event.appoint("Jo")
    event.pair([("p1", "p2"), ("p3", None)])

    def may(by):
        try:
            event.do(command, by, "Because.")
        except WarbandError as error:
            return not isinstance(error, NotYours)
        return True

    assert set(filter(may, ["guest", "p3", "p1", "j1", "organiser"])) == allowed
