"""Entering and updating players from a sign-up sheet, in one entry."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.players import Details, entering, sealed_person, tidy_name
from warband_core.tournament.commands.sheet_rows import Match, SignUp, match_rows
from warband_core.tournament.commands.team_wishes import Placing, Wish, place, rosters_of
from warband_core.tournament.referee.roster import next_players
from warband_core.tournament.tournament import Tournament

Verdict = Literal["new", "changed", "unchanged", "left-out"]


class ImportPlayers(NamedTuple):
    """Enter those who are new and update the others, so that importing twice adds nobody twice."""

    rows: Sequence[SignUp]
    preview: bool = False
    """Only see whether it would be refused."""


class RowPlan(NamedTuple):
    """What an import does with one row."""

    verdict: Verdict
    details: Details
    """As they will be."""
    match: Match


def plan_import(tournament: Tournament, rows: Sequence[SignUp], upto: int) -> list[RowPlan]:
    """A step for each row, with the players as they were after entry `upto`."""
    steps = []
    for row, match in zip(rows, match_rows(tournament, rows, upto), strict=True):
        known = match.known
        if row.taken is False or (known and known.removed and not row.taken):
            steps.append(RowPlan("left-out", row.details, match))
        elif known is None or known.removed:
            steps.append(RowPlan("new", row.details, match._replace(known=None)))
        else:
            # The first format has no entry that does both.
            details = known.updated(row.details) if tournament.setup.format > 1 else known.now
            steps.append(
                RowPlan("unchanged" if details == known.now else "changed", details, match)
            )
    return steps


def plan_teams(
    t: Tournament, rows: Sequence[SignUp], steps: Sequence[RowPlan], upto: int
) -> tuple[list[str | None], Placing]:
    """The id that each row's player has or will get, and the teams as the import leaves them."""
    if not t.state.teaming:
        return [None] * len(rows), Placing()
    state = t.state if upto == t.seq else t.state_after(upto)
    new = iter(next_players(state, len(rows)))
    players = [
        None if verdict == "left-out" else match.known.player if match.known else next(new)
        for verdict, _, match in steps
    ]
    wishes = [
        Wish(player, team if isinstance(team, int) else tidy_name(team, "team's name"), row.board)
        for player, row in zip(players, rows, strict=True)
        if player and (team := row.team)
    ]
    return players, place(t, state, wishes, upto)


def import_players(drafting: Drafting, command: ImportPlayers) -> a.Register | None:
    drafting.requester.need_staff("import players")
    steps = plan_import(drafting.tournament, command.rows, drafting.tournament.seq)
    _, placing = plan_teams(drafting.tournament, command.rows, steps, drafting.tournament.seq)
    action = a.Register(
        entering(drafting, [step.details for step in steps if step.verdict == "new"]),
        tuple(
            sealed_person(drafting, match.known.player, details)
            for verdict, details, match in steps
            if match.known and verdict == "changed"
        ),
        teams=rosters_of(drafting, placing),
    )
    if not (action.players or action.changed or action.teams):
        return None
    if command.preview:
        drafting.finish(action)
        return None
    return action
