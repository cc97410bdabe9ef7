"""The page of one table: its result, and how that came about."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath

from warband_core.tournament import actions as a
from warband_service.hosting.hosted import ToldEntry
from warband_service.tournaments.page import TournamentPage, TournamentPages
from warband_service.web.pages import Page


class ResultsPages(TournamentPages):
    @get("/rounds/{n:int}/tables/{table:int}")
    async def table_page(
        self, n: FromPath[int], table: FromPath[int], page: NamedDependency[TournamentPage]
    ) -> Page:
        if n > len(page.state.rounds) and any(r.number == n for r in page.state.withdrawn):
            return page.show("withdrawn", number=n)
        round_, story = page.state.round(n), _story(page, n, table)
        return page.show("table", round=round_, table=round_.table(table), story=story)


def _story(page: TournamentPage, number: int, table: int) -> list[ToldEntry]:
    story: list[ToldEntry] = []
    for entry in reversed(page.tournament.entries[: page.seq + 1]):
        action = entry.action
        if isinstance(action, a.PairRound) and action.round == number:
            break
        if isinstance(action, a.TableAction | a.SetClock) and (
            (action.round, action.table) == (number, table)
        ):
            story[:0] = page.hosted.tell(page.you, range(entry.seq, entry.seq + 1))
    return story
