"""The page of one table: its result, and how that came about."""

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath

from warband_core.tournament import actions as a
from warband_service.hosting.hosted import ToldEntry
from warband_service.tournaments.lists.views import revisions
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
        if round_.arranged and (void := page.state.called_off.get(table)):
            return page.show("league/called_off", table=void, story=story)
        shown = round_.table(table)
        kept = page.table(shown).arranged
        lists = {p: revisions(page, p)[n - 1] for p, n in kept.lists.items()} if kept else {}
        seated = filter(None, [*shown.entrants, *shown.seated])
        return page.show("table", seated, round=round_, table=shown, story=story, lists=lists)


def _is_about(action: a.AnyAction, number: int, table: int) -> bool:
    if isinstance(action, a.CallOffGames):
        return number == 1 and table in action.tables
    if isinstance(action, a.SetBoards):
        return action.round == number and any(seat.table == table for seat in action.tables)
    if isinstance(action, a.TableAction | a.SetClock):
        return (action.round, action.table) == (number, table)
    return False


def _story(page: TournamentPage, number: int, table: int) -> list[ToldEntry]:
    story: list[ToldEntry] = []
    for entry in reversed(page.tournament.entries[: page.seq + 1]):
        action = entry.action
        if isinstance(action, a.PairRound) and action.round == number:
            break
        if _is_about(action, number, table):
            story[:0] = page.hosted.tell(page.you, range(entry.seq, entry.seq + 1))
    return story
