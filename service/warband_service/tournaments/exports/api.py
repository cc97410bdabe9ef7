"""Routes that give a tournament as spreadsheets."""

import asyncio
from collections.abc import Callable

from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.params import FromQuery

from warband_core.tournament.tournament import Tournament
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.sheets.export import write_csv
from warband_service.tournaments.exports import sheets
from warband_service.tournaments.standings.api import AsOf, By
from warband_service.tournaments.standings.views import Of, ranked_by, standings_of

_CSV = "text/csv"


class ExportsApi(Controller):
    @get("/players.csv", media_type=_CSV)
    async def get_players_csv(
        self, access: NamedDependency[Access[HostedTournament]]
    ) -> Response[bytes]:
        """The players, for a spreadsheet. Importing it adds nobody twice."""
        return await _download("players", sheets.players, access.hosted.subject)

    @get("/results.csv", media_type=_CSV)
    async def get_results_csv(
        self, access: NamedDependency[Access[HostedTournament]]
    ) -> Response[bytes]:
        """Every published table with its result, for a spreadsheet."""
        return await _download("results", sheets.results, access.hosted.subject)

    @get("/matches.csv", media_type=_CSV)
    async def get_matches_csv(
        self, access: NamedDependency[Access[HostedTournament]]
    ) -> Response[bytes]:
        """Every published pairing of teams, with its game and match points, for a spreadsheet."""
        return await _download("matches", sheets.matches, access.hosted.subject)

    @get("/standings.csv", media_type=_CSV)
    async def get_standings_csv(
        self,
        access: NamedDependency[Access[HostedTournament]],
        round: AsOf = None,
        of: FromQuery[Of] = "players",
        by: By = "points",
    ) -> Response[bytes]:
        """The standings, for a spreadsheet."""
        t, state = access.hosted.subject, access.hosted.subject.state
        ranked = ranked_by(await standings_of(access.hosted, round, of), state, by)
        name = {"points": "standings", "total": "overall-ranking"}.get(by, f"ranking-{by}")
        return await _download("team-" * (of == "teams") + name, sheets.standings, t, ranked, of)


async def _download(
    name: str, sheet: Callable[..., sheets.Sheet], t: Tournament, *more: object
) -> Response[bytes]:
    state = t.state  # Read on the event loop: the sheet is made in a thread while others write.
    file = await asyncio.to_thread(lambda: write_csv(*sheet(t, state, *more)))
    return Response(file, headers={"content-disposition": f'attachment; filename="{name}.csv"'})
