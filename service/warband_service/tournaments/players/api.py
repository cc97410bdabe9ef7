"""Routes for a tournament's players: entering, leaving, tokens and erasure."""

import asyncio
from typing import Annotated

from litestar import Controller, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from warband_core.game.actions import Nonce
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName, Mention, mentions
from warband_core.tournament.commands.players import CorrectPlayer, Details, EnterPlayer
from warband_core.tournament.parts import TableNumber
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.tournaments.players.views import PlayerView, player_view
from warband_service.web.dependencies import Submit
from warband_service.web.guards import organiser_only
from warband_service.web.pages import join_link
from warband_service.web.schemas import Body, NewToken, Reasoned, Receipted, receipted

may_erase = organiser_only("erase a name")


class PlayerBody(Reasoned):
    name: str
    club: str | None = None
    faction: str | None = None

    def details(self) -> Details:
        return Details(self.name, self.club, self.faction)


class EntryBody(PlayerBody):
    nonce: Nonce = ""
    """From a player: random text, so that the host cannot steer the draws."""
    team: str | None = None
    """The name of the team that they join, which is made if need be."""
    partner: str | None = None
    """From staff: the name of a second player, who is entered in the same team."""

    def command(self) -> EnterPlayer:
        return EnterPlayer(self.details(), self.team, self.partner)


class CheckInBody(Body):
    present: bool = True
    nonce: Nonce = ""
    """From a player: random text, so that the host cannot steer the draws."""


class PinBody(Reasoned):
    table: TableNumber | None


class ErasureBody(Body):
    texts: Annotated[list[str], Meta(max_length=1000)] = []
    """The `sealed` of each reason or narration to erase with the name."""


class Players(Struct):
    players: list[PlayerView]


class Linked(NewToken):
    link: str


class Registered(Linked):
    player: str
    warnings: list[str]


class Mentions(Struct):
    mentions: list[Mention]


class PlayersApi(Controller):
    @get("/players")
    async def get_players(self, access: NamedDependency[Access[HostedTournament]]) -> Players:
        """Everybody who has entered, with who is checked in and who is missing a list."""
        t = access.hosted.subject
        return Players([player_view(t, player) for player in t.state.players])

    @post("/players")
    async def add_player(
        self,
        data: JSONBody[EntryBody],
        submit: NamedDependency[Submit],
        origin: NamedDependency[str],
    ) -> Registered:
        """Enter a player, also late. Where registration is open, it needs no token."""
        command = data.command()
        hosted, seq, receipt, tokens, _ = await submit(command, data.reason, nonce=data.nonce)
        player, token = next(iter(tokens.items()))
        twice = f"That name was entered before. If it is one person, staff can remove {player}."
        warnings = [twice] * bool(hosted.subject.earlier_namesakes(player))
        return Registered(seq, receipt, token, join_link(origin, hosted, token), player, warnings)

    @delete("/players/{player:str}", status_code=200)
    async def remove_player(
        self, player: FromPath[str], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Remove a player who was entered by accident, and was never in a published round."""
        return receipted(await submit(a.RemovePlayers((player,)), data.reason))

    @put("/players/{player:str}")
    async def edit_player(
        self, player: FromPath[str], data: JSONBody[PlayerBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Correct a player's name, club and faction."""
        return receipted(await submit(CorrectPlayer(player, data.details()), data.reason))

    @post("/players/{player:str}/drop", status_code=200)
    async def drop_player(
        self, player: FromPath[str], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Leave a player out of later rounds. They stay in the standings."""
        return receipted(await submit(a.SetStatus(player, "dropped"), data.reason))

    @post("/players/{player:str}/return", status_code=200)
    async def return_player(
        self, player: FromPath[str], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Bring back a player who dropped or was disqualified. Missed rounds earn nothing."""
        return receipted(await submit(a.SetStatus(player, "active"), data.reason))

    @post("/players/{player:str}/disqualify", status_code=200)
    async def disqualify_player(
        self, player: FromPath[str], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Drop a player and rank them last, with a reason. Their opponents keep their results."""
        return receipted(await submit(a.SetStatus(player, "disqualified"), data.reason))

    @post("/players/{player:str}/check-in", status_code=200)
    async def check_player_in(
        self, player: FromPath[str], data: JSONBody[CheckInBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Mark a player as present, or not."""
        return receipted(await submit(a.CheckIn(player, data.present), nonce=data.nonce))

    @post("/players/{player:str}/pin", status_code=200)
    async def pin_table(
        self, player: FromPath[str], data: JSONBody[PinBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Give a player the same table in every round; null ends that."""
        return receipted(await submit(a.PinTable(player, data.table), data.reason))

    @post("/players/{player:str}/token", status_code=200)
    async def replace_player_token(
        self, player: FromPath[str], submit: NamedDependency[Submit], origin: NamedDependency[str]
    ) -> Linked:
        """Replace a player's token, in the tournament and all its games; or `organiser`'s or
        `j1`'s."""
        hosted, seq, receipt, tokens, _ = await submit(a.ReplaceToken(player))
        return Linked(seq, receipt, tokens[player], join_link(origin, hosted, tokens[player]))

    @get("/players/{player:str}/mentions", guards=[may_erase])
    async def get_mentions(
        self,
        player: FromPath[str],
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedTournament]],
    ) -> Mentions:
        """For the organiser: the reasons and narrations, here and in games, that may name a
        player."""
        return Mentions(await find_mentions(host, access.hosted, player))

    @delete("/players/{player:str}/name", status_code=200, guards=[may_erase])
    async def erase_name(
        self, player: FromPath[str], data: JSONBody[ErasureBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Erase a player's name, and chosen texts, from the disk. Every signature stays valid."""
        return receipted(await submit(EraseName(player, data.texts)))


async def find_mentions(host: Host, hosted: HostedTournament, player: str) -> list[Mention]:
    tournament = hosted.subject
    games = [(await host.cache.get(HostedGame, game)).subject for game in tournament.state.games()]
    return await asyncio.to_thread(mentions, tournament, games, player)
