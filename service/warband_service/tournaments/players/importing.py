"""The routes that enter and update players from a sign-up sheet: all of them, or none."""

import asyncio
from functools import partial
from typing import Annotated

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import QueryParameter, RawBody
from msgspec import Struct

from warband_core.errors import Illegal, Malformed, TooLarge, WrongMoment
from warband_core.tournament.commands.importing import ImportPlayers
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.hosting.writer import Appended
from warband_service.sheets.sign_ups.players import read_players
from warband_service.sheets.sign_ups.sheet import PlayerSheet, RowProblem, has_names
from warband_service.tournaments.players.choices import (
    Columns,
    Header,
    Leave,
    Same,
    Tab,
    Take,
    read_choices,
)
from warband_service.tournaments.players.preview import ImportPreview, Role, foresee, sign_ups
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


class ImportedPlayers(Struct):
    seq: int
    receipt: str
    players: list[Row]
    """The new ones. In a preview they have no id or link yet."""
    changed: list[Row]
    """As they now are."""
    already_entered: int
    """Changed or not."""
    columns: dict[str, str]
    warnings: list[RowProblem]


class ImportApi(Controller):
    guards = (staff_only("import players"),)
    request_max_body_size = MOST_FILE_BYTES

    @post("/players/import", status_code=200)
    async def import_players(
        self,
        body: RawBody,
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedTournament]],
        submit: NamedDependency[Submit],
        origin: NamedDependency[str],
        check: Check = "false",
        tab: Tab = None,
        header: Header = None,
        columns: Columns = None,
        take: Take = "",
        leave: Leave = "",
        same: Same = "",
    ) -> ImportedPlayers:
        """Enter and update the players of a sheet. A bad row changes nothing; a repeat adds
        nobody."""
        teaming = access.hosted.subject.state.teaming
        chosen = read_choices(tab, header, columns, take, leave, same, teaming)
        sheet = await host.sheet_workers.read(partial(read_players, choices=chosen.sheet), body)
        _check_readable(sheet)
        rows, preview = sign_ups(sheet, chosen), check.lower() not in ("false", "0")
        appended = await submit(ImportPlayers(list(rows.values()), preview))
        before = appended.seq - bool(appended.entry)
        told, warnings = await asyncio.to_thread(
            foresee, appended.hosted.subject, sheet, rows, before
        )
        found: dict[str, list[Row]] = {"new": [], "changed": [], "unchanged": [], "left-out": []}
        for each in told:
            player = each.was.player if each.was else None
            found[each.verdict].append(Row(each.name, each.club, each.faction, player))
        return ImportedPlayers(
            seq=appended.seq,
            receipt=appended.receipt,
            players=found["new"] if preview else _entered(appended, origin),
            changed=found["changed"],
            already_entered=len(found["changed"]) + len(found["unchanged"]),
            columns=sheet.columns,
            warnings=warnings,
        )

    # Its answer has the shape of the import page, and is no promise to programs, which use `check`.
    @post("/players/import/preview", status_code=200, include_in_schema=False)
    async def preview_import(
        self,
        body: RawBody,
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedTournament]],
        submit: NamedDependency[Submit],
        tab: Tab = None,
        header: Header = None,
        columns: Columns = None,
        take: Take = "",
        leave: Leave = "",
        same: Same = "",
    ) -> ImportPreview:
        """How a sheet is read, row by row, with what else could be chosen. Changes nothing, and
        answers also if the import would be refused."""
        teaming = access.hosted.subject.state.teaming
        chosen = read_choices(tab, header, columns, take, leave, same, teaming)
        sheet = await host.sheet_workers.read(partial(read_players, choices=chosen.sheet), body)
        rows, tournament = sign_ups(sheet, chosen), access.hosted.subject
        refusal = None if has_names(sheet.roles) else "Choose the column with the names."
        try:
            await submit(ImportPlayers(list(rows.values()), preview=True))
        except (WrongMoment, TooLarge) as error:
            refusal = error.detail
        told, warnings = await asyncio.to_thread(foresee, tournament, sheet, rows, tournament.seq)
        numbers = {role: column + 1 for role, column in sheet.roles.items()}
        return ImportPreview(
            tabs=sheet.tabs,
            tab=sheet.tab,
            top=sheet.top,
            header=sheet.header,
            columns=sheet.all_columns,
            roles=[Role(*each, numbers.get(each[0])) for each in chosen.sheet.roles.items()],
            rows=told,
            warnings=warnings,
            errors=sheet.errors,
            refusal=refusal,
        )


def _check_readable(sheet: PlayerSheet) -> None:
    if sheet.names_in_doubt or not has_names(sheet.roles):
        fix = "put a row of headings on top, such as Name, Club, Faction, or give `columns`"
        raise Malformed("malformed", f"Nothing says which column holds the names; {fix}.")
    if errors := sheet.errors:
        told = " ".join(f"Row {error.row}: {error.detail}" for error in errors[:30])
        more = f" And {len(errors) - 30} more." if len(errors) > 30 else ""
        raise Illegal("import", f"Nobody was entered. {told}{more}", "bad-rows")


def _entered(appended: Appended, origin: str) -> list[Row]:
    text, rows = appended.hosted.subject.log.text, []
    for new in appended.action.players if appended.entry else ():
        token = appended.tokens[new.player]
        link = join_link(origin, appended.hosted, token)
        rows.append(
            Row(text(new.name) or "", text(new.club), text(new.faction), new.player, token, link)
        )
    return rows
