"""A team as the routes and pages show it."""

from msgspec import Struct

from warband_core.tournament.lineups import usual_lineup
from warband_core.tournament.parts import Lineup, Status
from warband_core.tournament.tournament import Tournament


class TeamView(Struct):
    team: str
    name: str
    players: tuple[str, ...]
    """In board order, and then the reserves."""
    names: list[str]
    lineup: Lineup
    """Who would play if it were paired now. Null is an empty board or seat."""
    status: Status
    named: bool
    """Whether it has a name of its own, rather than its players'."""
    erased: bool


def team_view(t: Tournament, name: str) -> TeamView:
    state = t.state
    team = state.team(name)
    return TeamView(
        team=name,
        name=t.name_of(name) or name,
        players=team.players,
        names=[t.name_of(player) or player for player in team.players],
        lineup=usual_lineup(state, name),
        status=team.status,
        named=t.log.text(team.name) is not None,
        erased=team.name is not None and t.log.text(team.name) is None,
    )
