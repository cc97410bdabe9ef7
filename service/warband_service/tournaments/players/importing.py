"""The route that enters players from a sign-up sheet: all of them, or none."""

import asyncio
from typing import Annotated

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import QueryParameter, RawBody
from msgspec import Struct

from warband_core.errors import Illegal
from warband_core.tournament.commands.players import Details, ImportPlayers, SignUp, not_yet_entered
from warband_service.hosting.host import Host
from warband_service.hosting.writer import Appended
from warband_service.sheets.players import PlayerSheet, read_players
from warband_service.web.dependencies import Submit
from warband_service.web.guards import staff_only
from warband_service.web.pages import join_link
from warband_service.web.request import MOST_FILE_BYTES

# Text, since a bare `?check` means true.
Check = Annotated[
    str,
    QueryParameter(
        pattern=r"^(?i:true|false|1|0|)$",
        description="Only preview: say what would be done, and change nothing.",
        schema_extra={"type": "boolean"},
    ),
]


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


class ImportApi(Controller):
    @post(
        "/players/import",
        status_code=200,
        guards=[staff_only("import players")],
        request_max_body_size=MOST_FILE_BYTES,
    )
    async def import_players(
        self,
        body: RawBody,
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
        origin: NamedDependency[str],
        check: Check = "false",
    ) -> ImportedPlayers:
        """Enter the players of a CSV or XLSX file. A bad row changes nothing; a repeat adds
        nobody."""
        sheet = await host.sheet_workers.read(read_players, body)
        rows, preview = _sign_ups(sheet), check.lower() not in ("false", "0")
        appended = await submit(ImportPlayers(rows, preview))
        if preview:
            people = await asyncio.to_thread(not_yet_entered, appended.hosted.subject, rows)
            new = [Row(*details) for details in people]
        else:
            new = _entered(appended, origin)
        warnings = [Remark(warning.row, warning.detail) for warning in sheet.warnings]
        return ImportedPlayers(
            appended.seq, appended.receipt, new, len(rows) - len(new), sheet.columns, warnings
        )


def _sign_ups(sheet: PlayerSheet) -> list[SignUp]:
    if errors := sheet.errors:
        told = " ".join(f"Row {error.row}: {error.detail}" for error in errors[:30])
        more = f" And {len(errors) - 30} more." if len(errors) > 30 else ""
        raise Illegal("import", f"Nobody was entered. {told}{more}", "bad-rows")
    return [SignUp(Details(row.name, row.club, row.faction), row.player) for row in sheet.rows]


def _entered(appended: Appended, origin: str) -> list[Row]:
    text, rows = appended.hosted.subject.log.text, []
    for new in appended.action.players if appended.entry else ():
        token = appended.tokens[new.player]
        link = join_link(origin, appended.hosted, token)
        rows.append(
            Row(text(new.name) or "", text(new.club), text(new.faction), new.player, token, link)
        )
    return rows
