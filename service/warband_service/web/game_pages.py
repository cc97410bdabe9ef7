"""A game's pages: play, watch, rewind, fork and invite."""

import asyncio
import contextlib
from typing import Any

from litestar import Response

from warband_core.errors import PluginFailed, WarbandError
from warband_core.game.actions import TokenReplaced
from warband_core.game.offers import waiting_for
from warband_core.game.story import outcome
from warband_core.game.undo import default_target
from warband_core.log.entry import HOST
from warband_core.rules.scene import Scene
from warband_service.api import game_openings
from warband_service.api.game_views import game_view, told_entries
from warband_service.hosting.games import Visit
from warband_service.web.cookies import Held, Jar
from warband_service.web.home import title_of
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page, rendered
from warband_service.web.roles import GameRoles, game_roles
from warband_service.web.routing import Pages

pages = Pages("/games/{id}")

_RECENT = 40


@pages.add("GET", "")
async def game_page(call: PageCall) -> Response[str]:
    roles, at = await game_roles(call), call.number("at")
    chosen, whole_log = call.query("as") is not None, call.query("log") == "all"
    return await asyncio.to_thread(
        lambda: rendered("game", **_context(roles, at, chosen, whole_log))
    )


def _context(roles: GameRoles, at: int | None, chosen: bool, whole_log: bool) -> dict[str, Any]:
    game = roles.visit.game
    receipt, latest = roles.visit.hosted.checkpoint, game.seq
    at = latest if at is None else game.history.position(at)
    visit, handing_over = _whose_screen(roles, latest, chosen)
    view, story = game_view(visit, at), visit.story()
    scenes: list[Scene] = []
    with contextlib.suppress(PluginFailed):  # The view says why.
        scenes = story.scenes(visit.sight, at)
    first, last = (0, latest) if whole_log else (max(0, at - _RECENT), min(latest, at + 3))
    progress, parent = game.history.progresses[at], visit.hosted.parent
    return {
        "base": f"/games/{view.id}",
        "view": view,
        "latest": latest,
        "receipt": receipt,
        "round": progress.round,
        "rules": [title_of(rules.name) for rules in view.rules],
        "named": story.named,
        "outcome": lambda result: story.named(outcome(result)),
        "scenes": scenes,
        "entries": told_entries(visit, range(first, last + 1)),
        "whole_log": first == 0 and last == latest,
        "roles": roles.roles,
        "lost": roles.lost,
        "handing_over": handing_over,
        "judging": game.setup.is_judge(visit.viewer or ""),
        "playing": visit.viewer in game.setup.seats and visit.viewer not in progress.conceded,
        "can_undo": _can_undo(visit),
        "can_redo": game.record.redoable is not None,
        "announced": _announcements(visit, latest),
        "tournament": parent and {"id": parent.id, "name": parent.subject.name},
    }


def _whose_screen(roles: GameRoles, latest: int, chosen: bool) -> tuple[Visit, str | None]:
    """On a shared device the screen follows the turn, but never shows a secret unasked."""
    visit, game = roles.visit, roles.visit.game
    due = [request.seat for request in game.record.requests.values()]
    waiting = [seat for seat in game.setup.seats if due and seat[0] != due[0][0]]
    with contextlib.suppress(PluginFailed):
        waiting = waiting or waiting_for(game, latest)
    mine = [seat for seat in waiting if seat in roles.roles]
    if not mine or visit.viewer in mine:
        return visit, None
    sides = {role[0] for role in roles.roles if role in game.setup.seats}
    secrets = any(seq > game.record.opened_through for seq in tuple(game.secret_entries))
    if chosen:
        return visit, mine[0]
    if secrets and len(sides) > 1:
        return Visit(visit.hosted, None), mine[0]
    return Visit(visit.hosted, mine[0]), None


def _can_undo(visit: Visit) -> bool:
    try:
        return visit.viewer is not None and default_target(visit.game, visit.viewer) >= 0
    except WarbandError:
        return False


def _announcements(visit: Visit, latest: int) -> list[str]:
    """Every seat is told when a judge or the host could have seen or moved for somebody."""
    story = visit.story()
    return [
        story.tell(visit.sight, entry.seq)
        for entry in visit.game.history.entries[: latest + 1]
        if (entry.for_seat and entry.by != HOST)
        or any(isinstance(e, TokenReplaced) and e.holder != entry.by for e in entry.events[:1])
    ][-3:]


@pages.add("GET", "/invite")
async def invite_page(call: PageCall) -> Response[str]:
    visit, roles, _ = await game_roles(call)
    base, story = f"/games/{visit.hosted.id}", visit.story()
    held = call.valid(Jar.of_game(visit.hosted.id), visit.hosted)
    return await page(
        "invite",
        base=base,
        origin=call.origin,
        seq=visit.game.seq,
        named=story.named,
        roles=roles,
        waiting=[each for each in held if each.invited],
        own=[each for each in held if not each.invited],
    )


@pages.add("POST", "/fork")
async def fork(call: PageCall) -> Response[bytes]:
    """Whoever forks a game holds all its seats, and can pass any on from its invitations."""
    await game_roles(call, strictly=True)
    forked = await game_openings.fork_game(call)
    held = [Held(holder, token) for holder, token in forked.tokens.items()]
    cookie = call.cookie(Jar.of_game(forked.id), held)
    return answer({"go": f"/games/{forked.id}", "receipt": forked.receipt}, cookie)


@pages.add("POST", "/seats/{seat}/link")
async def new_link(call: PageCall) -> Response[bytes]:
    """A judge replaces the token of somebody who lost their phone, and passes the link on."""
    visit, seat = (await game_roles(call, strictly=True)).visit, call.path("seat")
    written = await call.host.games.replace_token(call.caller, visit.hosted.id, seat)
    jar = Jar.of_game(visit.hosted.id)
    held = [*call.valid(jar, visit.hosted), Held(seat, written.tokens[seat], seat != visit.viewer)]
    go = f"/games/{visit.hosted.id}/invite"
    return answer({"go": go, "receipt": written.receipt}, call.cookie(jar, held))
