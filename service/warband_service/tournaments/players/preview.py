"""What an import will do with each row of a sheet, and what it is unsure of."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType

from warband_core.errors import Malformed
from warband_core.tournament.commands.importing import RowPlan, Verdict, plan_import, plan_teams
from warband_core.tournament.commands.players import Details
from warband_core.tournament.commands.sheet_rows import Known, SignUp
from warband_core.tournament.tournament import Tournament
from warband_service.sheets.sign_ups.sheet import Column, PlayerSheet, RowProblem
from warband_service.tournaments.players.choices import Chosen

_DOUBTS = {
    "other-club": "This was taken for {}, with another club.",
    "respelt": "This was taken for {}, spelt another way.",
    "namesake": "This was taken for a new player, and not for {}.",
    "similar-name": "This was taken for a new player, though the name is like {}.",
}
_DENIALS = {
    "team-full": "That team is full, so this player is entered with none.",
    "moved-by-hand": "This player was taken out of their team by hand; that stays.",
}


class EnteredPlayer(Struct):
    player: str
    name: str
    club: str | None
    faction: str | None
    team: str | UnsetType | None = UNSET


class PreviewRow(Struct):
    row: int
    verdict: Verdict
    name: str
    club: str | None
    faction: str | None
    was: EnteredPlayer | None
    """The player whom the row is taken for, before the import."""
    perhaps: EnteredPlayer | None
    """A player whom it may or may not be: `same` settles that."""
    team: str | UnsetType | None = UNSET
    """Where there are teams: the name of theirs, and on boards their place in it."""


class Role(Struct):
    role: str
    label: str
    column: int | None


class ImportPreview(Struct):
    tabs: list[str]
    tab: str | None
    top: dict[int, str]
    """The start of each row that `header` could be."""
    header: int
    columns: list[Column]
    roles: list[Role]
    rows: list[PreviewRow]
    warnings: list[RowProblem]
    errors: list[RowProblem]
    refusal: str | None
    """Why it cannot be imported like this, apart from `errors`."""


def sign_ups(sheet: PlayerSheet, chosen: Chosen) -> dict[int, SignUp]:
    """Every row by its number, those that are left out too."""
    ticks, left_out = chosen.sheet.ticks, {row.row for row in sheet.left_out}
    rows = {
        row.row: SignUp(
            Details(row.name, row.club, row.faction),
            row.player,
            chosen.same.get(row.row),
            False if row.row in left_out else ticks.get(row.row),
            row.team,
            row.board,
        )
        for row in sorted((*sheet.rows, *sheet.left_out), key=lambda row: row.row)
    }
    if unknown := {*(row for row in ticks if ticks[row]), *chosen.same} - rows.keys():
        detail = f"Row {min(unknown)} is empty or holds the headings; choose another."
        raise Malformed("no-such-row", detail)
    return rows


def foresee(
    tournament: Tournament, sheet: PlayerSheet, rows: dict[int, SignUp], upto: int
) -> tuple[list[PreviewRow], list[RowProblem]]:
    """The rows as an import just after entry `upto` takes them, and all warnings."""
    steps = dict(zip(rows, plan_import(tournament, list(rows.values()), upto), strict=True))
    not_playing = {each.row for each in sheet.warnings if each.code == "not-playing"}
    warnings = sheet.warnings + [
        RowProblem(row, code, detail)
        for row, step in steps.items()
        for code, detail in _remarks(tournament, rows[row], step, row in not_playing)
    ]
    shown = [
        PreviewRow(row, verdict, *details, _entered(match.known), _entered(match.candidate))
        for row, (verdict, details, match) in steps.items()
    ]
    if tournament.state.teaming:
        warnings += _show_teams(tournament, shown, [*rows.values()], [*steps.values()], upto)
    return shown, sorted(warnings, key=lambda warning: warning.row)


def _show_teams(
    t: Tournament, shown: list[PreviewRow], rows: list[SignUp], steps: list[RowPlan], upto: int
) -> list[RowProblem]:
    """Fills in each row's team, before and after. Gives a warning for each wish that is denied."""
    players, placing = plan_teams(t, rows, steps, upto)
    state = t.state if upto == t.seq else t.state_after(upto)
    called = {player: row.name for player, row in zip(players, shown, strict=True)}

    def places(rosters: Mapping[str, Sequence[str]], names: Mapping[str, str]) -> dict[str, str]:
        found = {}
        for team, roster in rosters.items():
            own = t.log.text(state.teams[team].name) if team in state.teams else None
            by_players = " & ".join(called.get(p) or t.name_of(p) or p for p in roster)
            for n, player in enumerate(roster, 1):
                board = f", board {n}" if n <= state.boards else ", reserve"
                found[player] = (names.get(team) or own or by_players) + board * (state.boards > 1)
        return found

    before = places({name: team.players for name, team in state.teams.items()}, {})
    after = places(placing.rosters, placing.names)
    for player, row in zip(players, shown, strict=True):
        row.team = after.get(player or "")
        if row.was and player:
            row.was.team = before.get(player)
            row.verdict = "changed" if row.team != row.was.team else row.verdict
    return [
        RowProblem(row.row, placing.denied[player], _DENIALS[placing.denied[player]])
        for player, row in zip(players, shown, strict=True)
        if player in placing.denied
    ]


def _entered(known: Known | None) -> EnteredPlayer | None:
    return EnteredPlayer(known.player, *known.now) if known else None


def _remarks(
    tournament: Tournament, row: SignUp, step: RowPlan, not_playing: bool
) -> Iterator[tuple[str, str]]:
    known, doubt, candidate = step.match
    player = tournament.state.players.get(known.player) if known else None
    if row.taken is False:
        if not_playing and player and player.status == "active":
            yield "still-entered", "They are already entered, and stay so; drop or remove them."
        return
    if doubt and candidate:
        name, club, _ = candidate.now
        yield doubt, _DOUBTS[doubt].format(f"{name} ({club})" if club else name)
    if not known:
        return
    if not player:
        yield "removed", "This player was removed, so the row was left out."
    elif player.status != "active":
        yield "not-active", f"This player is {player.status}, and stays so."
    if player and known.updated(row.details) != step.details:
        fix = "edit the player by hand"
        yield "old-format", f"A sheet cannot change the players of this older tournament; {fix}."
    for index, part in enumerate(Details._fields):
        if row.details[index] and (index, row.details[index]) in known.overruled:
            yield (
                "corrected",
                f"The {part} was corrected by hand from '{row.details[index]}'; that stays.",
            )
