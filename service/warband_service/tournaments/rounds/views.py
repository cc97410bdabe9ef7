"""Rounds and tables as the routes and pages show them."""

from typing import Any, Literal

from msgspec import Struct

from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.lineups import padded
from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.parts import Outcome
from warband_core.tournament.state import Round
from warband_core.tournament.story.phrases import named
from warband_core.tournament.tables import Arrangement, Table
from warband_core.tournament.tournament import Tournament

TableStatus = Literal["bye", "playing", "reported", "disputed", "final"]


class DisputeView(Struct):
    seq: int
    by: str
    reason: str | None
    """Null if it was opened by reports that differ."""


class ArrangedView(Struct):
    by: str
    at: str
    agreed: list[str]
    """The players who have taken it up."""
    lists: dict[str, int]
    """By player, the revision of their list that it keeps."""
    ended_at: str | None


class TableView(Struct, omit_defaults=True):
    table: int
    players: tuple[str | None, ...]
    """Side a's and then side b's, as many each. Null is an empty seat."""
    names: list[str | None]
    status: TableStatus
    result: Outcome | None
    game: str | None = None
    checkpoint: str | None = None
    """The game's, when it gave this result."""
    reports: dict[str, Outcome] = {}
    dispute: DisputeView | None = None
    extra_seconds: float = 0
    teams: Pair | None = None
    """In doubles, `result` and `reports` go by these."""
    match: int = 0
    board: int = 0
    arranged: ArrangedView | None = None
    """In a league."""


class MatchView(Struct):
    match: int
    teams: Pair
    names: list[str | None]
    tables: list[int]
    game_points: dict[str, float]
    """By team, so far."""
    points: dict[str, float]
    """By team: its match points, once every board has a result."""
    result: Outcome | None


class ClockView(Struct):
    running: bool
    seconds_left: float
    """Below zero once time is up. That ends nothing by itself."""


class RoundView(Struct, omit_defaults=True):
    round: int
    draft: bool
    cut: bool
    tables: list[TableView]
    options: dict[str, Any] | None
    breaks: list[str]
    """The hard rules that a draft breaks, or that were overridden."""
    clock: ClockView
    matches: list[MatchView] = []
    """Where teams play on boards."""


def table_view(t: Tournament, table: Table) -> TableView:
    waiting: TableStatus = "reported" if table.reports else "bye" if table.is_bye else "playing"
    opened = t.entries[table.disputed_at]
    why = t.log.text(opened.reason) if table.dispute == "raised" else None
    seats = t.state.teaming.size if t.state.teaming and table.lineups else 1
    players = (*padded(table.sides[0], seats), *padded(table.sides[1], seats))
    return TableView(
        table=table.number,
        players=players,
        names=[player and t.name_of(player) for player in players],
        status="disputed" if table.dispute else "final" if table.result else waiting,
        result=table.result,
        game=table.game,
        checkpoint=table.checkpoint,
        reports=table.reports,
        dispute=DisputeView(opened.seq, opened.by, why) if table.dispute else None,
        extra_seconds=table.extra_seconds,
        teams=table.teams,
        match=table.match,
        board=table.board,
        arranged=_arranged_view(t, table.arrangement) if table.arrangement else None,
    )


def match_view(t: Tournament, match: Pairing) -> MatchView:
    return MatchView(
        match=match.number,
        teams=match.entrants,
        names=[team and t.name_of(team) for team in match.entrants],
        tables=[table.number for table in match.tables],
        game_points={team: float(points) for team, points in match.game_points.items()},
        points={team: float(points) for team, points in match.points.items()},
        result=match.result,
    )


def _arranged_view(t: Tournament, terms: Arrangement) -> ArrangedView:
    players = t.state.players
    lists = {p: players[p].lists.index(kept) + 1 for p, kept in terms.lists.items() if kept}
    return ArrangedView(terms.by, terms.at, sorted(terms.agreed), lists, terms.ended_at)


def round_view(t: Tournament, round_: Round, draft: bool, now: str) -> RoundView:
    matches = pairings(t.state, round_) if t.state.boards > 1 else []
    return RoundView(
        round=round_.number,
        draft=draft,
        cut=round_.cut,
        tables=[table_view(t, table) for table in round_.tables.values()],
        options=round_.options,
        breaks=[named(t, detail) for detail in round_.broken.details] if round_.broken else [],
        clock=ClockView(round_.clock.running_since is not None, round_.clock.left_at(now)),
        matches=[match_view(t, match) for match in matches],
    )


def all_rounds(t: Tournament, now: str) -> list[RoundView]:
    state = t.state
    rounds = [*state.rounds, *filter(None, [state.draft])]
    return [round_view(t, round_, round_ is state.draft, now) for round_ in rounds]
