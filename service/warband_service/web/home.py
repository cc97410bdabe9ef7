"""The home page, and starting things from it."""

import asyncio

from litestar import Response

from warband_core.rules.loading import contributions
from warband_service.api import game_openings, tournament_setup
from warband_service.web.cookies import Held, Jar
from warband_service.web.page_call import PageCall, answer
from warband_service.web.rendering import page
from warband_service.web.routing import Pages
from warband_service.web.rules_form import ruleset_choices

pages = Pages()


@pages.add("GET", "/")
async def home(call: PageCall) -> Response[str]:
    settings = call.host.settings
    offered = [each.it for each in contributions.pairing_systems(settings.catalogue).values()]
    return await page(
        "home",
        choices=await asyncio.to_thread(ruleset_choices, settings),
        systems=[system for system in offered if not system.cut],
        tiebreaks=[each.it for each in contributions.tiebreaks(settings.catalogue).values()],
        bots=[each.it for each in contributions.bots(settings.catalogue).values()],
        needs_key=settings.host_key is not None,
    )


@pages.add("POST", "/games")
async def start_game(call: PageCall) -> Response[bytes]:
    """The creator plays every seat, or the first and invites the others."""
    created = await game_openings.create_game(call)
    here = call.query("seats") == "all"
    held = [Held(h, token, invited=not here and h != "a1") for h, token in created.tokens.items()]
    go = f"/games/{created.id}{'' if here else '/invite'}"
    cookie = call.cookie(Jar.of_game(created.id), held)
    return answer({"go": go, "receipt": created.receipt}, cookie)


@pages.add("POST", "/tournaments")
async def start_tournament(call: PageCall) -> Response[bytes]:
    created = await tournament_setup.create_tournament(call)
    held = [Held(holder, token) for holder, token in created.tokens.items()]
    cookie = call.cookie(Jar.of_tournament(created.id), held)
    return answer({"go": f"/tournaments/{created.id}", "receipt": created.receipt}, cookie)


@pages.add("POST", "/imports")
async def open_archive(call: PageCall) -> Response[bytes]:
    imported = await game_openings.import_game(call)
    return answer({"go": f"/games/{imported.id}"})
