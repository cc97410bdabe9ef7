"""Making and changing teams, whose names are sealed here."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from warband_core.errors import WrongMoment
from warband_core.log.sealing import Sealed
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.players import tidy_name
from warband_core.tournament.parts import Roster
from warband_core.tournament.referee.teams import next_teams, teaming_of
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament, folded


class MakeTeam(NamedTuple):
    name: str | None
    """With none, it goes by its players' names."""
    players: Sequence[str]


class ChangeTeam(NamedTuple):
    """What is left out stays as it is."""

    team: str
    name: str | UnsetType | None = UNSET
    players: Sequence[str] | UnsetType = UNSET
    exchange: bool = False
    """Whether players may come from other teams, where those whom they replace then go."""


class MovePlayer(NamedTuple):
    player: str
    to: str | None
    """A team to join, a player to change places with, or no team."""


Command = MakeTeam | ChangeTeam | MovePlayer


def make_team(drafting: Drafting, command: MakeTeam) -> a.SetTeams:
    state = drafting.tournament.state
    drafting.requester.need_staff("make a team")
    drafting.tournament.log.check_takes("set-teams")
    teaming_of(state)
    [team] = next_teams(state, 1)
    return a.SetTeams((Roster(team, (*command.players,), _name(drafting, team, command.name)),))


def change_team(drafting: Drafting, command: ChangeTeam) -> a.SetTeams:
    drafting.requester.need_staff("change a team")
    state, (team, name, players, exchange) = drafting.tournament.state, command
    was = state.team(team)
    sealed = UNSET if name is UNSET else _name(drafting, team, name)
    roster = Roster(team, was.players if players is UNSET else (*players,), sealed)
    return _exchanging(state, roster) if exchange else a.SetTeams((roster,))


def move_player(drafting: Drafting, command: MovePlayer) -> a.SetTeams:
    drafting.requester.need_staff("move a player")
    state, (player, to) = drafting.tournament.state, command
    teaming_of(state)
    state.player(player)
    if to and to in state.teams:
        return _exchanging(state, Roster(to, (*dict.fromkeys([*state.members(to), player]),)))
    if to is not None:
        state.player(to)
    if not (team := state.team_of(player) or state.team_of(to)):
        raise WrongMoment("no-change", f"{{{player}}} is in no team, and would stay in none.")
    places = {player: to, to: player}
    players = filter(None, (places.get(each, each) for each in state.members(team)))
    return _exchanging(state, Roster(team, (*players,)))


def _exchanging(state: State, roster: Roster) -> a.SetTeams:
    """With the teams that lose players to it. One that is emptied goes, if it never played."""
    leaving = (player for player in state.members(roster.team) if player not in roster.players)
    coming = [player for player in roster.players if player not in state.members(roster.team)]
    # Newcomers and leavers are matched in board order, so each takes the other's place.
    instead = {player: next(leaving, None) for player in coming}
    others = [
        Roster(name, (*filter(None, (instead.get(p, p) for p in team.players)),))
        for name, team in state.teams.items()
        if instead.keys() & {*team.players}
    ]
    emptied = [r.team for r in others if not (r.players or state.was_paired(r.team))]
    return a.SetTeams((roster, *(r for r in others if r.team not in emptied)), (*emptied,))


def teams_by_name(t: Tournament) -> dict[str, str]:
    """The id of each team that has a name, by that name `folded`."""
    names = {team: t.log.text(each.name) for team, each in t.state.teams.items()}
    return {folded(name): team for team, name in names.items() if name}


def _name(drafting: Drafting, team: str, typed: str | None) -> Sealed | UnsetType | None:
    """Unset if it stays as it is."""
    t = drafting.tournament
    name = tidy_name(typed, "team's name") if typed and typed.strip() else None
    was = t.state.teams[team].name if team in t.state.teams else None
    if name == t.log.text(was):
        return UNSET
    if name and teams_by_name(t).get(folded(name), team) != team:
        raise WrongMoment("name-taken", "Another team has that name. Change it, or choose another.")
    return drafting.sealer.seal(f"teams/{team}/name", name) if name else None
