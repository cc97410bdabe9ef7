"""Making and changing teams, whose names are sealed here."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from warband_core.errors import WrongMoment
from warband_core.log.sealing import Sealed
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.players import tidy_name
from warband_core.tournament.referee.teams import next_teams, teaming_of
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


Command = MakeTeam | ChangeTeam


def make_team(drafting: Drafting, command: MakeTeam) -> a.SetTeams:
    state = drafting.tournament.state
    drafting.requester.need_staff("make a team")
    drafting.tournament.log.check_takes("set-teams")
    teaming_of(state)
    [team] = next_teams(state, 1)
    return a.SetTeams((a.Roster(team, (*command.players,), _name(drafting, team, command.name)),))


def change_team(drafting: Drafting, command: ChangeTeam) -> a.SetTeams:
    drafting.requester.need_staff("change a team")
    team, name, players = command
    was = drafting.tournament.state.team(team)
    sealed = UNSET if name is UNSET else _name(drafting, team, name)
    return a.SetTeams((a.Roster(team, was.players if players is UNSET else (*players,), sealed),))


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
