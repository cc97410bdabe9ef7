"""Routes for results, disputes and penalties."""

from typing import Literal

from litestar import Controller, delete, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.game.actions import Nonce
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import Clear, GiveResult
from warband_core.tournament.events import ReportsDiffer, ResultChanged
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import Points, Vp
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted, receipted

_TABLE = "/rounds/{n:int}/tables/{table:int}"


class ResultBody(Reasoned):
    winner: str | None
    vp: dict[str, Vp] | None = None
    forfeit: bool | None = None
    """The loser did not play; with no winner, neither did. Left out, it was played, unless it
    amends a forfeit and gives no `vp`."""
    confirming: bool = False
    """Refuse it unless it is what was reported, rather than open a dispute."""
    nonce: Nonce = ""
    """From a player: random text, so that the host cannot steer the draws."""


class PenaltyBody(Reasoned):
    """Both amounts are taken off. With neither, it is a warning."""

    player: str
    points: Points = 0
    vp: Vp = 0


class ResultGiven(Receipted):
    status: Literal["final", "pending", "disputed"]
    before: Outcome | None = None
    after: Outcome | None = None
    """Both are null unless the final result changed."""


class Penalised(Receipted):
    penalty: int


class ResultsApi(Controller):
    @put(f"{_TABLE}/result")
    async def give_result(
        self,
        n: FromPath[int],
        table: FromPath[int],
        data: JSONBody[ResultBody],
        submit: NamedDependency[Submit],
    ) -> ResultGiven:
        """Final from staff; from a player, pending until the opponent gives the same."""
        command = GiveResult(n, table, data.winner, data.vp, data.forfeit, data.confirming)
        given = await submit(command, data.reason, nonce=data.nonce)
        match given.action, given.events:
            case _, (ResultChanged(before, after),):
                return ResultGiven(given.seq, given.receipt, "final", before, after)
            case _, (ReportsDiffer(),):
                return ResultGiven(given.seq, given.receipt, "disputed")
            case a.ReportResult(), _:
                return ResultGiven(given.seq, given.receipt, "pending")
        return ResultGiven(given.seq, given.receipt, "final")

    @delete(f"{_TABLE}/result", status_code=200)
    async def clear_result(
        self,
        n: FromPath[int],
        table: FromPath[int],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Back to no result, with a reason. A hosted game goes on from just before it ended."""
        return receipted(await submit(Clear(n, table), data.reason))

    @post(f"{_TABLE}/disputes")
    async def open_dispute(
        self,
        n: FromPath[int],
        table: FromPath[int],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Call a judge, with a reason; also after the result is final."""
        return receipted(await submit(a.Dispute(n, table), data.reason))

    @post(f"{_TABLE}/disputes/close", status_code=200)
    async def close_dispute(
        self,
        n: FromPath[int],
        table: FromPath[int],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Rule, with a reason, that nothing changes. Giving the result closes a dispute too."""
        return receipted(await submit(a.CloseDispute(n, table), data.reason))

    @post("/penalties")
    async def give_penalty(
        self, data: JSONBody[PenaltyBody], submit: NamedDependency[Submit]
    ) -> Penalised:
        """Take points or VP off a player, with a reason."""
        given = await submit(a.Penalise(data.player, data.points, data.vp), data.reason)
        return Penalised(given.seq, given.receipt, given.seq)

    @post("/penalties/{penalty:int}/reverse", status_code=200)
    async def reverse_penalty(
        self, penalty: FromPath[int], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Reverse a penalty, with a reason."""
        return receipted(await submit(a.ReversePenalty(penalty), data.reason))
