"""What the desk shows: the one thing to do next, and whatever stands in its way."""

from contextlib import suppress
from typing import Any, Literal

from warband_core.errors import PluginFailed
from warband_core.tournament.actions import TableAction
from warband_core.tournament.lineups import pairs_in
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.standings import champion, standings
from warband_core.tournament.story.phrases import named
from warband_core.tournament.story.warnings import clubmate_warnings, cut_warnings
from warband_core.tournament.tables import Table
from warband_service.games.creation.rules_form import options_schema
from warband_service.tournaments.page import TournamentPage, parsed
from warband_service.tournaments.players.views import absent, listless

Step = Literal["enter", "check-in", "pair", "publish", "rule", "collect", "cut", "finish", "done"]


def next_step(page: TournamentPage) -> Step:
    state = page.state
    tables = [table for round_ in state.rounds for table in round_.tables.values()]
    if state.finished:
        return "done"
    if any(table.dispute for table in tables):
        return "rule"
    if any(table.awaits_result for table in tables):
        return "collect"
    if state.draft:
        return "publish"
    if len(to_be_paired(state)) < 2:
        if state.rounds:
            return "finish"
        return "check-in" if state.settings.check_in and len(state.entrants) > 1 else "enter"
    planned = state.settings.rounds or page.view.suggested_rounds
    return "cut" if not state.cut and planned and len(state.rounds) >= planned else "pair"


def desk_context(page: TournamentPage, only_open: bool, since: int | None) -> dict[str, Any]:
    state, step, latest = page.state, next_step(page), page.latest
    due = to_be_paired(state)
    staying = sum(entrant.status == "active" for entrant in state.entrants.values())
    tables = list(latest.tables.values()) if latest else []
    waiting = [table for table in tables if table.awaits_result]
    seated = {entrant for table in tables for entrant in table.entrants}
    drafted = (
        {e for t in state.draft.tables.values() for e in t.entrants if e} if state.draft else None
    )
    pairing = page.organiser and step in ("pair", "cut", "publish")
    return {
        "step": step,
        "due": due,
        "absent": absent(state),
        "listless": listless(state),
        "late": [p for p in due if p not in seated] if waiting and not state.cut else [],
        "bye": next((table for table in tables if table.is_bye and table.entrants[0] in due), None),
        "waiting": waiting,
        "playing": sum(table.has_game for table in tables),
        "only_open": only_open,
        "since": since,
        "found": page.find_tables(_open_since(page, tables, since) if only_open else tables),
        "unsettled": [
            (round_, table)
            for round_ in state.rounds
            for table in round_.tables.values()
            if table.dispute or (round_ is not latest and table.awaits_result)
        ],
        "draft_seats_all": drafted == set(due),
        "miscut": [named(page.tournament, warning) for warning in cut_warnings(page.tournament)],
        "clubmates": [named(page.tournament, each) for each in clubmate_warnings(page.tournament)],
        "late_bye": _late_bye(page),
        "cut_size": min(len(state.cut.seeds), staying) if state.cut else 0,
        "short": [team for team in due if team in state.teams and page.teams.missing(team)],
        "namesakes": [] if latest else page.namesakes,
        "champion": champion(state),
        "round_options": _round_options(page) if pairing else None,
    }


def _late_bye(page: TournamentPage) -> tuple[str, str] | None:
    """A latecomer who has the draft's bye, and the lowest-ranked who could take it instead."""
    state, t = page.state, page.tournament
    if not (state.draft and state.rounds) or state.cut or "lowest-bye" not in t.setup.keeps:
        return None
    pairs = pairs_in(state.draft.tables.values()).values()
    late = next((first for first, second in pairs if second is None), None)
    if late is None or any(round_.table_of(late) for round_ in state.rounds):
        return None
    seated = {entrant for pair in pairs for entrant in pair}
    with suppress(PluginFailed):
        for row in reversed(standings(state, t.setup, t.catalogue)):
            if row.entrant.id in seated and row.entrant.meetings and not row.entrant.byes:
                return late, row.entrant.id
    return None


def _open_since(page: TournamentPage, tables: list[Table], since: int | None) -> list[Table]:
    """A table stays in the list once it has its result, or the next would take its place."""
    later = () if since is None else page.tournament.entries[since + 1 : page.seq + 1]
    touched = {(e.action.round, e.action.table) for e in later if isinstance(e.action, TableAction)}
    number = len(page.state.rounds)
    return [table for table in tables if table.awaits_result or (number, table.number) in touched]


def _round_options(page: TournamentPage) -> dict[str, Any] | None:
    """What the form for a round's scenario needs. Drafting again keeps the draft's."""
    game, draft, plugins = page.setup.game, page.state.draft, page.tournament.catalogue.plugins
    if game is None:
        return None
    values = parsed(draft.options if draft else game.options)
    content = parsed(game.content)
    schemas = {
        name: schema
        for name in values
        if name in plugins and (schema := options_schema(plugins[name], [content.get(name, {})]))
    }
    return {"schemas": schemas, "values": values} if schemas else None
