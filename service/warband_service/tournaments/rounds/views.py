"""Rounds and tables as the routes and pages show them."""

from typing import Any, Literal

from msgspec import Struct

from warband_core.tournament import actions as a
from warband_core.tournament.state import Round, Table
from warband_core.tournament.story import named
from warband_core.tournament.tournament import Tournament

TableStatus = Literal["bye", "playing", "reported", "disputed", "final"]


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


def all_rounds(t: Tournament, now: str) -> list[RoundView]:
    state = t.state
    rounds = [*state.rounds, *filter(None, [state.draft])]
    return [round_view(t, round_, round_ is state.draft, now) for round_ in rounds]
