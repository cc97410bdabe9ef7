"""Reading a request strictly. Litestar's own decoding would take "5" for 5, and 1e3 for 1000."""

import asyncio
import re
from collections.abc import Coroutine
from hashlib import sha256
from itertools import accumulate
from typing import Any, TypeVar

from litestar import Request
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.params import QueryParameter

from warband_core.decoding import decode, encode
from warband_core.errors import Malformed, TooLarge
from warband_service.hosting.tokens import Caller

T = TypeVar("T")

MOST_JSON_BYTES = 2**20
MOST_FILE_BYTES = 32 * 2**20
MOST_NESTING = 32
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')
_DIGITS = re.compile(r"-?[0-9]{1,15}")
_BODY = "The request's body"


class StrictRequest(Request[Any, str | None, Any]):
    """Its `auth` is the caller's token, if they sent one."""

    _sent = b""

    async def body(self) -> bytes:
        try:
            self._sent = await super().body()
        except RequestEntityTooLarge:
            most = self.route_handler.resolve_request_max_body_size() or 0
            detail = f"{_BODY} is over the limit of {most // 2**20} MiB."
            raise TooLarge("too-large", detail) from None
        except InternalServerException:  # A phone that loses its signal is no fault of ours.
            raise Malformed("malformed", f"{_BODY} was cut short. Send it again.") from None
        if self.route_handler.parsed_data_field:
            self._sent = self._sent.removeprefix(b"\xef\xbb\xbf").strip() or b"{}"
        return self._sent

    async def json(self) -> Any:
        """The body as the type of the handler's `data`."""
        data, field = await self.body(), self.route_handler.parsed_data_field
        assert field, "only a handler that takes `data` reads JSON"
        check_nesting(data, _BODY)
        return decode(data, field.annotation, _BODY)

    async def unless_abandoned(self, work: Coroutine[Any, Any, T]) -> T:
        """Do long work that changes nothing, for only as long as the caller waits for it."""
        working, leaving = asyncio.create_task(work), asyncio.create_task(self._disconnection())
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            abandoned = working.cancel()
        if abandoned:
            raise Malformed("abandoned", "The connection was closed before the answer was ready.")
        return working.result()

    async def _disconnection(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass

    def caller(self, token: str | None) -> Caller:
        if (key := self.headers.get("idempotency-key")) is None:
            return Caller(token)
        body: object = self._sent
        if self.route_handler.parsed_data_field:
            body = decode(self._sent, object, _BODY)
        return keyed_caller(token, key, self.scope["path"], self.scope["query_string"], body)


def keyed_caller(token: str | None, key: str, path: str, query: bytes, body: object) -> Caller:
    """`body` is a file's bytes, or read JSON, whose spacing and order make no other request."""
    if not 0 < len(key := key.strip()) <= 255:
        raise Malformed("malformed", "An Idempotency-Key has 1 to 255 characters.")
    sent = body if isinstance(body, bytes) else encode(body)
    return Caller(token, key, sha256(encode([path, query]) + sent).hexdigest())


def whole_number(
    least: int, description: str | None = None, name: str | None = None
) -> QueryParameter:
    """Declares a query parameter that `check_whole_numbers` holds to plain digits."""
    return QueryParameter(ge=least, description=description, name=name)


async def check_whole_numbers(request: Request[Any, Any, Any]) -> None:
    if not request.scope["query_string"]:
        return
    for name, field in request.route_handler.parsed_fn_signature.parameters.items():
        least, texts = (
            getattr(field.kwarg_definition, "ge", None),
            request.query_params.getall(name, []),
        )
        if least is not None and not all(_DIGITS.fullmatch(x) and int(x) >= least for x in texts):
            raise Malformed("malformed", f"`{name}` must be a whole number, {least} or more.")


def check_nesting(data: bytes, what: str) -> None:
    if data.count(b"[") + data.count(b"{") > MOST_NESTING:
        brackets = re.findall(rb"[\[\]{}]", _STRING.sub(b"", data))
        depths = accumulate(1 if each in b"[{" else -1 for each in brackets)
        if max(depths, default=0) > MOST_NESTING:
            detail = f"{what} is nested too deeply: the limit is {MOST_NESTING} levels."
            raise Malformed("malformed", detail)
