"""A game's pages: play, watch, rewind, fork and invite."""

import asyncio
import contextlib
from typing import Any
from urllib.parse import urlsplit

from litestar import Response

from warband_core.errors import PluginFailed, WarbandError
from warband_core.game.actions import TokenReplaced
from warband_core.game.referee.undo import default_target
from warband_core.game.story import outcome
from warband_core.log.entry import HOST
from warband_core.rules.interface.messages import Side
from warband_core.rules.interface.scene import Scene
from warband_service.api import game_openings
from warband_service.api.game_views import game_view, told_entries
from warband_service.api.shapes import ToldEntry
from warband_service.hosting.addresses import is_own
from warband_service.hosting.games import Visit
from warband_service.web.cookies import Held, Jar
from warband_service.web.page_call import SPECTATOR, PageCall, answer
from warband_service.web.rendering import page, rendered
from warband_service.web.roles import GameRoles, game_roles
from warband_service.web.routing import Pages
from warband_service.web.rules_form import title_of
from warband_service.web.screen import whose_screen

pages = Pages("/games/{id}")

_RECENT = 40


@pages.add("GET", "")
async def game_page(call: PageCall) -> Response[str]:
    roles = await game_roles(call)
    return await asyncio.to_thread(lambda: rendered("game", **_context(call, roles)))


def _context(call: PageCall, roles: GameRoles) -> dict[str, Any]:
    hosted, game = roles.visit.hosted, roles.visit.game
    receipt, latest, at = hosted.checkpoint, game.seq, call.number("at")
    at = latest if at is None else game.history.position(at)
    pinned, whole_log = call.query("as") in [*roles.roles, SPECTATOR], call.query("log") == "all"
    screen = whose_screen(roles, latest, pinned, call.query("turn"))
    visit = Visit(hosted, screen.viewer)
    view, story = game_view(visit, at), visit.story()
    scenes: list[Scene] = []
    score: dict[Side, int] = {}
    with contextlib.suppress(PluginFailed):  # The view says why.
        scenes = story.scenes(visit.sight, at)
        score = game.rules()[0].score(game.view_by(visit.sight, at))
    first, last = (0, latest) if whole_log else (max(0, at - _RECENT), min(latest, at + 3))
    entries = _told(visit, range(first, last + 1))
    progress, parent = game.history.progresses[at], hosted.parent
    kept = {"as": screen.viewer or SPECTATOR} if pinned else {"turn": call.query("turn")}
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
        "news": _news(entries, at, visit.viewer if at == latest else None),
        # A tournament can erase a player's name, but could not reach its copy in a fork.
        "fork_sides": None if game.setup.table else story.sides(),
        "whole_log": first == 0 and last == latest,
        "roles": roles.roles,
        "lost": roles.lost,
        "pass_to": screen.pass_to,
        "needs_key": call.host.settings.host_key is not None,
        "judging": game.setup.is_judge(visit.viewer or ""),
        "playing": visit.viewer in game.setup.seats and visit.viewer not in progress.conceded,
        "can_undo": _can_undo(visit),
        "can_redo": game.record.redoable is not None,
        "announced": _announcements(visit, latest),
        "tournament": parent and {"id": parent.id, "name": parent.subject.name},
    }


def _told(visit: Visit, run: range) -> list[ToldEntry]:
    """The API speaks of tokens. A player has only ever seen a seat and a link."""
    entries, story = told_entries(visit, run), visit.story()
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


def _can_undo(visit: Visit) -> bool:
    try:
        return visit.viewer is not None and default_target(visit.game, visit.viewer) >= 0
    except WarbandError:
        return False


def _announcements(visit: Visit, latest: int) -> list[str]:
    """Every seat is told when a judge or the host could have seen or moved for somebody."""
    announced = [
        entry.seq
        for entry in visit.game.history.entries[: latest + 1]
        if (entry.for_seat and entry.by != HOST)
        or any(isinstance(e, TokenReplaced) and e.holder != entry.by for e in entry.events[:1])
    ]
    return [_told(visit, range(seq, seq + 1))[0].text for seq in announced[-3:]]


@pages.add("GET", "/invite")
async def invite_page(call: PageCall) -> Response[str]:
    visit = (await game_roles(call)).visit
    base, story = f"/games/{visit.hosted.id}", visit.story()
    held = call.valid(Jar.of_game(visit.hosted.id), visit.hosted)
    return await page(
        "invite",
        base=base,
        origin=call.origin,
        seq=visit.game.seq,
        named=story.named,
        only_here=is_own(urlsplit(call.origin).hostname or ""),
        rules=[title_of(rules.name) for rules in visit.game.setup.rules],
        waiting=[each for each in held if each.invited],
        own=[each for each in held if not each.invited],
    )


@pages.add("POST", "/fork")
async def fork(call: PageCall) -> Response[bytes]:
    """Whoever forks a game holds every seat but a bot's, and can pass any on."""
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
