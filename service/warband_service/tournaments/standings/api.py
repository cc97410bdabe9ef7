"""Routes that give the standings."""

from typing import Annotated

from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter

from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.scores.views import with_scores
from warband_service.tournaments.spreadsheet import CSV, spreadsheet
from warband_service.tournaments.standings.views import Of, Standings, ranked_by, standings_of
from warband_service.tournaments.teams.sheets import team_columns
from warband_service.web.request import whole_number

AsOf = Annotated[int | None, whole_number(0, "As of the end of this round, instead of now.")]
By = Annotated[str, QueryParameter(description="Rank by `points`, `total` or a category's id.")]


class StandingsApi(Controller):
    @get("/standings")
    async def get_standings(
        self,
        access: NamedDependency[Access[HostedTournament]],
        round: AsOf = None,
        of: FromQuery[Of] = "players",
        by: By = "points",
    ) -> Standings:
        """The players or teams in order, each with the sums behind their tiebreaks."""
        state = access.hosted.subject.state
        return ranked_by(await standings_of(access.hosted, round, of), state, by)

    @get("/standings.csv", media_type=CSV)
    async def get_standings_csv(
        self,
        access: NamedDependency[Access[HostedTournament]],
        round: AsOf = None,
        of: FromQuery[Of] = "players",
        by: By = "points",
    ) -> Response[bytes]:
        """The standings, for a spreadsheet."""
        state = access.hosted.subject.state
        ranked = ranked_by(await standings_of(access.hosted, round, of), state, by)
        standings = ranked.standings
        # From the rows, since the organiser may change the tiebreaks meanwhile.
        tiebreaks = standings[0].tiebreaks if standings else access.hosted.subject.state.tiebreaks
        header = ["rank", "player", "name", "club", "points", *tiebreaks, "wins", "draws", "losses"]
        t = access.hosted.subject
        extra = team_columns(t, standings, of)
        header[1] = "team" if of == "teams" else "player"
        counts = access.hosted.subject.setup.is_league
        marks = any(row.never_played for row in standings)
        rows = [
            [row.rank, row.player, row.name, row.club or "", row.points]
            + [_rounded(row.tiebreaks[name]) for name in tiebreaks]
            + [*row.record, row.status]
            + [row.played] * counts
            + [cells[n] for cells in extra.values()]
            + ["never played" * row.never_played] * marks
            for n, row in enumerate(standings)
        ]
        header += ["status", *["played"] * counts, *extra, *["note"] * marks]
        header, rows = with_scores(header, rows, ranked, state)
        if any(row.bonus_points for row in standings):
            header.append("bonus in points")
            rows = [[*cells, row.bonus_points] for cells, row in zip(rows, standings, strict=True)]
        name = {"points": "standings", "total": "overall-ranking"}.get(by, f"ranking-{by}")
        return await spreadsheet("team-" * (of == "teams") + name, header, rows)


def _rounded(value: float) -> float:
    return round(value, 6)
