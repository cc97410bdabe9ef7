"""Routes that show a game, and take an action in it."""

import asyncio
from typing import Annotated, Any

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Raw, Struct, field

from warband_core.decoding import free_text
from warband_core.drawing.svg.scenes import draw_svg
from warband_core.errors import WarbandError
from warband_core.game.actions import Nonce
from warband_core.game.commands import Play
from warband_core.game.referee.play import check_only
from warband_core.game.words import with_placeholders
from warband_service.games.play.views import GameView, Offers, game_view, offers_view
from warband_service.hosting import threads
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.web.dependencies import Submit
from warband_service.web.request import StrictRequest, whole_number
from warband_service.web.schemas import Body, Receipted

At = Annotated[int | None, whole_number(0, "Show the game just after this entry, instead of now.")]


class ActionBody(Body):
    action: Raw
    after: int | None = None
    """The `seq` that the action is meant for; 409 if the log has moved on."""
    narration: str | None = None
    for_seat: str | None = field(default=None, name="for")
    """A judge may act for a seat, with a `reason`."""
    reason: str | None = None
    nonce: Nonce = ""
    """Fresh random text, so that the host cannot steer any dice or cards that the action takes."""

    def command(self) -> Play:
        return Play(self.action, self.for_seat, self.narration, self.nonce)


class Acted(Receipted):
    events: list[Any]


class Checked(Struct, omit_defaults=True):
    ok: bool
    seq: int
    preview: str = ""
    """What the action would bring, where the rules say."""


async def act(data: ActionBody, submit: Submit) -> Acted:
    hosted, seq, receipt, _, entry = await submit(data.command(), data.reason, data.after)
    assert entry
    assert isinstance(hosted, HostedGame)
    return Acted(seq, receipt, hosted.events(entry.by, seq))


class PlayApi(Controller):
    @get()
    async def get_game(
        self, access: NamedDependency[Access[HostedGame]], at: At = None
    ) -> GameView:
        """The game as the caller may see it."""
        game, live = access.hosted.subject, at is None
        at = game.history.position(at)
        if at == game.seq and game.is_warm and not game.setup.clock:
            return game_view(access.hosted, access.viewer, at, live)  # Quicker than in a thread.
        return await asyncio.to_thread(game_view, access.hosted, access.viewer, at, live)

    @get("/offers")
    async def get_offers(
        self, access: NamedDependency[Access[HostedGame]], at: At = None
    ) -> Offers:
        """What the caller may do now, or could do then. Each action is complete and legal."""
        game = access.hosted.subject
        at = game.history.position(at)
        return await threads.run_rules(game, offers_view, access.hosted, access.viewer, at)

    @get("/board.svg", media_type="image/svg+xml")
    async def get_board(
        self, access: NamedDependency[Access[HostedGame]], at: At = None
    ) -> Response[str]:
        """The board as the caller may see it."""
        game, story = access.hosted.subject, access.hosted.story()
        sight, moment = game.sight(access.viewer), game.history.position(at)
        picture = await asyncio.to_thread(lambda: draw_svg(story.scenes(sight, moment)))
        return Response(picture, headers={"content-security-policy": "default-src 'none'"})

    @post("/actions")
    async def take_action(self, data: JSONBody[ActionBody], request: StrictRequest) -> Acted:
        """Take an action. /v1/rules has each action's schema."""
        return await act(data, Submit(request, request.caller))  # Injecting it costs each move.

    @post("/checks", status_code=200)
    async def check_action(
        self, data: JSONBody[ActionBody], access: NamedDependency[Access[HostedGame]]
    ) -> Checked:
        """Whether an action would be accepted. It appends nothing and shows no events."""
        hosted, game, reason = (
            access.hosted,
            access.hosted.subject,
            free_text(data.reason, "reason"),
        )
        seq = game.seq
        try:
            request = hosted.request_for(access.viewer, data.command(), reason, data.after)
            request = with_placeholders(request)
            preview = await threads.run_rules(game, check_only, game, request)
        except WarbandError as refusal:
            hosted.explain(refusal)
            raise
        return Checked(True, seq, hosted.story().named(preview, request.words))
