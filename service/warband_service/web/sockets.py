"""A log's WebSocket: its entries go out, and each message that comes in gets one answer."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Annotated, Any

from litestar import WebSocket
from litestar.enums import ScopeType
from litestar.exceptions import WebSocketDisconnect
from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec import Meta, Raw, Struct, json

from warband_core.decoding import decode
from warband_core.errors import Malformed, TooLarge
from warband_service.hosting.hosted import Access
from warband_service.web.authentication import holder_of
from warband_service.web.dependencies import host_of, log_of
from warband_service.web.following import resume_after, told_entries
from warband_service.web.guards import check_chosen_role
from warband_service.web.middleware import Middleware
from warband_service.web.problems import FAILURE, Problem, problem_of
from warband_service.web.request import MOST_JSON_BYTES, check_nesting
from warband_service.web.request_log import log_message
from warband_service.web.schemas import Body

Socket = WebSocket[Any, str | None, Any]
Answerer = Callable[[Socket, bytes], Awaitable[Struct]]

GREETING_SECONDS = 30.0
MESSAGE = "The message"
_NO_ID = Raw(b"null")
_RESTARTING = 1012


class Greeting(Body):
    token: str | None = None
    after: Annotated[int, Meta(ge=-1, lt=10**15)] | None = None
    restores: Annotated[int, Meta(ge=0, lt=10**15)] | None = None
    """How many `restore` entries the client has had, up to `after`."""


class _Identified(Struct):
    id: Raw = _NO_ID


class _Refusal(Struct):
    id: Raw
    problem: Problem


class SocketProblems(Middleware):
    """Ends a socket with the problem that other middleware found, since a browser is never told
    why a handshake failed. A guard's refusal, as of another site, does fail the handshake.
    """

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        try:
            await next_app(scope, receive, send)
        except Exception as error:
            if scope["type"] != ScopeType.WEBSOCKET:
                raise
            socket: Socket = WebSocket(scope, receive, send)
            with suppress(WebSocketDisconnect, Malformed):
                await _greeting(socket)
            await _end(socket, error)


async def converse(socket: Socket, answerer: Answerer | None = None) -> None:
    """Serve a socket to its end. Without an `answerer` it is only for listening."""
    try:
        greeting = decode(_checked(await _greeting(socket)), Greeting, "The first message")
        if "user" in socket.scope:
            check_chosen_role(socket)
        if greeting.token is not None:
            socket.scope["auth"] = greeting.token
        access = Access(await log_of(socket), socket.auth)
        host_of(socket).streams.check_room(access.hosted)
        after = -1 if greeting.after is None else greeting.after
        after = resume_after(access.hosted, after, greeting.restores)
        telling = asyncio.create_task(_tell(socket, access, after))
        try:
            # A task of its own is resumed without passing through every middleware. The end of
            # `telling` never cancels it: a write that has begun must be published.
            await asyncio.create_task(_answer(socket, access, answerer))
        finally:
            telling.cancel()
    except WebSocketDisconnect:
        pass
    except Exception as error:
        await _end(socket, error)


async def _greeting(socket: Socket) -> bytes:
    try:
        await socket.accept()
        async with asyncio.timeout(GREETING_SECONDS):
            return (await socket.receive_text()).encode()
    except TimeoutError:
        detail = 'No first message came. Begin with {"token": …, "after": …}, or just {}.'
        raise Malformed("malformed", detail) from None
    except OSError:
        raise WebSocketDisconnect(detail="gone") from None


async def _tell(socket: Socket, access: Access[Any], after: int) -> None:
    try:
        async with aclosing(told_entries(socket, access, after)) as runs:
            async for run in runs:
                for entry in run.values():
                    await _send(socket, f'{{"entry":{entry}}}')
        await _close(socket, _RESTARTING, "connect again")
    except WebSocketDisconnect:
        pass
    except Exception as error:
        await _end(socket, error)


async def _answer(socket: Socket, access: Access[Any], answerer: Answerer | None) -> None:
    limit, client = socket.app.state.rate_limit, socket.scope.get("client") or ("", 0)
    caller = holder_of(access.hosted, [access.token]) or (client[0], "writes")
    while True:
        sent = (await socket.receive_text()).encode()
        began = time.perf_counter()
        try:
            if limit:
                limit.admit(caller, client[0])
            if answerer is None:
                raise Malformed("malformed", "This socket only tells of entries. Write over HTTP.")
            answer = await answerer(socket, _checked(sent))
            log_message(socket.scope, began)
        except Exception as error:
            answer = _Refusal(_id_in(sent), problem := problem_of(error))
            log_message(socket.scope, began, (problem, error))
            await asyncio.sleep(0)  # A flood of refusals would otherwise never let others in.
        await _send(socket, json.encode(answer).decode())


def _checked(sent: bytes) -> bytes:
    if not sent:
        raise Malformed("malformed", "A message is one JSON object, sent as text.")
    if len(sent) > MOST_JSON_BYTES:
        detail = f"{MESSAGE} is over the limit of {MOST_JSON_BYTES // 2**20} MiB."
        raise TooLarge("too-large", detail)
    check_nesting(sent, MESSAGE)
    return sent


def _id_in(sent: bytes) -> Raw:
    try:
        return decode(sent, _Identified, MESSAGE).id
    except Malformed:
        return _NO_ID


async def _end(socket: Socket, error: Exception) -> None:
    scope: Any = socket.scope
    problem = problem_of(error)
    scope[FAILURE] = (problem, error)
    with suppress(WebSocketDisconnect):
        await _send(socket, json.encode(_Refusal(_NO_ID, problem)).decode())
        await _close(socket, 4000 + problem.status, problem.code)


async def _send(socket: Socket, text: str) -> None:
    """It waits while the reader is behind, so a slow one costs no memory until it is cut off."""
    try:
        await socket.send({"type": "websocket.send", "text": text, "bytes": None})
    except (OSError, RuntimeError):  # How the server says that either end has closed it.
        raise WebSocketDisconnect(detail="gone") from None


async def _close(socket: Socket, code: int, reason: str) -> None:
    with suppress(OSError, RuntimeError):
        await socket.close(code, reason)
