"""A game's WebSocket, which takes what `POST /actions` does."""

from typing import Any

from litestar import Controller, websocket
from msgspec import Raw

from warband_core.decoding import decode
from warband_service.games.play.api import Acted, ActionBody, act
from warband_service.hosting.tokens import Caller
from warband_service.web.dependencies import Submit
from warband_service.web.request import keyed_caller
from warband_service.web.sockets import MESSAGE, Socket, converse


class ActionMessage(ActionBody, kw_only=True):
    id: Raw
    key: str | None = None


class ActedMessage(Acted):
    id: Raw


class GameSocket(Controller):
    @websocket("/socket")
    async def game_socket(self, socket: Socket) -> None:
        await converse(socket, _take_action)


async def _take_action(socket: Socket, sent: bytes) -> ActedMessage:
    message = decode(sent, ActionMessage, MESSAGE)

    def caller(token: str | None) -> Caller:
        if message.key is None:
            return Caller(token)
        # The same request as over HTTP, so that a retry may come either way.
        body = decode(sent, dict[str, Any], MESSAGE)
        del body["id"], body["key"]
        path = socket.scope["path"].removesuffix("socket") + "actions"
        return keyed_caller(token, message.key, path, socket.scope["query_string"], body)

    acted = await act(message, Submit(socket, caller))
    return ActedMessage(acted.seq, acted.receipt, acted.events, message.id)
