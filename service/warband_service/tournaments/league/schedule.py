"""Routes for a round robin whose rounds are all open.

Each takes the usual step once for every round, so the log and its audit hold nothing new. One
that is cut short goes on where it stopped when it is sent again.
"""

from typing import Any

from litestar import Controller, delete, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.decoding import free_text
from warband_core.tournament import actions as a
from warband_core.tournament.league import schedule
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import GUEST
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Submission
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.tokens import Caller
from warband_service.web.guards import organiser_only
from warband_service.web.schemas import Reasoned, Receipted

_Access = Access[HostedTournament]


class ScheduleApi(Controller):
    @post("/schedule", guards=[organiser_only("open the rounds")])
    async def open_all_rounds(
        self, access: NamedDependency[_Access], host: NamedDependency[Host]
    ) -> Receipted:
        """With `all_rounds_open`: draw and publish every round that is left."""
        while await _write(host, access, schedule.OpenNextRound()):
            pass
        return _now(access)

    @delete("/schedule", status_code=200, guards=[organiser_only("withdraw the rounds")])
    async def withdraw_all_rounds(
        self,
        data: JSONBody[Reasoned],
        access: NamedDependency[_Access],
        host: NamedDependency[Host],
    ) -> Receipted:
        """With `all_rounds_open` and a reason: withdraw every round, the last first."""
        state = access.hosted.subject.state
        schedule.check_all_open(state)
        for round_ in reversed(state.rounds):
            await _write(host, access, a.WithdrawRound(round_.number), data.reason)
        return _now(access)

    @post("/players/{player:str}/forfeits", status_code=200)
    async def forfeit_games_left(
        self, player: FromPath[str], access: NamedDependency[_Access], host: NamedDependency[Host]
    ) -> Receipted:
        """For staff: a player who has left forfeits each game that has no result or report."""
        Requester(access.viewer or GUEST).need_staff("record forfeits")
        for forfeit in schedule.forfeits_of(access.hosted.subject.state, player):
            await _write(host, access, forfeit)
        return _now(access)

    @post("/players/{player:str}/byes", status_code=200, guards=[organiser_only("seat a player")])
    async def take_every_bye(
        self, player: FromPath[str], access: NamedDependency[_Access], host: NamedDependency[Host]
    ) -> Receipted:
        """With `all_rounds_open`: seat a late player opposite the bye of each round."""
        for seat in schedule.byes_for(access.hosted.subject.state, player):
            await _write(host, access, seat)
        return _now(access)


async def _write(host: Host, access: _Access, command: Any, reason: str | None = None) -> bool:
    """Whether it came to an entry. It has no Idempotency-Key, since that fits only one."""
    submission = Submission(Caller(access.token), command, free_text(reason, "reason"))
    return (await host.writer.write(access.hosted, submission)).entry is not None


def _now(access: _Access) -> Receipted:
    return Receipted(access.hosted.subject.seq, access.hosted.checkpoint)
