"""A tournament as the routes show it."""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Raw, Struct

from warband_core.errors import PluginFailed
from warband_core.game.story import put_names
from warband_core.log.sealing import Sealed
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.referee.rounds import unsettled
from warband_core.tournament.setup import Scoring, Settings
from warband_core.tournament.standings import Standing, standings, winner
from warband_core.tournament.state import Cut, Round, State, Table
from warband_core.tournament.story import named, tell
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.warnings import cut_warnings
from warband_service.api.shapes import ToldEntry
from warband_service.hosting.tournaments import Attendance

TableStatus = Literal["bye", "playing", "reported", "disputed", "final"]


class PlayerView(Struct):
    player: str
    name: str
    club: str | None
    faction: str | None
    status: a.Status
    checked_in: bool
    pinned_table: int | None
    has_list: bool
    list_open: bool
    erased: bool


class DisputeView(Struct):
    seq: int
    by: str
    reason: str | None
    """Null if it was opened by reports that differ."""


class TableView(Struct, omit_defaults=True):
    table: int
    players: tuple[str, str | None]
    names: list[str | None]
    status: TableStatus
    result: a.Outcome | None
    game: str | None = None
    checkpoint: str | None = None
    """The game's, when it gave this result."""
    reports: dict[str, a.Outcome] = {}
    dispute: DisputeView | None = None
    extra_seconds: float = 0


class ClockView(Struct):
    running: bool
    seconds_left: float
    """Below zero once time is up. That ends nothing by itself."""


class RoundView(Struct):
    round: int
    draft: bool
    cut: bool
    tables: list[TableView]
    options: dict[str, Any] | None
    breaks: list[str]
    """The hard rules that a draft breaks, or that were overridden."""
    clock: ClockView


class PenaltyView(Struct):
    penalty: int
    player: str
    points: float
    vp: int
    reason: str | None


class TournamentView(Struct):
    id: str
    seq: int
    receipt: str
    name: str
    you: str | None
    system: str
    tiebreaks: tuple[str, ...]
    scoring: Scoring
    settings: Settings
    rules: tuple[str, ...] | None
    options: dict[str, Any] | None
    hosted: bool
    round: int
    """How many are published."""
    draft: bool
    suggested_rounds: int | None
    cut: Cut | None
    finished: bool
    winner: str | None
    open: list[str]
    """What must be settled before the next round."""
    warnings: list[str]
    judges: dict[str, str]
    penalties: list[PenaltyView]
    key: str


class Played(Struct):
    round: int
    opponent: str | None
    kind: str
    result: str
    points: float
    vp: tuple[int, int]


class StandingView(Struct):
    rank: int
    player: str
    name: str
    points: float
    tiebreaks: dict[str, float]
    club: str | None
    status: a.Status
    record: tuple[int, int, int]
    """Wins, draws and losses."""
    penalty_points: float
    rank_before_cut: int
    decided_by: str
    working: dict[str, str]
    """The sum behind each tiebreak."""
    rounds: list[Played]


class Standings(Struct):
    seq: int
    round: int
    standings: list[StandingView]


def number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def player_view(t: Tournament, name: str) -> PlayerView:
    player, text = t.state.player(name), t.log.text
    return PlayerView(
        player=name,
        name=t.name_of(name) or name,
        club=text(player.person.club),
        faction=text(player.person.faction),
        status=player.status,
        checked_in=player.checked_in,
        pinned_table=player.pinned,
        has_list=bool(player.lists),
        list_open=bool(player.lists) and player.lists[-1].sealed in t.state.opened_lists,
        erased=text(player.person.name) is None,
    )


def table_view(t: Tournament, table: Table) -> TableView:
    waiting: TableStatus = "reported" if table.reports else "bye" if table.is_bye else "playing"
    opened = t.entries[table.disputed_at]
    why = t.log.text(opened.reason) if table.dispute == "raised" else None
    return TableView(
        table=table.number,
        players=table.players,
        names=[player and t.name_of(player) for player in table.players],
        status="disputed" if table.dispute else "final" if table.result else waiting,
        result=table.result,
        game=table.game,
        checkpoint=table.checkpoint,
        reports=table.reports,
        dispute=DisputeView(opened.seq, opened.by, why) if table.dispute else None,
        extra_seconds=table.extra_seconds,
    )


def round_view(t: Tournament, round_: Round, draft: bool, now: str) -> RoundView:
    return RoundView(
        round=round_.number,
        draft=draft,
        cut=round_.cut,
        tables=[table_view(t, table) for table in round_.tables.values()],
        options=round_.options,
        breaks=[named(t, detail) for detail in round_.broken.details] if round_.broken else [],
        clock=ClockView(round_.clock.running_since is not None, round_.clock.left_at(now)),
    )


def tournament_view(attendance: Attendance) -> TournamentView:
    t, hosted = attendance.tournament, attendance.hosted
    setup, state = t.setup, t.state
    return TournamentView(
        id=hosted.id,
        seq=t.seq,
        receipt=hosted.checkpoint,
        name=t.name,
        you=attendance.viewer,
        system=setup.system,
        tiebreaks=setup.tiebreaks,
        scoring=setup.scoring,
        settings=state.settings,
        rules=setup.game.rules if setup.game else None,
        options=setup.game.options if setup.game else None,
        hosted=setup.hosted,
        round=len(state.rounds),
        draft=state.draft is not None,
        suggested_rounds=_suggested_rounds(t),
        cut=state.cut,
        finished=state.finished,
        winner=winner(state, setup, t.catalogue),
        open=unsettled(state),
        warnings=[named(t, warning) for warning in cut_warnings(t)],
        judges={judge: t.name_of(judge) or judge for judge in state.judges},
        penalties=[
            PenaltyView(seq, p.player, p.points, p.vp, t.log.text(t.entries[seq].reason))
            for seq, p in state.penalties.items()
        ],
        key=setup.key,
    )


def _suggested_rounds(t: Tournament) -> int | None:
    players = len(to_be_paired(t.state))
    try:
        with contributions.pick(
            contributions.pairing_systems(t.catalogue), t.setup.system
        ).blamed() as system:
            return int(system.rounds(players)) if players > 1 and not t.state.cut else None
    except PluginFailed:
        return None


def standings_view(t: Tournament, state: State, seq: int, through: int | None) -> Standings:
    names = {player: t.name_of(player) or player for player in state.players}

    def shown(rank: int, row: Standing) -> StandingView:
        entrant, player = row.entrant, state.players[row.entrant.id]
        results = [meeting.result for meeting in entrant.meetings]
        return StandingView(
            rank=rank,
            player=entrant.id,
            name=names[entrant.id],
            points=number(entrant.points),
            tiebreaks={name: number(measure.value) for name, measure in row.tiebreaks.items()},
            club=t.log.text(player.person.club),
            status=player.status,
            record=(results.count("win"), results.count("draw"), results.count("loss")),
            penalty_points=number(entrant.earned - entrant.points),
            rank_before_cut=row.rank_before_cut,
            decided_by=row.decided_by,
            working={name: put_names(m.working, names.get) for name, m in row.tiebreaks.items()},
            rounds=[
                Played(
                    m.round,
                    m.opponent,
                    m.kind,
                    m.result,
                    number(m.points),
                    (m.vp_for, m.vp_against),
                )
                for m in entrant.meetings
            ],
        )

    rows = standings(state, t.setup, t.catalogue, through)
    as_of = len(state.rounds) if through is None else through
    return Standings(seq, as_of, [shown(rank, row) for rank, row in enumerate(rows, 1)])


def told_entries(t: Tournament, run: range) -> list[ToldEntry]:
    return [
        ToldEntry(
            e.seq, e.at, e.by, e.action, list(e.events), tell(t, e.seq), False,
            reason=t.log.text(e.reason),
        )
        for e in t.entries[run.start : run.stop]
    ]  # fmt: skip


def list_in_sight(attendance: Attendance, sealed: Sealed) -> Any:
    """The actions of one revision of a list; None while it is sealed to this viewer."""
    t = attendance.tournament
    opening = t.log.openings.get(sealed.sealed)
    return Raw(opening.value) if opening and t.state.shows(attendance.viewer, opening) else None
