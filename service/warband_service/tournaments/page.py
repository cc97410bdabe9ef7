"""A tournament as one browser sees it at one moment: what each of its pages is drawn from."""

import asyncio
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Annotated, Any, NamedTuple, TypeVar
from urllib.parse import urlencode

import msgspec
from litestar import Controller
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery

from warband_core.game.setup import is_staff
from warband_core.rules.loading import contributions
from warband_core.tournament.actions import ResultAction
from warband_core.tournament.draws.origins import changed_by_hand
from warband_core.tournament.matches import pairings
from warband_core.tournament.referee.lists import is_list_fixed
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import GUEST, ORGANISER
from warband_core.tournament.state import Round
from warband_core.tournament.story.notices import notices_for
from warband_core.tournament.story.phrases import named
from warband_core.tournament.story.ties import tie_at_the_top
from warband_core.tournament.tables import Clock, Table
from warband_core.tournament.tournament import searchable
from warband_service.hosting.addresses import Reach
from warband_service.hosting.affected import is_self_paced
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.redraws import OTHERS, STAFF
from warband_service.tournaments.desk.remedies import Remedy, remedy_for
from warband_service.tournaments.paging import Found, paged
from warband_service.tournaments.players.views import PlayerView, count_lists, player_view
from warband_service.tournaments.rounds.views import TableView, table_view
from warband_service.tournaments.scores.facts import ScoreFacts
from warband_service.tournaments.setup.views import TournamentView, tournament_view
from warband_service.tournaments.standings.cuts import CutFacts
from warband_service.tournaments.standings.views import Of, Standings, standings_view
from warband_service.tournaments.teams.facts import TeamFacts
from warband_service.web.authentication import SPECTATOR
from warband_service.web.dependencies import host_of
from warband_service.web.pages import Page, path_of
from warband_service.web.request import StrictRequest, whole_number

T = TypeVar("T")


class Fixture(NamedTuple):
    round: Round
    table: Table


class TournamentPage:
    """A dependency: Litestar makes one for each request, from the log and the page's address."""

    def __init__(
        self,
        request: StrictRequest,
        access: NamedDependency[Access[HostedTournament]],
        reach: NamedDependency[Reach],
        q: FromQuery[str] = "",
        leaf: Annotated[int, whole_number(1, name="page")] = 1,
        round_asked: Annotated[int | None, whole_number(1, name="round")] = None,
        of: FromQuery[str] = "",
    ) -> None:
        self.host, self.hosted = host_of(request), access.hosted
        self.you, self.token = access.viewer, access.token
        self.roles, self.lost = list(request.user.tokens), request.user.lost
        self.tournament = tournament = self.hosted.subject
        # Read together, on the event loop: the drawing happens in a thread while others write.
        self.state, self.seq = tournament.state, tournament.seq
        self.receipt, self.imported = self.hosted.checkpoint, self.hosted.label.imported
        self.setup, self.settings = tournament.setup, self.state.settings
        self.base, self.reach, self.origin = path_of(self.hosted), reach, reach.origin
        self.staff, self.organiser = is_staff(self.you or ""), self.you == ORGANISER
        self.requester = Requester(self.you or GUEST)
        self.search, self.round_asked = q.strip()[:100], round_asked
        self._paged = partial(paged, wanted=leaf)
        # Only on boards does a player have a rank apart from their team's.
        alone = not self.state.teaming or (of == "players" and self.state.boards > 1)
        self.of: Of = "players" if alone else "teams"
        self.teams = TeamFacts(self.state, self.you)
        self.cut = CutFacts(tournament, self.state)
        self.scores = ScoreFacts(tournament, self.state)
        self._now = self.hosted.now()
        self._by_hand: dict[int, set[int]] = {}
        self._names: dict[str, str] = tournament.names_apart()

    def show(self, template: str, /, only_of: Iterable[str] = (), **context: Any) -> Page:
        """A page that is `only_of` some players and teams is not redrawn for others' games."""
        shown = [STAFF] if self.staff and template != "projector" else [*only_of] or [OTHERS]
        follows = ",".join(dict.fromkeys([*self.roles, *shown]))
        return Page(f"tournament/{template}", page=self, follows=follows, **context)

    @cached_property
    def view(self) -> TournamentView:
        return tournament_view(self.hosted, self.you)

    @cached_property
    def tiebreaks(self) -> dict[str, tuple[str, str]]:
        """The name and summary of each."""
        offered = contributions.tiebreaks(self.tournament.catalogue)
        used = {name: contributions.pick(offered, name).it for name in self.state.tiebreaks}
        return {name: (each.name, each.summary) for name, each in used.items()}

    @property
    def latest(self) -> Round | None:
        return self.state.rounds[-1] if self.state.rounds else None

    def called(self, number: int) -> str:
        """A round's name within a sentence. To its players, a league has no numbered rounds."""
        if not self.setup.is_league:
            return f"round {number}"
        return f"the {self.cut.stage(number) or 'league'}"

    def shows_clock(self, round_: Round) -> bool:
        """A league's form asks for no round length, so its cut has no clock until staff want it."""
        untouched = round_.clock == Clock(self.settings.round_minutes * 60)
        return round_.timed and not (self.setup.is_league and untouched and not round_.game_clock)

    @property
    def earlier_round(self) -> int | None:
        """The one asked for. A later one means now: the round being watched may be withdrawn."""
        asked = self.round_asked
        return asked if asked and asked < len(self.state.rounds) else None

    @property
    def signing_up(self) -> bool:
        closed = self.state.cut or self.state.finished or self.imported
        return self.settings.registration and not closed

    @property
    def in_play(self) -> bool:
        tables = self.latest.tables.values() if self.latest else ()
        return any(table.awaits_result for table in tables)

    @property
    def self_paced(self) -> bool:
        return is_self_paced(self.tournament, self.state)

    @cached_property
    def games(self) -> list[Fixture]:
        """Of every round, without the byes."""
        every = (Fixture(r, table) for r in self.state.rounds for table in r.tables.values())
        return [game for game in every if not game.table.is_bye]

    def has_results(self, through: int | None, of_teams: bool) -> bool:
        """Until it has, only the lot orders the standings, so no rank is worth showing."""
        rounds = self.state.rounds[:through]
        ended = self.state.finished or self.state.cut
        if of_teams:
            return bool(ended) or any(m.result for r in rounds for m in pairings(self.state, r))
        return bool(ended) or any(table.result for r in rounds for table in r.tables.values())

    async def standings_to_print(self, through: int | None, of: Of) -> Standings:
        """Of the very state that the printed checkpoint vouches for."""
        terms = self.tournament, self.state, self.seq, through, of
        return await asyncio.to_thread(standings_view, *terms)

    def games_of(self, player: str) -> list[Fixture]:
        return [game for game in self.games if player in game.table.seated]

    def newest_results(self, most: int) -> list[Fixture]:
        games = {(game.round.number, game.table.number): game for game in self.games}
        entries = reversed(self.tournament.entries[: self.seq + 1])
        places = (
            (e.action.round, e.action.table) for e in entries if isinstance(e.action, ResultAction)
        )
        told = (games[place] for place in dict.fromkeys(places) if place in games)
        return [game for game in told if game.table.result][:most]

    @property
    def draft_breaks(self) -> list[str]:
        broken = self.state.draft.broken if self.state.draft else None
        return [named(self.tournament, detail) for detail in broken.details] if broken else []

    @cached_property
    def namesakes(self) -> list[str]:
        name_of = self.tournament.name_of
        return self.by_name(p for p in self.state.players if self.name(p) != name_of(p))

    @property
    def no_shows(self) -> list[str]:
        """Who forfeited in the latest round, and would be paired again."""
        if not (self.latest and self.latest.timed) or self.state.cut or self.state.finished:
            return []
        return [
            who
            for table in self.latest.tables.values()
            if table.result and table.result.forfeit and not table.is_walkover
            for who in table.players
            if who and who != table.result.winner
            if self.state.player_or_team(who).status == "active"
        ]

    @property
    def news(self) -> list[str]:
        """What a player must not miss, whichever page they are on."""
        told = [named(self.tournament, n.text) for n in notices_for(self.tournament, self.you)]
        if self.self_paced and self.you:
            return told + self._news_of_open_games(self.you)
        timed = self.latest if self.latest and self.latest.timed else None
        table = timed.table_of(self.you) if timed and self.you else None
        if table and self.you and not table.result:
            against = self.name(table.against(self.you) or "")
            seat = "have the bye" if table.is_bye else f"play {against} at table {table.number}"
            told.append(f"{self.called(len(self.state.rounds)).capitalize()}: you {seat}.")
        return told

    def _news_of_open_games(self, player: str) -> list[str]:
        told = []
        for round_, table in self.games_of(player):
            against = self.name(table.against(player) or "")
            if table.awaits_result and table.against(player) in table.reports:
                told.append(f"{against} reported your game. Confirm it.")
            elif table.awaits_result and not (table.arrangement and table.arrangement.by == player):
                when = "" if round_.arranged else f" in round {round_.number}"
                told.append(f"You have a game against {against}{when}.")
        return told

    @property
    def remedy(self) -> Remedy | None:
        return remedy_for(self.tournament, self.you)

    @cached_property
    def lists(self) -> dict[str, int]:
        return count_lists(self.state)

    def is_list_fixed(self, player: str) -> bool:
        return is_list_fixed(self.state, player)

    def takes(self, kind: str) -> bool:
        """Whether the log's format has entries of this kind."""
        return self.tournament.log.takes(kind)

    def choices(self, players: Iterable[str]) -> list[tuple[str, str]]:
        return [(player, self.name(player)) for player in self.by_name(players)]

    def name(self, holder: str) -> str:
        return self._names.get(holder) or self.tournament.name_of(holder) or holder

    def by_name(self, players: Iterable[str]) -> list[str]:
        return sorted(players, key=lambda player: searchable(self.name(player)))

    def player(self, player: str) -> PlayerView:
        return player_view(self.tournament, player)

    def table(self, table: Table) -> TableView:
        return table_view(self.tournament, table)

    def seats(self, round_: Round) -> list[tuple[str, Table]]:
        """Each player with their table, by name."""
        seats = [(player, table) for table in round_.tables.values() for player in table.seated]
        return sorted(seats, key=lambda seat: searchable(self.name(seat[0])))

    def swappable(self, round_: Round) -> list[tuple[str, Table]]:
        """Each entrant who has no result yet with their first table, by name."""
        tables = [*round_.tables.values()]
        begun = {table.pairing for table in tables if table.result and table.has_game}
        first = {e: t for t in reversed(tables) if t.pairing not in begun for e in t.entrants if e}
        return [(entrant, first[entrant]) for entrant in self.by_name(first)]

    def by_hand(self, round_: Round) -> set[int]:
        """The tables of a published round that the organiser chose."""
        if round_.number not in self._by_hand:
            self._by_hand[round_.number] = changed_by_hand(
                self.tournament, self.state, round_.number
            )
        return self._by_hand[round_.number]

    @cached_property
    def tie(self) -> str | None:
        return tie_at_the_top(self.tournament, self.state)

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

    def path_to(self, who: str) -> str:
        return f"/{'teams' if who in self.state.teams else 'players'}/{who}"

    def api(self, path: str) -> str:
        return f"{self.base}/api{path}?as={self.you or SPECTATOR}"

    def find_players(self, rows: Iterable[T], player: Callable[[T], str] = str) -> Found:
        return self._paged([row for row in rows if self._matches(player(row))])

    def find_tables(self, tables: Iterable[Table]) -> Found:
        if self.search.isdecimal():
            return self._paged([table for table in tables if table.number == int(self.search)])
        return self._paged([table for table in tables if any(map(self._matches, table.seated))])

    def find_games(self, games: Iterable[Fixture]) -> Found:
        return self._paged([game for game in games if any(map(self._matches, game.table.seated))])

    def _matches(self, player: str) -> bool:
        if not self.search:
            return True
        team = self.teams.of.get(player)
        views = [self.player(member) for member in self.state.members(player)]
        words = [f"{self.name(v.player)} {v.club or ''} {v.faction or ''}" for v in views]
        known = searchable(" ".join([*words, self.name(team) if team else ""]))
        return all(word in known or word == player for word in searchable(self.search).split())


class TournamentPages(Controller):
    """A controller whose handlers can ask for the `page`."""

    dependencies = {"page": Provide(TournamentPage, sync_to_thread=False)}


def parsed(value: object) -> Any:
    """Plain data, from something that holds raw JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))
