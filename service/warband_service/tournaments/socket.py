"""A tournament's WebSocket, which is only for listening."""

from litestar import Controller, websocket

from warband_service.web.sockets import Socket, converse


class TournamentSocket(Controller):
    @websocket("/socket")
    async def tournament_socket(self, socket: Socket) -> None:
        await converse(socket)
