"""Starting, forking and importing a game from a page, whose browser then holds its tokens."""

from dataclasses import replace
from typing import Any

from litestar import Controller, Response, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody, RawBody

from warband_core.game.start import seat_names
from warband_service.games.creation.api import ForkBody, NewGameBody
from warband_service.hosting.host import Host
from warband_service.hosting.imports import import_archive
from warband_service.web.cookies import Held, Wallet
from warband_service.web.dependencies import Submit
from warband_service.web.guards import chosen_role_only, host_key_only, host_key_or_token
from warband_service.web.pages import go_to, path_of
from warband_service.web.request import MOST_FILE_BYTES, StrictRequest


class NewGamePages(Controller):
    guards = [host_key_only]

    @post("/games", status_code=200)
    async def start_game(
        self,
        data: JSONBody[NewGameBody],
        host: NamedDependency[Host],
        submit: NamedDependency[Submit],
        wallet: NamedDependency[Wallet],
        seats: FromQuery[str] = "",
    ) -> Response[Any]:
        """The creator plays every seat, or the first and invites the others."""
        new, inviting = await data.command(host.config), seats != "all"
        if inviting:
            new = replace(new, clock_awaits=[*seat_names(new.sides)][1:])
        game, _, receipt, tokens, _ = await submit.new_log(new)
        held = [Held(h, token, invited=inviting and h != "a1") for h, token in tokens.items()]
        return go_to(path_of(game) + "/invite" * inviting, receipt, wallet.adding(game, held))

    @post("/imports", status_code=200, request_max_body_size=MOST_FILE_BYTES)
    async def open_archive(
        self, body: RawBody, host: NamedDependency[Host], request: StrictRequest
    ) -> dict[str, str]:
        imported = await import_archive(host, body, request.caller(request.auth))
        # No receipt: anybody can import a forgery, so the browser must keep none of it.
        return {"go": path_of(imported.hosted)}


class ForkPages(Controller):
    @post("/fork", status_code=200, guards=[chosen_role_only, host_key_or_token])
    async def fork(
        self,
        data: JSONBody[ForkBody],
        request: StrictRequest,
        submit: NamedDependency[Submit],
        wallet: NamedDependency[Wallet],
    ) -> Response[Any]:
        """Whoever forks a game holds every seat but a bot's, and can pass any on."""
        fork, _, receipt, tokens, _ = await submit.new_log(await data.command(request))
        held = [Held(holder, token) for holder, token in tokens.items()]
        return go_to(path_of(fork), receipt, wallet.adding(fork, held))
