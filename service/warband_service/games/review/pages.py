"""The review's part of a game's page, which its script asks for until it is ready."""

from typing import Any

from litestar import Controller, get
from litestar.di import NamedDependency

from warband_core.game.story import Story
from warband_service.games.opponents import opponents
from warband_service.games.play.moves import Moves
from warband_service.games.review.views import review_view
from warband_service.hosting import threads
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.reviews import Review, strongest_bot
from warband_service.web.pages import part
from warband_service.web.request import StrictRequest


class ReviewPages(Controller):
    @get("/review")
    async def review_part(
        self,
        host: NamedDependency[Host],
        access: NamedDependency[Access[HostedGame]],
        request: StrictRequest,
    ) -> dict[str, Any]:
        if (review := host.reviews.of(access.hosted)).progress < 1:
            return {"progress": review.progress}
        context = await threads.run_rules(access.hosted.subject, _context, access, review)
        needs_key = host.config.host_key is not None and not access.viewer
        return await part(request, "review", needs_key=needs_key, **context)


def _context(access: Access[HostedGame], review: Review) -> dict[str, Any]:
    hosted, game, story = access.hosted, access.hosted.subject, access.hosted.story()
    bot = strongest_bot(game.catalogue)
    return {
        "base": f"/games/{hosted.id}",
        "role": access.viewer or "spectator",
        "review": review_view(hosted, review),
        "moves": Moves(hosted, access.viewer, review.ending[0]),
        "named": story.named,
        "trying": bot and (lambda seat: _trying(access, story, seat, bot)),
    }


def _trying(access: Access[HostedGame], story: Story, seat: str, bot: str) -> dict[str, Any]:
    """The terms of a fork in which the reader has `seat`, and the bot every other."""
    game = access.hosted.subject
    seats = game.setup.seats
    bot_name = next(each.name for each in opponents(game.catalogue) if each.id == bot)
    # A tournament can erase a player's name, but could not reach its copy in a fork.
    is_named = access.viewer in seats and not game.setup.table
    own = story.names[access.viewer or ""] if is_named else "Challenger"
    return {
        "sides": [[own if s == seat else bot_name for s in seats if s[0] == side] for side in "ab"],
        "bots": {other: bot for other in seats if other != seat},
        "undo": "free",
        "judge": False,
        "clock": None,
    }
