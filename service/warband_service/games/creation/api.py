"""Routes that bring a game into being: new, forked or imported."""

import asyncio
import contextlib
from typing import Annotated, Any

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import JSONBody, RawBody
from msgspec import UNSET, Meta, Struct, UnsetType

from warband_core.errors import PluginFailed
from warband_core.game.clock.terms import ClockTerms
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame
from warband_core.game.state.game import Game
from warband_core.rules.packs.content import own_packs
from warband_core.rules.packs.pack import Pack
from warband_service.hosting.host import Config, Host
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.imports import import_archive
from warband_service.hosting.kinds.creation import ForkGame
from warband_service.web.dependencies import Submit, log_of
from warband_service.web.guards import has_host_key, host_key_only, host_key_or_token
from warband_service.web.request import MOST_FILE_BYTES, StrictRequest
from warband_service.web.schemas import Body, Created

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
    clock: ClockTerms | None = None
    """The clocks run at once."""

    async def command(self, config: Config) -> NewGame:
        packs = await with_host_packs(self.packs, config)
        judge = self.undo == "judge" if self.judge is None else self.judge
        terms = self.rules, self.sides, self.options, packs, self.undo, judge, self.bots
        return NewGame(*terms, clock=self.clock)


class ForkBody(Body):
    at: int | None = None
    sides: list[list[str]] | None = None
    """A fork inherits no names, but can be given its own."""
    undo: UndoPolicy | None = None
    judge: bool | None = None
    clock: ClockTerms | UnsetType | None = UNSET
    """By default as in this game, with all the time again; null for none."""
    bots: dict[str, str] | None = None
    """Seats for the host to play. By default as in this game."""

    async def command(self, request: StrictRequest) -> ForkGame:
        parent = await log_of(request)
        viewer = None if has_host_key(request) else parent.viewer(request.auth)
        game, at = parent.subject, parent.subject.seq if self.at is None else self.at
        terms = self.sides, self.undo, self.judge, self.clock, self.bots
        return ForkGame(game, at, viewer, parent.checkpoint, *terms)


class Started(Created, omit_defaults=True):
    notices: list[str] = []
    """What the rules want the players to know before they begin."""


class Forked(Created):
    parent: dict[str, Any]


class Imported(Struct):
    id: str
    seq: int
    receipt: str
    """The other host's checkpoint."""
    kind: str
    """`game` or `tournament`."""


async def with_host_packs(own: Packs, config: Config) -> list[Pack]:
    """The host's packs, and then the caller's. A long one would hold up every other request."""
    read = await asyncio.to_thread(own_packs, own, config.catalogue) if own else []
    return [*config.packs, *read]


def _notices(hosted: Hosted[Game]) -> list[str]:
    game = hosted.subject
    with contextlib.suppress(PluginFailed):  # The game exists, so its tokens must be given out.
        return [hosted.named(each) for each in game.rules()[0].announce(game.view(None, 0))]
    return []


class NewGameApi(Controller):
    guards = [host_key_only]

    @post("/games")
    async def create_game(
        self,
        data: JSONBody[NewGameBody],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
    ) -> Started:
        """Start a game, and get a token for each seat."""
        game, seq, receipt, tokens, _ = await submit.new_log(await data.command(host.config))
        return Started(game.id, seq, receipt, tokens, _notices(game))

    @post("/imports", request_max_body_size=MOST_FILE_BYTES)
    async def import_game(
        self, body: RawBody, host: NamedDependency[Host], request: StrictRequest
    ) -> Imported:
        """Verify a game's or a tournament's archive, and keep it read-only, under a new id."""
        hosted, seq, receipt, *_ = await import_archive(host, body, request.caller(request.auth))
        return Imported(hosted.id, seq, receipt, hosted.kind)


class ForkApi(Controller):
    @post("/forks", guards=[host_key_or_token])
    async def fork_game(
        self, data: JSONBody[ForkBody], request: StrictRequest, submit: NamedDependency[Submit]
    ) -> Forked:
        """Start a new game from a moment of this one."""
        fork, seq, receipt, tokens, _ = await submit.new_log(await data.command(request))
        parent = {"id": request.path_params["id"], "at": fork.subject.setup.parent.at}
        return Forked(fork.id, seq, receipt, tokens, parent)
