"""Routes for results, disputes and penalties."""

import asyncio
from typing import Literal

from litestar import Controller, Response, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.game.actions import Nonce
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import Clear, GiveResult
from warband_core.tournament.events import ReportsDiffer, ResultChanged
from warband_core.tournament.parts import Outcome
from warband_core.tournament.setup import Points, Vp
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.rounds.views import all_rounds
from warband_service.tournaments.scores.facts import ScoreFacts
from warband_service.tournaments.spreadsheet import CSV, spreadsheet
from warband_service.tournaments.teams.sheets import sides_of, table_columns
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

    @get("/results.csv", media_type=CSV)
    async def get_results_csv(
        self, access: NamedDependency[Access[HostedTournament]]
    ) -> Response[bytes]:
        """Every published table with its result, for a spreadsheet."""
        t, rows = access.hosted.subject, list[list[object]]()
        dates = ["arranged", "ended"] if access.hosted.subject.setup.is_league else []
        state = t.state
        facts, points = ScoreFacts(t, state), ["points a", "points b"] * bool(state.scoring.margins)
        tables = {(r.number, n): table for r in state.rounds for n, table in r.tables.items()}
        for round_ in await asyncio.to_thread(
            all_rounds, access.hosted.subject, access.hosted.now()
        ):
            for table in () if round_.draft else round_.tables:
                result, row = table.result, list[object]((round_.round, table.table))
                for player, name in sides_of(t, table):
                    vp = result.vp.get(player, "") if result and player else ""
                    row += [player or "", name or "", vp]
                status = "forfeit" if result and result.forfeit else table.status
                row += [(result and result.winner) or "", status, table.game or ""]
                row += table_columns(t, table).values()
                terms = table.arranged
                row += [terms.at, terms.ended_at or ""] if terms else [""] * len(dates)
                played = tables.get((round_.round, table.table))
                split = facts.split(played, played.result) if played else {}
                rows.append([*row, *(split.values() or [""] * len(points))])
        sides = [f"{column} {side}" for side in "ab" for column in ("player", "name", "vp")]
        header = ["round", "table", *sides, "winner", "status", "game", *table_columns(t), *dates]
        return await spreadsheet("results", header + points, rows)
