"""A team as the routes and pages show it."""

from msgspec import Struct

from warband_core.tournament.parts import Status
from warband_core.tournament.tournament import Tournament


class TeamView(Struct):
    team: str
    name: str
    players: tuple[str, ...]
    """In board order, and then the reserves."""
    names: list[str]
    status: Status
    named: bool
    """Whether it has a name of its own, rather than its players'."""


def team_view(t: Tournament, name: str) -> TeamView:
    team = t.state.team(name)
    return TeamView(
        team=name,
        name=t.name_of(name) or name,
        players=team.players,
        names=[t.name_of(player) or player for player in team.players],
        status=team.status,
        named=t.log.text(team.name) is not None,
    )
