"""The overall rankings, as the projector, the printed sheet and a spreadsheet show them."""

from typing import Any

from warband_core.tournament.awards import POINTS, TOTAL
from warband_core.tournament.state import State
from warband_service.tournaments.page import TournamentPage
from warband_service.tournaments.standings.views import Of, Standings, ranked_by, standings_of


def who_is_ranked(state: State) -> list[Of]:
    return ["teams", "players"] if state.teaming else ["players"]


def as_shown(standings: Standings, state: State, by: str = TOTAL) -> Standings:
    """Where no score counts towards it, the overall ranking is the standings, cut and all."""
    return ranked_by(standings, state, POINTS if by == TOTAL and not state.weighs_scores else by)


async def overall_rankings(page: TournamentPage) -> dict[Of, Standings]:
    return {
        of: as_shown(await standings_of(page.hosted, None, of), page.state)
        for of in who_is_ranked(page.state)
    }


def with_scores(
    header: list[str], rows: list[list[Any]], standings: Standings, state: State
) -> tuple[list[str], list[list[Any]]]:
    """A spreadsheet of the standings, with the scores, total and awards in further columns."""
    if not state.categories:
        return header, rows
    titles = {TOTAL: "Overall"} | {each.id: each.name for each in state.categories}
    decided = state.finished and state.has_score
    won = {by: set(standings.awards.get(by, ())) for by in titles} if decided else {}
    wider = [
        cells
        + [row.scores.get(each.id, "") for each in state.categories]
        + [row.total, "; ".join(titles[by] for by in won if row.player in won[by])]
        for cells, row in zip(rows, standings.standings, strict=True)
    ]
    return [
        *header,
        *(f"score: {each.name}" for each in state.categories),
        "total",
        "awards",
    ], wider
