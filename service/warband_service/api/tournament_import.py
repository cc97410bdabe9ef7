"""The route that enters players from a sign-up sheet: all of them, or none."""

import asyncio

from msgspec import Struct

from warband_core.errors import Illegal, Malformed
from warband_core.tournament import actions as a
from warband_core.tournament.referee.entries import Drafting
from warband_service.api.call import Call
from warband_service.api.entering import enter, join_link
from warband_service.api.routing import Routes
from warband_service.api.tournament_players import ANY_FILE
from warband_service.api.tournament_reads import attendance_of
from warband_service.hosting import desk
from warband_service.hosting.sign_ups import already_entered
from warband_service.sheets.players import PlayerSheet, read_players

routes = Routes("/v1/tournaments/{id}")


class Row(Struct, omit_defaults=True):
    name: str
    club: str | None
    faction: str | None
    player: str | None = None
    token: str | None = None
    link: str | None = None


class Remark(Struct):
    row: int
    detail: str


class ImportedPlayers(Struct):
    seq: int
    receipt: str
    players: list[Row]
    """The new ones. In a preview they have no id or link yet."""
    already_entered: int
    columns: dict[str, str]
    warnings: list[Remark]


class _NobodyNew(Exception):
    pass


@routes.add(
    "POST",
    "/players/import",
    body=ANY_FILE,
    query={"check": (bool, "Only preview: say what would be done, and change nothing.")},
)
async def import_players(call: Call) -> ImportedPlayers:
    """Enter the players of a CSV or XLSX file. A bad row changes nothing; a repeat adds nobody."""
    attendance = await attendance_of(call)
    attendance.requester.need_staff("import players")
    hosted = attendance.hosted
    preview = _is_preview(call)
    sheet = await asyncio.to_thread(read_players, await call.file())
    _check_rows(sheet)
    rows: list[Row] = []

    def make(drafting: Drafting) -> a.Register:
        known = already_entered(drafting.tournament, sheet.rows)
        rows[:] = [Row(r.name, r.club, r.faction) for r in sheet.rows if r.row not in known]
        if rows:
            action = desk.register(
                drafting, [desk.Details(r.name, r.club, r.faction) for r in rows]
            )
            if not preview:
                return action
            drafting.finish(action)  # So that a preview tells of a cap too.
        raise _NobodyNew

    try:
        entered = await enter(call, make, slow=True)
    except _NobodyNew:
        seq, receipt = hosted.subject.seq, hosted.checkpoint
    else:
        seq, receipt, text = entered.seq, entered.receipt, hosted.subject.log.text
        assert isinstance(entered.action, a.Register)
        rows = [
            Row(
                text(p.name) or "",
                text(p.club),
                text(p.faction),
                p.player,
                token,
                join_link(call, token),
            )
            for p in entered.action.players
            for token in [entered.tokens[p.player]]
        ]
    warnings = [Remark(warning.row, warning.detail) for warning in sheet.warnings]
    return ImportedPlayers(seq, receipt, rows, len(sheet.rows) - len(rows), sheet.columns, warnings)


def _is_preview(call: Call) -> bool:
    if (check := call.query("check")) is None:
        return False
    if check.lower() not in ("", "true", "1", "false", "0"):
        raise Malformed("malformed", "`check` is true or false.")
    return check.lower() not in ("false", "0")


def _check_rows(sheet: PlayerSheet) -> None:
    if errors := sheet.errors:
        told = " ".join(f"Row {error.row}: {error.detail}" for error in errors[:30])
        more = f" And {len(errors) - 30} more." if len(errors) > 30 else ""
        raise Illegal("import", f"Nobody was entered. {told}{more}", "bad-rows")
