"""The overall rankings, as the pages, the projector and the printed sheet show them."""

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
