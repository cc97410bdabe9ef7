"""The page on which a game is played, watched and rewound."""

import asyncio
import contextlib
from typing import Annotated, Any, NamedTuple

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter

from warband_core.errors import PluginFailed, WarbandError
from warband_core.game.actions import TokenReplaced
from warband_core.game.referee.undo import default_target
from warband_core.game.state.game import Game
from warband_core.game.story import outcome
from warband_core.log.entry import HOST
from warband_core.rules.interface.messages import Side
from warband_core.rules.interface.scene import Scene
from warband_service.games.creation.rules_form import title_of
from warband_service.games.play.api import At
from warband_service.games.play.screen import whose_screen
from warband_service.games.play.views import game_view
from warband_service.hosting.hosted import Access, ToldEntry
from warband_service.hosting.kinds.game import HostedGame
from warband_service.web.authentication import SPECTATOR, Roles
from warband_service.web.dependencies import host_of
from warband_service.web.pages import Page
from warband_service.web.request import StrictRequest

_RECENT = 40


class _Asked(NamedTuple):
    """What the page's address asks for."""

    at: int | None
    role: str | None
    turn: str | None
    whole_log: bool


class PlayPages(Controller):
    @get()
    async def game_page(
        self,
        access: NamedDependency[Access[HostedGame]],
        request: StrictRequest,
        at: At = None,
        role: Annotated[str | None, QueryParameter(name="as")] = None,
        turn: FromQuery[str | None] = None,
        log: FromQuery[str | None] = None,
    ) -> Page:
        asked = _Asked(at, role, turn, whole_log=log == "all")
        context = await asyncio.to_thread(_context, access, request.user, asked)
        return Page("game", needs_key=host_of(request).config.host_key is not None, **context)


def _context(access: Access[HostedGame], roles: Roles, asked: _Asked) -> dict[str, Any]:
    hosted, game = access.hosted, access.hosted.subject
    receipt, latest = hosted.checkpoint, game.seq
    at = latest if asked.at is None else game.history.position(asked.at)
    pinned = asked.role in [*roles.tokens, SPECTATOR]
    viewer, pass_to = whose_screen(game, access.viewer, roles.tokens, pinned, asked.turn)
    view, story, sight = game_view(hosted, viewer, at), hosted.story(), game.sight(viewer)
    scenes: list[Scene] = []
    score: dict[Side, int] = {}
    with contextlib.suppress(PluginFailed):  # The view says why.
        scenes = story.scenes(sight, at)
        score = game.rules()[0].score(game.view_by(sight, at))
    first, last = (0, latest) if asked.whole_log else (max(0, at - _RECENT), min(latest, at + 3))
    entries = _told(hosted, viewer, range(first, last + 1))
    progress, parent = game.history.progresses[at], hosted.parent
    kept = {"as": viewer or SPECTATOR} if pinned else {"turn": asked.turn}
    return {
        "base": f"/games/{view.id}",
        "log": game.log.id,
        "kept": {name: value for name, value in kept.items() if value},
        "view": view,
        "score": score,
        "latest": latest,
        "receipt": receipt,
        "round": progress.round,
        "rules": [title_of(rules.name) for rules in view.rules],
        "named": story.named,
        "outcome": lambda result: story.named(outcome(result)),
        "scenes": scenes,
        "entries": entries,
        "news": _news(entries, at, viewer if at == latest else None),
        # A tournament can erase a player's name, but could not reach its copy in a fork.
        "fork_sides": None if game.setup.table else story.sides(),
        "whole_log": first == 0 and last == latest,
        "roles": list(roles.tokens),
        "lost": roles.lost,
        "pass_to": pass_to,
        "judging": game.setup.is_judge(viewer or ""),
        "playing": viewer in game.setup.seats and viewer not in progress.conceded,
        "can_undo": _can_undo(game, viewer),
        "can_redo": game.record.redoable is not None,
        "announced": _announcements(hosted, viewer, latest),
        "tournament": parent and {"id": parent.id, "name": parent.subject.name},
    }


def _told(hosted: HostedGame, viewer: str | None, run: range) -> list[ToldEntry]:
    """The API speaks of tokens. A player has only ever seen a seat and a link."""
    entries, story = hosted.tell(viewer, run), hosted.story()
    for entry in entries:
        if isinstance(event := next(iter(entry.events), None), TokenReplaced):
            gives = f"gives {{{event.holder}}} a new link, which ends the old one"
            did = "takes their seat" if event.holder == entry.by else gives
            entry.text = story.named(f"{{{entry.by}}} {did}.")
    return entries


def _news(entries: list[ToldEntry], at: int, viewer: str | None) -> list[ToldEntry]:
    """The viewer's last entry and all since, for a bot plays a whole turn in a blink."""
    standing = [each for each in entries if each.seq == at or (each.seq < at and not each.undone)]
    since = max((each.seq for each in standing if each.by == viewer), default=at)
    return [each for each in standing if each.seq >= since]


def _can_undo(game: Game, viewer: str | None) -> bool:
    try:
        return viewer is not None and default_target(game, viewer) >= 0
    except WarbandError:
        return False


def _announcements(hosted: HostedGame, viewer: str | None, latest: int) -> list[str]:
    """Every seat is told when a judge or the host could have seen or moved for somebody."""
    announced = [
        entry.seq
        for entry in hosted.subject.entries[: latest + 1]
        if (entry.for_seat and entry.by != HOST)
        or any(isinstance(e, TokenReplaced) and e.holder != entry.by for e in entry.events[:1])
    ]
    return [_told(hosted, viewer, range(seq, seq + 1))[0].text for seq in announced[-3:]]
