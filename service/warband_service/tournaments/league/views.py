"""What the routes and pages show of games that are played at any time."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, islice
from typing import Any, NamedTuple

from msgspec import Struct

from warband_core.errors import PluginFailed
from warband_core.tournament.league import schedule
from warband_core.tournament.league.allowance import Allowances
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.state import State
from warband_core.tournament.story.phrases import named
from warband_core.tournament.tournament import Tournament
from warband_service.tournaments.page import TournamentPage


class Opponent(Struct):
    player: str
    name: str
    played: int
    """The games between the two that have a result."""
    table: int | None
    """The open one that arranging a game would give."""
    open: int
    """Those with no result."""
    code: str | None
    why_not: str | None
    """Why they cannot arrange a game, as `POST T/games` would refuse it."""


class Owed(NamedTuple):
    """What a league's limits still leave to be arranged."""

    players: list[str]
    games: int = 0
    """Known only where everybody is to meet everybody, as are the `pairs`."""
    pairs: list[tuple[str, str]] = []


def games_owed(state: State, of: str | None = None) -> Owed:
    """With the first few pairs, or all those `of` one player. Without a limit, nothing is owed."""
    most, against, games = state.settings.most_games, state.settings.most_against, Allowances(state)
    active = dict.fromkeys(name for name, each in state.players.items() if each.status == "active")
    had = Counter(player for table in games.tables for player in table.seated)
    free = [player for player in active if not most or had[player] < most]
    if not against or (most and most < against * (len(active) - 1)):
        return Owed(free if most else [])
    left = dict.fromkeys(free, against * (len(free) - 1))
    for one, other in {(*sorted(table.seated),) for table in games.tables}:
        for player in (one, other) if one in left and other in left else ():
            left[player] -= min(against, games.games_between(one, other))
    players = [player for player in free if left[player]]
    own = [(of, other) for other in players if other != of] if of and of in players else []
    pairs = (
        pair for pair in (own if of else combinations(players, 2)) if not games.met_enough(*pair)
    )
    return Owed(players, sum(left.values()) // 2, [*islice(pairs, None if of else 6)])


def opponents_of(t: Tournament, state: State, player: str, by_staff: bool) -> list[Opponent]:
    state.player(player)
    games, opponents = Allowances(state), []
    own = [table for table in games.tables if player in table.players]
    for other in (each for each in state.players if each != player):
        theirs = [table for table in own if other in table.players]
        meant = games.open_between(player, other, player) if theirs else None
        waiting = meant.number if meant else None
        unsettled = sum(table.awaits_result for table in theirs)
        obstacle = None if waiting else games.between(player, other, by_staff)
        played = sum(table.result is not None for table in theirs)
        code, why_not = (obstacle.code, f"{named(t, obstacle.text)}.") if obstacle else (None, None)
        name = t.name_of(other) or other
        opponents.append(Opponent(other, name, played, waiting, unsettled, code, why_not))
    return opponents


def own_obstacle(page: TournamentPage) -> str | None:
    """The code of whatever keeps the visitor from arranging a game with anybody at all."""
    if not (page.setup.is_league and page.you and page.you in page.state.players):
        return None
    games, others = Allowances(page.state), [p for p in page.state.players if p != page.you]
    if obstacle := games.of_player(page.you, by_staff=False):
        return obstacle.code
    if not others or any(games.between(page.you, other, False) is None for other in others):
        return None
    met = {game.table.against(page.you) or "" for game in page.games_of(page.you)}
    return None if any(games.open_between(page.you, p, page.you) for p in met) else "no-opponent"


def open_desk_context(page: TournamentPage) -> dict[str, Any] | None:
    """None once a round robin has all its results: from there on, it ends like any other."""
    state, games = page.state, page.games
    due = to_be_paired(state)
    waiting = [game for game in games if game.table.awaits_result or game.table.dispute]
    to_open = 0 if page.setup.is_league else _rounds_to_open(page)
    if not page.setup.is_league and (state.draft or not (waiting or to_open)):
        return None
    return {
        "due": due,
        "waiting": waiting,
        "played": sum(game.table.result is not None for game in games),
        "found": page.find_games(waiting),
        "to_open": to_open,
        "owed": games_owed(state) if page.setup.is_league else Owed([]),
        "short_of_games": Allowances(state).short_of_games() if page.setup.is_league else [],
        **({} if page.setup.is_league else _comings_and_goings(state, due)),
    }


def _rounds_to_open(page: TournamentPage) -> int:
    try:
        enough = len(to_be_paired(page.state)) > 1
        return schedule.rounds_to_open(page.tournament, page.state) if enough else 0
    except PluginFailed:  # The usual desk says so, when the organiser pairs a round.
        return 0


def _comings_and_goings(state: State, due: Iterable[str]) -> dict[str, dict[str, int]]:
    """By player or team: the games that one who left would forfeit, and a late one's byes."""
    everybody = (state.teams | state.players).items()
    out = (name for name, each in everybody if each.status != "active")
    late = (name for name in due if not all(each.table_of(name) for each in state.rounds))
    forfeits = {name: len(schedule.forfeits_of(state, name)) for name in out}
    byes = {name: len(schedule.byes_for(state, name)) for name in late}
    return {
        "leavers": {name: count for name, count in forfeits.items() if count},
        "late": {name: n for name, n in byes.items() if n or not state.was_paired(name)},
    }
