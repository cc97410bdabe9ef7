"""The headings and rows of each spreadsheet."""

from collections.abc import Iterable
from typing import Any

from warband_core.tournament.awards import TOTAL
from warband_core.tournament.folding.teams import places_in_teams
from warband_core.tournament.matches import pairings
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament
from warband_service.tournaments.rounds.views import table_view
from warband_service.tournaments.scores.facts import ScoreFacts
from warband_service.tournaments.standings.views import (
    Of,
    Standings,
)

Sheet = tuple[list[str], list[list[Any]]]
_RECORD = ("wins", "draws", "losses")


def players(t: Tournament, state: State) -> Sheet:
    header = ["player", "name", "club", "faction", "status"]
    header += ["team", "board"] * bool(state.teaming)
    places, rows = places_in_teams(state), []
    for name, player in state.players.items():
        details = (t.log.text(each) or "" for each in (player.person.club, player.person.faction))
        row = [name, _names(t, [name]), *details, player.status]
        if state.teaming:
            team, place = places.get(name, (None, 0))
            row += [_names(t, [team]), str(place + 1)] if team else ["", ""]
        rows.append(row)
    return header, rows


def results(t: Tournament, state: State) -> Sheet:
    sides = [f"{column} {side}" for side in "ab" for column in ("player", "name", "vp")]
    teams = ["players a", "players b"] * bool(state.teaming)
    if state.boards > 1:
        teams = ["match", "board", "team a", "team b"]
    dates = ["arranged", "ended"] * t.setup.is_league
    points = ["points a", "points b"] * bool(state.scoring.margins)
    facts, rows = ScoreFacts(t, state), []
    for round_ in state.rounds:
        for table in round_.tables.values():
            view, result, terms = table_view(t, table), table.result, table.arrangement
            row: list[object] = [round_.number, table.number]
            # In doubles a result goes by the teams.
            for side in table.teams if table.teams and not table.board else view.players:
                vp = result.vp.get(side, "") if result and side else ""
                row += [side or "", _names(t, [side]), vp]
            status = "forfeit" if result and result.forfeit else view.status
            row += [(result and result.winner) or "", status, table.game or ""]
            if state.boards > 1:
                row += [table.match, table.board]
                row += [_names(t, [team]) for team in table.teams or (None, None)]
            elif state.teaming:
                row += [_names(t, side) for side in table.sides]
            row += [terms.at, terms.ended_at or ""] if terms else [""] * len(dates)
            rows.append([*row, *(facts.split(table, result).values() or [""] * len(points))])
    return ["round", "table", *sides, "winner", "status", "game", *teams, *dates, *points], rows


def matches(t: Tournament, state: State) -> Sheet:
    rows = []
    for round_ in state.rounds if state.teaming else ():
        for match in pairings(state, round_):
            row: list[object] = [round_.number, match.number]
            for team in match.entrants:
                earned = (each.get(team or "") for each in (match.game_points, match.points))
                row += [team or "", _names(t, [team])]
                row += ["" if points is None else float(points) for points in earned]
            status = "bye" if match.is_bye else "final" if match.result else "playing"
            rows.append([*row, (match.result and match.result.winner) or "", status])
    columns = ("team", "name", "game points", "points")
    sides = [f"{column} {side}" for side in "ab" for column in columns]
    return ["round", "match", *sides, "winner", "status"], rows


def standings(t: Tournament, state: State, ranked: Standings, of: Of) -> Sheet:
    rows = ranked.standings
    # From the rows, since the organiser may change the tiebreaks meanwhile.
    tiebreaks = rows[0].tiebreaks if rows else state.tiebreaks
    columns: list[tuple[str, list[Any]]] = [
        ("rank", [row.rank for row in rows]),
        ("team" if of == "teams" else "player", [row.player for row in rows]),
        ("name", [row.name for row in rows]),
        ("club", [row.club or "" for row in rows]),
        ("points", [row.points for row in rows]),
        *((name, [round(row.tiebreaks[name], 6) for row in rows]) for name in tiebreaks),
        *((name, [row.record[n] for row in rows]) for n, name in enumerate(_RECORD)),
        ("status", [row.status for row in rows]),
    ]
    if t.setup.is_league:
        columns.append(("played", [row.played for row in rows]))
    if of == "teams":
        columns.append(("players", [_names(t, row.players or ()) for row in rows]))
        if state.boards > 1:
            columns.append(("game points", [row.game_points for row in rows]))
    elif state.teaming:
        columns.append(("team", [_names(t, [row.team or None]) for row in rows]))
    if any(row.never_played for row in rows):
        columns.append(("note", ["never played" * row.never_played for row in rows]))
    for each in state.categories:
        columns.append((f"score: {each.name}", [row.scores.get(each.id, "") for row in rows]))
    if state.categories:
        columns.append(("total", [row.total for row in rows]))
        columns.append(("awards", [_awards_of(row.player, state, ranked) for row in rows]))
    if any(row.bonus_points for row in rows):
        columns.append(("bonus in points", [row.bonus_points for row in rows]))
    header, cells = zip(*columns, strict=True)
    return [*header], [[*row] for row in zip(*cells, strict=True)]


def _awards_of(who: str, state: State, ranked: Standings) -> str:
    titles = {TOTAL: "Overall"} | {each.id: each.name for each in state.categories}
    decided = titles if state.finished and state.has_score else {}
    return "; ".join(title for by, title in decided.items() if who in ranked.awards.get(by, ()))


def _names(t: Tournament, holders: Iterable[str | None]) -> str:
    return ", ".join(t.name_of(each) or each for each in holders if each)
