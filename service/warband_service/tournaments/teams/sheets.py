"""What teams add to the spreadsheets."""

from collections.abc import Iterable, Sequence

from warband_core.tournament.matches import pairings
from warband_core.tournament.tournament import Tournament
from warband_service.tournaments.rounds.views import TableView
from warband_service.tournaments.standings.views import Of, StandingView


def team_columns(t: Tournament, rows: Sequence[StandingView], of: Of) -> dict[str, list[object]]:
    """For the standings, by heading."""
    if not t.state.teaming:
        return {}
    if of == "players":
        return {"team": [_names(t, [row.team or None]) for row in rows]}
    columns: dict[str, list[object]] = {"players": [_names(t, row.players or ()) for row in rows]}
    if t.state.boards > 1:
        columns["game points"] = [row.game_points for row in rows]
    return columns


def sides_of(t: Tournament, table: TableView) -> list[tuple[str | None, str | None]]:
    """The id and name that each side's result goes by. In doubles they are its team's."""
    sides = table.teams if table.teams and not table.board else table.players
    return [(each, each and t.name_of(each)) for each in sides]


def table_columns(t: Tournament, table: TableView | None = None) -> dict[str, object]:
    """For the results, by heading. With no table, only the headings mean anything."""
    if not t.state.teaming:
        return {}
    if t.state.boards > 1:
        a, b = (_names(t, [team]) for team in (table and table.teams) or (None, None))
        match, board = (table.match, table.board) if table else (0, 0)
        return {"match": match, "board": board, "team a": a, "team b": b}
    players, size = table.players if table else (), t.state.teaming.size
    return {"players a": _names(t, players[:size]), "players b": _names(t, players[size:])}


def matches_sheet(t: Tournament) -> tuple[list[str], list[list[object]]]:
    """The headings, and a row for each published pairing of teams."""
    state, rows = t.state, []
    for round_ in state.rounds if state.teaming else ():
        for match in pairings(state, round_):
            row: list[object] = [round_.number, match.number]
            for team in match.entrants:
                earned = (each.get(team or "") for each in (match.game_points, match.points))
                row += [
                    team or "",
                    _names(t, [team]),
                    *("" if n is None else float(n) for n in earned),
                ]
            status = "bye" if match.is_bye else "final" if match.result else "playing"
            rows.append([*row, (match.result and match.result.winner) or "", status])
    sides = [
        f"{each} {side}" for side in "ab" for each in ("team", "name", "game points", "points")
    ]
    return ["round", "match", *sides, "winner", "status"], rows


def _names(t: Tournament, holders: Iterable[str | None]) -> str:
    return ", ".join(t.name_of(each) or each for each in holders if each)
