"""Routes that show a tournament."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from typing import Any

from litestar import Response
from msgspec import Struct

from warband_core.log.entry import timestamp
from warband_core.log.report import AuditReport
from warband_service.api import following
from warband_service.api import tournament_views as views
from warband_service.api.call import Call
from warband_service.api.routing import Routes
from warband_service.api.shapes import LogPage
from warband_service.hosting.tournaments import Attendance
from warband_service.sheets.export import write_csv

routes = Routes("/v1/tournaments/{id}")

_AS_OF = {"round": (int, "As of the end of this round, instead of now.")}
_CSV = "text/csv"


class Players(Struct):
    players: list[views.PlayerView]


class Rounds(Struct):
    rounds: list[views.RoundView]


class Revision(Struct):
    revision: int
    open: bool
    actions: Any
    """What musters it; null while it is sealed to the caller."""


class ArmyList(Struct):
    player: str
    revisions: list[Revision]
    """The last one is in force."""


async def attendance_of(call: Call) -> Attendance:
    return await call.host.tournaments.attend(call.path("id"), call.token)


def all_rounds(attendance: Attendance) -> list[views.RoundView]:
    t, now = attendance.tournament, timestamp(datetime.now(UTC))
    state = t.state
    rounds = [*state.rounds, *filter(None, [state.draft])]
    return [views.round_view(t, round_, round_ is state.draft, now) for round_ in rounds]


def one_round(attendance: Attendance, number: int) -> views.RoundView:
    t, now = attendance.tournament, timestamp(datetime.now(UTC))
    draft = t.state.draft
    round_ = draft if draft and draft.number == number else t.state.round(number)
    return views.round_view(t, round_, round_ is draft, now)


async def standings_of(attendance: Attendance, through: int | None) -> views.Standings:
    """Worked out once for each entry, however many are reading."""
    t, memo = attendance.tournament, attendance.hosted.memo
    if through:
        t.state.round(through)
    if (key := ("standings", through)) not in memo:
        work = asyncio.to_thread(views.standings_view, t, t.state, t.seq, through)
        memo[key] = asyncio.ensure_future(work)
    standings: views.Standings = await asyncio.shield(memo[key])
    return standings


@routes.add("GET", "")
async def get_tournament(call: Call) -> views.TournamentView:
    """The tournament's terms, and how far it has come."""
    return await asyncio.to_thread(views.tournament_view, await attendance_of(call))


@routes.add("GET", "/players")
async def get_players(call: Call) -> Players:
    """Everybody who has entered, with who is checked in and who is missing a list."""
    t = (await attendance_of(call)).tournament
    return Players([views.player_view(t, player) for player in t.state.players])


@routes.add("GET", "/players/{player}/list")
async def get_list(call: Call) -> ArmyList:
    """Every revision of a player's army list, as far as the caller may see them."""
    attendance, name = await attendance_of(call), call.path("player")
    state = attendance.tournament.state
    revisions = [
        Revision(
            number, sealed.sealed in state.opened_lists, views.list_in_sight(attendance, sealed)
        )
        for number, sealed in enumerate(state.player(name).lists, 1)
    ]
    return ArmyList(name, revisions)


@routes.add("GET", "/rounds")
async def get_rounds(call: Call) -> Rounds:
    """Every round with its results, and then any draft."""
    return Rounds(await asyncio.to_thread(all_rounds, await attendance_of(call)))


@routes.add("GET", "/rounds/{n}")
async def get_round(call: Call) -> views.RoundView:
    """A round's tables, results and clock."""
    return one_round(await attendance_of(call), call.path_number("n"))


@routes.add("GET", "/standings", query=_AS_OF)
async def get_standings(call: Call) -> views.Standings:
    """The players in order, each with the sums behind their tiebreaks."""
    return await standings_of(await attendance_of(call), call.number("round"))


@routes.add("GET", "/standings.csv", query=_AS_OF, gives=_CSV)
async def get_standings_csv(call: Call) -> Response[bytes]:
    """The standings, for a spreadsheet."""
    attendance = await attendance_of(call)
    tiebreaks = attendance.tournament.setup.tiebreaks
    header = ["rank", "player", "name", "club", "points", *tiebreaks, "wins", "draws", "losses"]
    rows = [
        [row.rank, row.player, row.name, row.club or "", row.points]
        + [round(row.tiebreaks[name], 6) for name in tiebreaks]
        + [*row.record, row.status]
        for row in (await standings_of(attendance, call.number("round"))).standings
    ]
    return await _sheet("standings", [*header, "status"], rows)


@routes.add("GET", "/players.csv", gives=_CSV)
async def get_players_csv(call: Call) -> Response[bytes]:
    """The players, for a spreadsheet. Importing it adds nobody twice."""
    t = (await attendance_of(call)).tournament
    players = [views.player_view(t, player) for player in t.state.players]
    rows = [[p.player, p.name, p.club or "", p.faction or "", p.status] for p in players]
    return await _sheet("players", ["player", "name", "club", "faction", "status"], rows)


@routes.add("GET", "/results.csv", gives=_CSV)
async def get_results_csv(call: Call) -> Response[bytes]:
    """Every published table with its result, for a spreadsheet."""
    rows: list[list[object]] = []
    for round_ in await asyncio.to_thread(all_rounds, await attendance_of(call)):
        for table in () if round_.draft else round_.tables:
            result, row = table.result, list[object]((round_.round, table.table))
            for player, name in zip(table.players, table.names, strict=True):
                row += [player or "", name or "", result.vp[player] if result and player else ""]
            status = "forfeit" if result and result.forfeit else table.status
            rows.append([*row, (result and result.winner) or "", status, table.game or ""])
    sides = [f"{column} {side}" for side in "ab" for column in ("player", "name", "vp")]
    return await _sheet("results", ["round", "table", *sides, "winner", "status", "game"], rows)


async def _sheet(name: str, header: list[str], rows: list[list[Any]]) -> Response[bytes]:
    attachment = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(
        await asyncio.to_thread(write_csv, header, rows), media_type=_CSV, headers=attachment
    )


@routes.add("GET", "/log", query=following.PAGE)
async def get_tournament_log(call: Call) -> LogPage:
    """The log's entries, each with its sentences."""
    hosted = (await attendance_of(call)).hosted
    return await following.log_page(call, hosted, partial(views.told_entries, hosted.subject))


@routes.add("GET", "/stream", query=following.AFTER, gives=following.EVENT_STREAM)
async def stream_tournament(call: Call) -> Response[object]:
    """One server-sent event for each entry, with `id` = `seq`; Last-Event-ID resumes it."""
    hosted, token = (await attendance_of(call)).hosted, call.token

    def audience() -> tuple[object, following.Teller]:
        hosted.holder(token)
        return None, partial(views.told_entries, hosted.subject)

    return following.event_stream(call, hosted, audience)


@routes.add("GET", "/export", gives=following.ZIP)
async def export_tournament(call: Call) -> Response[bytes]:
    """The archive of the tournament and all its games."""
    archive = await call.host.tournaments.export(call.path("id"), call.token)
    return await following.download(archive, call.path("id"))


@routes.add("GET", "/audit")
async def audit_tournament(call: Call) -> AuditReport:
    """Check the stored bytes of the tournament and its games, and say who did what."""
    return await call.host.tournaments.audit(call.path("id"), call.token)
