"""Routes for a tournament's players: entering, leaving, lists, tokens, penalties and erasure."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from warband_core.errors import Illegal, Malformed
from warband_core.game.state.game import Game
from warband_core.tournament import actions as a
from warband_core.tournament.games import check_list
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.referee.roster import may_submit_list
from warband_core.tournament.setup import Points, Vp
from warband_service.api.call import Call
from warband_service.api.entering import (
    Reasoned,
    enter,
    enter_plainly,
    join_link,
    reason_in,
)
from warband_service.api.routing import Routes
from warband_service.api.shapes import Body, NewToken, Receipted
from warband_service.api.tournament_reads import attendance_of
from warband_service.hosting import desk, erasure
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.tournaments import Attendance
from warband_service.sheets.army_lists import read_army_list

routes = Routes("/v1/tournaments/{id}")

ANY_FILE = "application/octet-stream"


class PlayerBody(Reasoned):
    name: str
    club: str | None = None
    faction: str | None = None

    def details(self) -> desk.Details:
        return desk.Details(self.name, self.club, self.faction)


class CheckInBody(Body):
    present: bool = True


class PinBody(Reasoned):
    table: a.TableNumber | None


class PenaltyBody(Reasoned):
    """Both amounts are taken off. With neither, it is a warning."""

    player: str
    points: Points = 0
    vp: Vp = 0


class ErasureBody(Body):
    texts: Annotated[list[str], Meta(max_length=1000)] = []
    """The `sealed` of each reason or narration to erase with the name."""


class Linked(NewToken):
    link: str


class Registered(Linked):
    player: str


class Penalised(Receipted):
    penalty: int


class Mention(Struct):
    sealed: str
    log: str
    seq: int
    text: str


class Mentions(Struct):
    mentions: list[Mention]


@routes.add("POST", "/players", status=201, body=PlayerBody)
async def add_player(call: Call) -> Registered:
    """Enter a player, also late. Where registration is open, it needs no token."""
    body = await call.body(PlayerBody)
    entered = await enter(call, lambda d: desk.register(d, [body.details()]), body.reason)
    ((player, token),) = entered.tokens.items()
    return Registered(entered.seq, entered.receipt, token, join_link(call, token), player)


@routes.add("PUT", "/players/{player}", body=PlayerBody)
async def edit_player(call: Call) -> Receipted:
    """Correct a player's name, club and faction."""
    body, player = await call.body(PlayerBody), call.path("player")
    entered = await enter(
        call, lambda d: a.EditPlayer(desk.sealed_person(d, player, body.details())), body.reason
    )
    return Receipted(entered.seq, entered.receipt)


@routes.add("POST", "/players/{player}/drop", body=Reasoned)
async def drop_player(call: Call) -> Receipted:
    """Leave a player out of later rounds. They stay in the standings."""
    action = a.SetStatus(call.path("player"), "dropped")
    return await enter_plainly(call, action, await reason_in(call))


@routes.add("POST", "/players/{player}/return", body=Reasoned)
async def return_player(call: Call) -> Receipted:
    """Bring back a player who dropped or was disqualified. Missed rounds earn nothing."""
    action = a.SetStatus(call.path("player"), "active")
    return await enter_plainly(call, action, await reason_in(call))


@routes.add("POST", "/players/{player}/disqualify", body=Reasoned)
async def disqualify_player(call: Call) -> Receipted:
    """Drop a player and rank them last, with a reason. Their opponents keep their results."""
    action = a.SetStatus(call.path("player"), "disqualified")
    return await enter_plainly(call, action, await reason_in(call))


@routes.add("POST", "/players/{player}/check-in", body=CheckInBody)
async def check_player_in(call: Call) -> Receipted:
    """Mark a player as present, or not."""
    present = (await call.body(CheckInBody)).present
    return await enter_plainly(call, a.CheckIn(call.path("player"), present))


@routes.add("POST", "/players/{player}/pin", body=PinBody)
async def pin_table(call: Call) -> Receipted:
    """Give a player the same table in every round; null ends that."""
    body = await call.body(PinBody)
    return await enter_plainly(call, a.PinTable(call.path("player"), body.table), body.reason)


@routes.add(
    "PUT",
    "/players/{player}/list",
    body=ANY_FILE,
    query={"reason": (str, "Why staff change a list after the deadline, or once it is open.")},
)
async def submit_list(call: Call) -> Receipted:
    """Hand in an army list as JSON, TOML, CSV or XLSX. The rules check it, and it is sealed."""
    data, player = await call.file(), call.path("player")

    def make(drafting: Drafting) -> a.SubmitList:
        tournament = drafting.tournament
        may_submit_list(tournament.state, drafting.requester, player)
        try:
            actions = check_list(tournament, read_army_list(data), drafting.notary)
        except (Illegal, Malformed) as refusal:
            refusal.detail = refusal.detail.replace("{a1}", f"{{{player}}}")
            raise
        return a.SubmitList(player, drafting.sealer.seal("list", actions, player))

    entered = await enter(call, make, call.query("reason"), slow=True)
    return Receipted(entered.seq, entered.receipt)


@routes.add("POST", "/players/{player}/token")
async def replace_player_token(call: Call) -> Linked:
    """Replace a player's token, in the tournament and all its games; or `organiser`'s or `j1`'s."""
    holder, tournaments = call.path("player"), call.host.tournaments
    # Not `enter`, which checks the token first: a replaced one may retry its replacement.
    hosted = await tournaments.get(call.path("id"))
    entered = await tournaments.write(call.caller, hosted, lambda _: a.ReplaceToken(holder))
    token = entered.tokens[holder]
    return Linked(entered.seq, entered.receipt, token, join_link(call, token))


@routes.add("POST", "/penalties", status=201, body=PenaltyBody)
async def give_penalty(call: Call) -> Penalised:
    """Take points or VP off a player, with a reason."""
    body = await call.body(PenaltyBody)
    given = await enter_plainly(call, a.Penalise(body.player, body.points, body.vp), body.reason)
    return Penalised(given.seq, given.receipt, given.seq)


@routes.add("POST", "/penalties/{penalty}/reverse", body=Reasoned)
async def reverse_penalty(call: Call) -> Receipted:
    """Reverse a penalty, with a reason."""
    action = a.ReversePenalty(call.path_number("penalty"))
    return await enter_plainly(call, action, await reason_in(call))


async def _games_for_organiser(call: Call, attendance: Attendance) -> list[Hosted[Game]]:
    attendance.requester.need_organiser("erase a name")
    return [await call.host.tournaments.game(game) for game in attendance.tournament.state.games()]


@routes.add("GET", "/players/{player}/mentions")
async def get_mentions(call: Call) -> Mentions:
    """For the organiser: the reasons and narrations, here and in games, that may name a player."""
    attendance = await attendance_of(call)
    games, player = await _games_for_organiser(call, attendance), call.path("player")
    found = await asyncio.to_thread(erasure.mentions, attendance.tournament, games, player)
    return Mentions([Mention(*mention) for mention in found])


@routes.add("DELETE", "/players/{player}/name", body=ErasureBody)
async def erase_name(call: Call) -> Receipted:
    """Erase a player's name, and chosen texts, from the disk. Every signature stays valid."""
    texts, player = set((await call.body(ErasureBody)).texts), call.path("player")
    games = await _games_for_organiser(call, await attendance_of(call))
    entered = await enter(call, lambda d: erasure.erase(d, games, player, texts), with_games=games)
    return Receipted(entered.seq, entered.receipt)
