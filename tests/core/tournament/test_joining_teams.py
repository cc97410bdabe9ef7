"""What an entry by somebody who signs up may do to the teams. An audit holds it to the same."""

import pytest
from msgspec.structs import replace

from tests.support.local_tournament import LocalTournament
from warband_core.errors import NotYours
from warband_core.tournament.commands.players import Details, EnterPlayer
from warband_core.tournament.commands.teams import MakeTeam
from warband_core.tournament.parts import Roster
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.roster import register
from warband_core.tournament.setup import GUEST
from warband_core.tournament.tournament import Tournament


@pytest.mark.parametrize(
    "rosters",
    [
        [Roster("t1", ("p3", "p1"))],
        [Roster("t1", ("p3",))],
        [Roster("t1", ("p1", "p3"), None)],
        [Roster("t2", ("p3", "p2"))],
        [Roster("t1", ("p1", "p3")), Roster("t2", ("p2",))],
    ],
    ids=["jumps the queue", "ousts", "renames", "takes another along", "two teams"],
)
def test_they_only_add_themselves(rosters):
    event = LocalTournament(2, teams={"size": 2, "play": "boards"}, registration=True)
    event.do(MakeTeam("Reds", ["p1"]))
    t, seq = event.tournament, event.seq
    honest = event.do(EnterPlayer(Details("Cy"), "reds"), GUEST).action
    assert honest.teams == (Roster("t1", ("p1", "p3")),)
    before = Tournament(t.log, t.catalogue, upto=seq)
    register(before, Requester(GUEST), honest)
    with pytest.raises(NotYours):
        register(before, Requester(GUEST), replace(honest, teams=(*rosters,)))
