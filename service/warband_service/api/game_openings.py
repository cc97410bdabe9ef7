"""Routes that bring a game into being: new, forked or imported."""

import asyncio
from typing import Annotated, Any

from msgspec import Meta, Struct

from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame
from warband_core.rules.packs.content import own_packs
from warband_core.rules.packs.pack import Pack
from warband_service.api.call import Call
from warband_service.api.following import ZIP
from warband_service.api.routing import Routes
from warband_service.api.shapes import Body, Created
from warband_service.hosting.games import Written

routes = Routes("/v1")

RuleNames = Annotated[list[Annotated[str, Meta(max_length=64)]], Meta(min_length=1, max_length=32)]
Packs = Annotated[list[str | dict[str, Any]], Meta(max_length=16)]


class NewGameBody(Body):
    rules: RuleNames
    sides: list[list[str]]
    """Two lists of players' names."""
    options: dict[str, dict[str, Any]] = {}
    """By plugin."""
    packs: Packs = []
    """Content for this game alone: each a pack's TOML text, or the same as JSON."""
    undo: UndoPolicy = "consent"
    judge: bool | None = None
    """Whether to issue a judge's token. By default, only when `undo` is `judge`."""
    bots: dict[str, str] = {}
    """Seats for the host to play, such as {"b1": "look-ahead"}. They get no token."""


class ForkBody(Body):
    at: int | None = None
    sides: list[list[str]] | None = None
    """A fork inherits no names, but can be given its own."""
    undo: UndoPolicy | None = None
    judge: bool | None = None


class Forked(Created):
    parent: dict[str, Any]


class Imported(Struct):
    id: str
    seq: int
    receipt: str
    """The other host's checkpoint."""


async def packs_with(call: Call, own: Packs) -> list[Pack]:
    """The host's packs, and then the caller's. A long one would hold up every other request."""
    settings = call.host.settings
    read = await asyncio.to_thread(own_packs, own, settings.catalogue) if own else []
    return [*settings.packs, *read]


@routes.add("POST", "/games", status=201, body=NewGameBody)
async def create_game(call: Call) -> Created:
    """Start a game, and get a token for each seat."""
    call.require_host_key()
    body = await call.body(NewGameBody)
    packs = await packs_with(call, body.packs)
    judge = body.undo == "judge" if body.judge is None else body.judge
    new = NewGame(body.rules, body.sides, body.options, packs, body.undo, judge, body.bots)
    return Created(*_created(await call.host.new_games.create(call.caller, new)))


@routes.add("POST", "/games/{id}/forks", status=201, body=ForkBody)
async def fork_game(call: Call) -> Forked:
    """Start a new game from a moment of this one."""
    games = call.host.games
    visit = await games.visit(call.path("id"), None if call.has_host_key else call.token)
    if visit.viewer is None:
        call.require_host_key()
    body = await call.body(ForkBody)
    written = await call.host.new_games.fork(
        call.caller, visit, body.at, body.sides, body.undo, body.judge
    )
    parent = written.visit.game.setup.parent
    return Forked(*_created(written), {"id": visit.hosted.id, "at": parent and parent.at})


@routes.add("POST", "/imports", status=201, body=ZIP)
async def import_game(call: Call) -> Imported:
    """Verify a game's archive, and keep it read-only for replay and forking."""
    call.require_host_key()
    data = await call.file()
    written = await call.host.new_games.take_import(call.caller, data)
    return Imported(written.visit.hosted.id, written.seq, written.receipt)


def _created(written: Written) -> tuple[str, int, str, dict[str, str]]:
    return written.visit.hosted.id, written.seq, written.receipt, written.tokens
