"""Routes for a tournament's teams: making and changing them, and their boards."""

from typing import Annotated

from litestar import Controller, delete, get, post, put
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType

from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.rounds import Rearrange
from warband_core.tournament.commands.teams import ChangeTeam, MakeTeam, MovePlayer
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.players.api import CheckInBody, ErasureBody, may_erase
from warband_service.tournaments.teams.views import TeamView, team_view
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted, receipted

_TEAM = "/teams/{team:str}"
Players = Annotated[list[str], Meta(max_length=100)]


class TeamBody(Reasoned, kw_only=True):
    name: str | None = None
    """With none, it goes by its players' names."""
    players: Players
    """In board order, and then any reserves."""


class TeamChangeBody(Reasoned):
    """Only what is given changes. Rounds that are published stay as they are."""

    name: str | UnsetType | None = UNSET
    players: Players | UnsetType = UNSET
    exchange: bool = False
    """Take players from other teams too, where those whom they replace then go."""


class MoveBody(Reasoned, kw_only=True):
    to: str | None
    """A team to join, a player to change places with, or null for no team."""


class BoardsBody(Reasoned, kw_only=True):
    team: str
    players: Annotated[list[str | None], Meta(max_length=100)]
    """In board order. Null leaves a board empty."""


class Teams(Struct):
    teams: list[TeamView]


class TeamMade(Receipted):
    team: str


async def known_team(team: FromPath[str], access: NamedDependency[Access[HostedTournament]]) -> str:
    """Players and teams share some actions, so a player's id here would drop or erase them."""
    state = access.hosted.subject.state
    if team not in state.dissolved:
        state.team(team)
    return team


class TeamsApi(Controller):
    dependencies = {"team_id": Provide(known_team)}

    @get("/teams")
    async def get_teams(self, access: NamedDependency[Access[HostedTournament]]) -> Teams:
        """Every team, with its players."""
        t = access.hosted.subject
        return Teams([team_view(t, team) for team in t.state.teams])

    @post("/teams")
    async def make_team(
        self, data: JSONBody[TeamBody], submit: NamedDependency[Submit]
    ) -> TeamMade:
        """Make a team of players who have entered, also late."""
        made = await submit(MakeTeam(data.name, data.players), data.reason)
        return TeamMade(made.seq, made.receipt, made.action.teams[0].team)

    @put(_TEAM)
    async def change_team(
        self, team: FromPath[str], data: JSONBody[TeamChangeBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Rename a team, or change its players or their order."""
        change = ChangeTeam(team, data.name, data.players, data.exchange)
        return receipted(await submit(change, data.reason))

    @post("/players/{player:str}/move", status_code=200)
    async def move_player(
        self, player: FromPath[str], data: JSONBody[MoveBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Move a player to another team, or swap two players, for the rounds still to be paired."""
        return receipted(await submit(MovePlayer(player, data.to), data.reason))

    @delete(_TEAM, status_code=200)
    async def dissolve_team(
        self, team: FromPath[str], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Dissolve a team that was never in a published round. Its players stay."""
        return receipted(await submit(a.SetTeams(dissolved=(team,)), data.reason))

    @post(f"{_TEAM}/drop", status_code=200)
    async def drop_team(
        self,
        team_id: NamedDependency[str],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Leave a team out of later rounds. It stays in the standings."""
        return receipted(await submit(a.SetStatus(team_id, "dropped"), data.reason))

    @post(f"{_TEAM}/return", status_code=200)
    async def return_team(
        self,
        team_id: NamedDependency[str],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Bring back a team that dropped or was disqualified."""
        return receipted(await submit(a.SetStatus(team_id, "active"), data.reason))

    @post(f"{_TEAM}/disqualify", status_code=200)
    async def disqualify_team(
        self,
        team_id: NamedDependency[str],
        data: JSONBody[Reasoned],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Drop a team, and rank it and its players last, with a reason."""
        return receipted(await submit(a.SetStatus(team_id, "disqualified"), data.reason))

    @post(f"{_TEAM}/check-in", status_code=200)
    async def check_team_in(
        self,
        team_id: NamedDependency[str],
        data: JSONBody[CheckInBody],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Mark all of a team's players as present, or not."""
        return receipted(await submit(a.CheckIn(team_id, data.present), nonce=data.nonce))

    @delete(f"{_TEAM}/name", status_code=200, guards=[may_erase])
    async def erase_team_name(
        self,
        team_id: NamedDependency[str],
        data: JSONBody[ErasureBody],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Erase a team's names, and chosen texts, from the disk. Every signature stays valid."""
        return receipted(await submit(EraseName(team_id, data.texts)))

    @post("/rounds/{n:int}/boards", status_code=200)
    async def rearrange_boards(
        self, n: FromPath[int], data: JSONBody[BoardsBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Choose a team's line-up for the draft or the latest round, before those boards play."""
        return receipted(await submit(Rearrange(n, data.team, data.players), data.reason))
