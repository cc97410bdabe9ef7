"""Join links. Opening one changes nothing, since chat apps fetch links to preview them."""

import contextlib
from collections.abc import Iterator

from litestar import Response

from warband_core.tournament.actions import ReplaceToken
from warband_service.api.shapes import Body
from warband_service.hosting.tokens import BadToken
from warband_service.web.cookies import Held, Jar
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page
from warband_service.web.routing import Pages

pages = Pages()

_USED = "This link has been used or replaced. Ask whoever runs the game or event for a new one."


class Joining(Body):
    token: str
    take: bool = False
    """Otherwise it only asks whose link this is."""
    holder: str | None = None
    """Whose it was said to be. If the answer to taking it is lost, the spent token cannot tell."""


@contextlib.contextmanager
def _by_link(call: PageCall, body: Joining) -> Iterator[None]:
    if not body.token:
        raise BadToken("This link is cut short. Open all of it, with the part after the #.")
    call.act_with(body.token)
    try:
        yield
    except BadToken:
        raise BadToken(_USED) from None


@pages.add("GET", "/games/{id}/join")
async def game_join_page(call: PageCall) -> Response[str]:
    visit = await call.host.games.visit(call.path("id"), None)
    title = visit.story().named("{a} v {b}")
    return await page("join", title=title, base=f"/games/{visit.hosted.id}")


@pages.add("GET", "/tournaments/{id}/join")
async def tournament_join_page(call: PageCall) -> Response[str]:
    hosted = await call.host.tournaments.get(call.path("id"))
    return await page("join", title=hosted.subject.name, base=f"/tournaments/{hosted.id}")


@pages.add("POST", "/games/{id}/join")
async def join_game(call: PageCall) -> Response[bytes]:
    """Taking the seat replaces its token, so whoever sent the link cannot look in afterwards."""
    body, games, game_id = await call.body(Joining), call.host.games, call.path("id")
    jar = Jar.of_game(game_id)
    with _by_link(call, body):
        visit = await games.visit(game_id, None if body.take and body.holder else body.token)
        holder = visit.viewer or body.holder or ""
        if not body.take:
            return answer({"holder": holder, "name": visit.story().named(f"{{{holder}}}")})
        written = await games.replace_token(call.caller, game_id, holder)
    held = [*call.valid(jar, visit.hosted), Held(holder, written.tokens[holder])]
    go = f"/games/{game_id}"
    return answer({"go": go, "receipt": written.receipt}, call.cookie(jar, held))


@pages.add("POST", "/tournaments/{id}/join")
async def join_tournament(call: PageCall) -> Response[bytes]:
    body, tournaments = await call.body(Joining), call.host.tournaments
    with _by_link(call, body):
        token = None if body.take and body.holder else body.token
        hosted, viewer = await tournaments.attend(call.path("id"), token)
        holder, jar = viewer or body.holder or "", Jar.of_tournament(hosted.id)
        if not body.take:
            return answer({"holder": holder, "name": hosted.subject.name_of(holder)})
        entered = await tournaments.write(call.caller, hosted, lambda _: ReplaceToken(holder))
    held = [*call.valid(jar, hosted), Held(holder, entered.tokens[holder])]
    go = f"/tournaments/{hosted.id}?as={holder}"
    return answer({"go": go, "receipt": entered.receipt}, call.cookie(jar, held))
