"""The page on which a game is played, watched and rewound."""

import asyncio
import contextlib
from typing import Annotated, Any, NamedTuple

from litestar import Controller, get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter

from warband_core.errors import WarbandError
from warband_core.game.rematch import swapped
from warband_core.game.sentences import moves_inherited, outcome, title_of
from warband_core.game.state.game import Game
from warband_service.games.clocks.views import clock_panel
from warband_service.games.play.api import At
from warband_service.games.play.endings import concession, ending_of, own_names
from warband_service.games.play.going_back import GoingBack
from warband_service.games.play.moves import Moves, news
from warband_service.games.play.proposals import proposal_for
from warband_service.games.play.screen import (
    Look,
    Screen,
    due_seats,
    is_shared,
    keeps_secrets,
    whose_screen,
)
from warband_service.games.play.tabletop import tabletop
from warband_service.games.play.views import game_view
from warband_service.games.review.views import reviewing
from warband_service.games.story.views import Telling
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Access
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.rematches import find_rematch
from warband_service.web.authentication import SPECTATOR, Roles
from warband_service.web.citations import rule_links, rules_page_of
from warband_service.web.dependencies import host_of
from warband_service.web.pages import Page
from warband_service.web.request import StrictRequest, whole_number

_RECENT = 40

Number = Annotated[int | None, whole_number(0)]


class _Address(NamedTuple):
    """What the page's address asks for."""

    at: int | None
    move: int | None
    """Instead of `at`: one of the moves that stand now."""
    role: str | None
    look: Look | None
    pass_to: str | None
    """A seat that wants the device, even out of turn."""
    whole_log: bool
    review: bool


class PlayPages(Controller):
    @get()
    async def game_page(
        self,
        access: NamedDependency[Access[HostedGame]],
        request: StrictRequest,
        at: At = None,
        move: Number = None,
        role: Annotated[str | None, QueryParameter(name="as")] = None,
        look: FromQuery[str | None] = None,
        since: Number = None,
        pass_to: FromQuery[str | None] = None,
        log: FromQuery[str | None] = None,
        review: FromQuery[str | None] = None,
    ) -> Page:
        # Only for the page's own script, so that neither Back nor a reload uncovers a secret.
        looking = Look(look, since) if look and "x-warband-page" in request.headers else None
        address = _Address(at, move, role, looking, pass_to, log == "all", review is not None)
        host = host_of(request)
        context = await asyncio.to_thread(_context, access, request.user, address)
        rematch = await find_rematch(host, access.hosted) if request.user.tokens else None
        return Page(
            "game",
            yet_to_join=rematch.yet_to_join() if rematch else None,
            parent_page=await _parent_page(host, access.hosted.subject),
            **_about(access.hosted),
            **context,
        )


async def _parent_page(host: Host, game: Game) -> str | None:
    """Where a fork was made, unless that game is another host's."""
    if parent := game.setup.parent:
        with contextlib.suppress(WarbandError):
            hosted = await host.cache.get(HostedGame, parent.log, fresh=False)
            return f"/games/{hosted.id}?at={min(parent.at, hosted.subject.seq)}"
    return None


def _about(hosted: HostedGame) -> dict[str, Any]:
    """What is the same for every viewer, at every moment."""
    game, story, parent = hosted.subject, hosted.story(), hosted.parent
    names, place = [rules.name for rules in game.setup.rules], game.setup.table
    plugins = game.ruleset.plugins if game.ruleset else ()
    return {
        "surroundings": hosted.surroundings,
        "base": f"/games/{hosted.id}",
        "log": game.log.id,
        "rules": list(map(title_of, names)),
        "goal": next(filter(None, (each.manifest.goal for each in plugins)), ""),
        "rules_page": rules_page_of(plugins),
        "rule_links": rule_links(game.catalogue, names),
        "named": story.named,
        "moves_inherited": moves_inherited(game),
        "outcome": lambda result: story.named(outcome(result, brief=True)),
        # A tournament can erase a player's name, but could not reach its copy in a fork.
        "fork_sides": None if place else story.sides(),
        "tournament": parent
        and {
            "id": parent.id,
            "name": parent.subject.name,
            "league": parent.subject.setup.is_league,
        },
        "void": hosted.is_void,
    }


def _context(access: Access[HostedGame], roles: Roles, address: _Address) -> dict[str, Any]:
    hosted, game = access.hosted, access.hosted.subject
    receipt, latest = hosted.checkpoint, game.seq
    at = _moment(game, address, latest)
    seats = [role for role in roles.tokens if role in game.setup.seats]
    pinned = address.role in [*roles.tokens, SPECTATOR]
    screen = whose_screen(game, access.viewer, seats, pinned, address.look)
    if address.pass_to in seats and keeps_secrets(game, seats):
        screen = Screen(None, None, address.pass_to)
    you, progress = screen.you or "", game.history.progresses[at]
    playing = you in seats and you not in progress.conceded and not progress.result
    moves = Moves(hosted, screen.reader, latest, seats if is_shared(seats) else ())
    run = range(latest + 1) if address.whole_log else moves.around(at, _RECENT, 3)
    lines, step = moves.lines(run), game.history.last_step(at)
    latest_lines = news(lines, step, (screen.you or screen.pass_to) if at == latest else None)
    view = game_view(hosted, screen.reader, at, live=at == latest)
    return {
        "kept": {"as": address.role} if pinned else {},
        "view": view,
        "clock": clock_panel(hosted, at, view.clock, seats),
        "table": tabletop(hosted, screen.reader, at, [line.seq for line in latest_lines]),
        "ending": ending_of(game, at),
        "reviewing": reviewing(hosted, screen.you, at, latest) if address.review else None,
        "latest": latest,
        "receipt": receipt,
        "round": progress.round,
        "moves": moves,
        "lines": lines,
        "whole_log": len(run) == latest + 1,
        "whole_story": address.whole_log,
        "telling": Telling(hosted, screen.reader, roles.tokens, at, latest),
        "step": step,
        "last_step": game.history.last_step(latest),
        "taken_back": bool(game.history.between(at, latest)[0]),
        "news": latest_lines,
        "screen": screen,
        "roles": list(roles.tokens),
        "seats": seats,
        "due": [seat for seat in due_seats(game) if seat in seats] if seats else [],
        "shared": is_shared(seats) or keeps_secrets(game, seats),
        "over": game.history.progresses[latest].result is not None,
        "keeps_secrets": keeps_secrets(game, seats),
        "lost": roles.lost,
        "judging": game.setup.is_judge(you),
        "playing": playing,
        "going_back": GoingBack(game, moves, seats, latest),
        "proposal": proposal_for(hosted, seats, at),
        "rematch_words": {swapped(seat): own_names(hosted, seat) for seat in seats}
        if progress.result
        else {},
        "can_reverse": game.record.redoable is not None,
        "concession": concession(game, you) if playing and at == latest else None,
    }


def _moment(game: Game, address: _Address, latest: int) -> int:
    if address.move is None:
        at = latest if address.at is None else game.history.position(address.at)
        return latest if at >= game.history.last_step(latest) else at  # Words alone make no past.
    earlier = list(game.history.standing(latest))[:0:-1]
    return earlier[address.move] if address.move < len(earlier) else latest
