"""A tournament as one browser sees it at one moment: what each of its pages is drawn from."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

import msgspec

from warband_core.game.setup import is_staff
from warband_core.log.entry import timestamp
from warband_core.rules.loading import contributions
from warband_core.tournament.setup import ORGANISER
from warband_core.tournament.state import Round, Table
from warband_core.tournament.story import named
from warband_core.tournament.tournament import searchable
from warband_service.api import tournament_views as views
from warband_service.web.page_call import SPECTATOR, PageCall
from warband_service.web.roles import TournamentRoles, tournament_roles

T = TypeVar("T")

PAGE_SIZE = 100


class Found(NamedTuple):
    """One page of the rows that match a search."""

    rows: Sequence[Any]
    total: int
    page: int
    pages: int


class TournamentPage:
    def __init__(self, call: PageCall, roles: TournamentRoles) -> None:
        self.attendance, self.roles, self.lost = roles
        self.hosted, self.you = self.attendance
        self.tournament = tournament = self.hosted.subject
        # Read together, on the event loop: the drawing happens in a thread while others write.
        self.state, self.seq, self.receipt = (
            tournament.state,
            tournament.seq,
            self.hosted.checkpoint,
        )
        self.setup, self.settings = tournament.setup, self.state.settings
        self.base, self.origin = f"/tournaments/{self.hosted.id}", call.origin
        self.staff, self.organiser = is_staff(self.you or ""), self.you == ORGANISER
        self.requester = self.attendance.requester
        self.search = (call.query("q") or "").strip()[:100]
        self._page = call.number("page", least=1) or 1
        self._now = timestamp(datetime.now(UTC))
        self._names: dict[str, str] = tournament.names_apart()

    @cached_property
    def view(self) -> views.TournamentView:
        return views.tournament_view(self.attendance)

    @cached_property
    def tiebreaks(self) -> dict[str, tuple[str, str]]:
        """The name and summary of each."""
        offered = contributions.tiebreaks(self.tournament.catalogue)
        used = {name: contributions.pick(offered, name).it for name in self.setup.tiebreaks}
        return {name: (each.name, each.summary) for name, each in used.items()}

    @property
    def latest(self) -> Round | None:
        return self.state.rounds[-1] if self.state.rounds else None

    @property
    def signing_up(self) -> bool:
        return self.settings.registration and not (self.state.cut or self.state.finished)

    @property
    def in_play(self) -> bool:
        tables = self.latest.tables.values() if self.latest else ()
        return any(table.awaits_result for table in tables)

    @property
    def draft_breaks(self) -> list[str]:
        broken = self.state.draft.broken if self.state.draft else None
        return [named(self.tournament, detail) for detail in broken.details] if broken else []

    def choices(self, players: Iterable[str]) -> list[tuple[str, str]]:
        return [(player, self.name(player)) for player in self.by_name(players)]

    def name(self, holder: str) -> str:
        return self._names.get(holder) or self.tournament.name_of(holder) or holder

    def by_name(self, players: Iterable[str]) -> list[str]:
        return sorted(players, key=lambda player: searchable(self.name(player)))

    def player(self, player: str) -> views.PlayerView:
        return views.player_view(self.tournament, player)

    def table(self, table: Table) -> views.TableView:
        return views.table_view(self.tournament, table)

    def seats(self, round_: Round) -> list[tuple[str, Table]]:
        """Each player with their table, by name."""
        tables = {player: table for table in round_.tables.values() for player in table.seated}
        return [(player, tables[player]) for player in self.by_name(tables)]

    def seconds_left(self, round_: Round) -> float:
        return round_.clock.left_at(self._now)

    def scenario(self, round_: Round) -> dict[str, Any]:
        """The options in which a round differs from the tournament."""
        usual = parsed(self.setup.game.options) if self.setup.game else {}
        return {
            option: value
            for plugin, options in parsed(round_.options or {}).items()
            for option, value in options.items()
            if value != usual.get(plugin, {}).get(option)
        }

    def link(self, path: str = "", **query: object) -> str:
        """To another page, in the same role."""
        if self.roles and self.you != self.roles[0]:
            query["as"] = self.you or SPECTATOR
        asked = urlencode({name: value for name, value in query.items() if value is not None})
        return f"{self.base}{path}{'?' * bool(asked)}{asked}"

    def api(self, path: str) -> str:
        return f"{self.base}/api{path}?as={self.you or SPECTATOR}"

    def find_players(self, rows: Iterable[T], player: Callable[[T], str] = str) -> Found:
        return self._paged([row for row in rows if self._matches(player(row))])

    def find_tables(self, tables: Iterable[Table]) -> Found:
        if self.search.isdecimal():
            return self._paged([table for table in tables if table.number == int(self.search)])
        return self._paged([table for table in tables if any(map(self._matches, table.seated))])

    def _matches(self, player: str) -> bool:
        if not self.search:
            return True
        view = self.player(player)
        known = searchable(f"{self.name(player)} {view.club or ''} {view.faction or ''}")
        return all(word in known or word == player for word in searchable(self.search).split())

    def _paged(self, rows: Sequence[T]) -> Found:
        pages = max(1, -(-len(rows) // PAGE_SIZE))
        page = min(self._page, pages)
        return Found(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], len(rows), page, pages)


async def event_of(call: PageCall) -> TournamentPage:
    return TournamentPage(call, await tournament_roles(call))


def parsed(value: object) -> Any:
    """Plain data, from something that holds raw JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))
