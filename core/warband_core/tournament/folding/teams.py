"""Folding the changes to teams."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from warband_core.tournament.parts import Roster
from warband_core.tournament.state import State, Team


def with_rosters(state: State, rosters: Sequence[Roster], dissolving: Sequence[str] = ()) -> State:
    if not (rosters or dissolving):
        return state
    teams, dissolved = dict(state.teams), dict(state.dissolved)
    for name in dissolving:
        dissolved[name] = teams.pop(name)
    for roster in rosters:
        team = teams.get(roster.team) or dissolved.pop(roster.team, None)
        if team is None:
            team = Team((), state.players[roster.players[0]].draw, entered_in=len(state.rounds))
        if roster.name is not UNSET:
            earlier = (*team.earlier_names, *filter(None, [team.name]))
            team = replace(team, name=roster.name, earlier_names=earlier)
        teams[roster.team] = replace(team, players=roster.players)
    drafted = state.draft and state.draft.tables_of(*dissolving)
    in_order = {name: teams[name] for name in sorted(teams, key=lambda name: int(name[1:]))}
    draft = None if drafted else state.draft
    return replace(state, teams=in_order, dissolved=dissolved, draft=draft)


def places_in_teams(state: State) -> dict[str, tuple[str, int]]:
    return {p: (name, n) for name, team in state.teams.items() for n, p in enumerate(team.players)}


def without_removed(state: State) -> State:
    """Removed players leave their teams. A team that never played goes with its last player."""
    rosters = [
        Roster(name, left)
        for name, team in state.teams.items()
        if (left := tuple(p for p in team.players if p in state.players)) != team.players
    ]
    emptied = [r.team for r in rosters if not (r.players or state.was_paired(r.team))]
    return with_rosters(with_rosters(state, rosters), (), emptied)


def rejoined(state: State, places: Sequence[tuple[tuple[str, int], str]]) -> State:
    """Players who are put back take their old places, where their teams still have room."""
    rosters: dict[str, list[str]] = {}
    for (name, place), player in sorted(places):
        team = state.teams.get(name) or state.dissolved[name]
        if name in state.teams or not team.players:
            players = rosters.setdefault(name, list(team.players))
            if state.teaming and len(players) < state.teaming.longest_roster:
                players.insert(place, player)
    return with_rosters(state, [Roster(name, (*players,)) for name, players in rosters.items()])
