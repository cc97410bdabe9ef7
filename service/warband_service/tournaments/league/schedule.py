"""Routes for a round robin whose rounds are all open.

Each takes the usual step once for every round, so the log and its audit hold nothing new. All
the steps are rehearsed first, so that a refusal comes before any is written. A request that is
cut short all the same goes on where it stopped when it is sent again.
"""

from collections.abc import Sequence

from litestar import Controller, delete, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.decoding import free_text
from warband_core.tournament import actions as a
from warband_core.tournament.commands.decision import Command
from warband_core.tournament.league import schedule
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import GUEST, MOST_ROUNDS
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access, Submission
from warband_service.hosting.kinds.tournament import HostedTournament, Rehearse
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
        return await _write_all(host, access, [schedule.OpenNextRound()] * MOST_ROUNDS)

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
        withdrawals = [a.WithdrawRound(round_.number) for round_ in reversed(state.rounds)]
        return await _write_all(host, access, withdrawals, data.reason)

    @post("/players/{player:str}/forfeits", status_code=200)
    async def forfeit_games_left(
        self, player: FromPath[str], access: NamedDependency[_Access], host: NamedDependency[Host]
    ) -> Receipted:
        """For staff: a player who has left forfeits each game that has no result or report."""
        Requester(access.viewer or GUEST).need_staff("record forfeits")
        forfeits = schedule.forfeits_of(access.hosted.subject.state, player)
        return await _write_all(host, access, forfeits)

    @post("/players/{player:str}/byes", status_code=200, guards=[organiser_only("seat a player")])
    async def take_every_bye(
        self, player: FromPath[str], access: NamedDependency[_Access], host: NamedDependency[Host]
    ) -> Receipted:
        """With `all_rounds_open`: seat a late player opposite the bye of each round."""
        seats = schedule.byes_for(access.hosted.subject.state, player)
        return await _write_all(host, access, seats)


async def _write_all(
    host: Host, access: _Access, commands: Sequence[Command], reason: str | None = None
) -> Receipted:
    """Until one comes to no entry. They have no Idempotency-Key, since that fits only one."""
    caller, reason = Caller(access.token), free_text(reason, "reason")
    await host.writer.write(access.hosted, Submission(caller, Rehearse(commands), reason))
    for command in commands:
        written = await host.writer.write(access.hosted, Submission(caller, command, reason))
        if written.entry is None:
            break
    return Receipted(access.hosted.subject.seq, access.hosted.checkpoint)
