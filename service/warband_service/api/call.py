"""One HTTP request, read strictly. Litestar's own decoding would turn "5" into 5."""

import hmac
import re
from hashlib import sha256
from itertools import accumulate
from typing import Any, TypeVar

from litestar import Request

from warband_core.decoding import decode, encode
from warband_core.errors import Malformed, NotFound, TooLarge
from warband_service.hosting.addresses import is_own
from warband_service.hosting.host import Host
from warband_service.hosting.tokens import BadToken, Caller

T = TypeVar("T")

MOST_JSON_BYTES = 2**20
MOST_FILE_BYTES = 32 * 2**20
MOST_NESTING = 32
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')
_NUMBER = re.compile(r"-?[0-9]{1,15}")


class Call:
    def __init__(self, request: Request[Any, Any, Any], host: Host) -> None:
        self.host = host
        self._request = request
        self._headers = dict(request.scope["headers"])
        self._asked = b""

    def header(self, name: str) -> str | None:
        value = self._headers.get(name.encode())
        return None if value is None else value.decode("latin-1").strip()

    @property
    def token(self) -> str | None:
        if (authorization := self.header("authorization")) is None:
            return None
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise BadToken("Send the token as `Authorization: Bearer TOKEN`.")
        return token.strip()

    @property
    def has_host_key(self) -> bool:
        host_key, token = self.host.settings.host_key, self.token
        sent = (token or "").encode("latin-1")
        return host_key is not None and hmac.compare_digest(host_key.encode(), sent)

    def require_host_key(self) -> None:
        if self.host.settings.host_key is not None and not self.has_host_key:
            raise BadToken("This host asks for its host key as the bearer token.")

    @property
    def caller(self) -> Caller:
        """Read the body first: it is part of what a retry must repeat."""
        if (key := self.header("idempotency-key")) is None:
            return Caller(self.token)
        if not 0 < len(key) <= 255:
            raise Malformed("malformed", "An Idempotency-Key has 1 to 255 characters.")
        scope = self._request.scope
        asked = encode([scope["path"], scope["query_string"]]) + self._asked
        return Caller(self.token, key, sha256(asked).hexdigest())

    @property
    def origin(self) -> str:
        """Where links should lead: to where the caller came, unless only they can reach that."""
        url, others = self._request.url, self.host.settings.addresses
        if others and is_own(url.hostname or ""):
            return f"{url.scheme}://{others[0]}{f':{url.port}' if url.port else ''}"
        return f"{url.scheme}://{url.netloc}"

    def path(self, name: str) -> str:
        return str(self._request.path_params[name])

    def path_number(self, name: str) -> int:
        if not _NUMBER.fullmatch(self.path(name)):
            raise NotFound("not-found", f"`{name}` in the path must be a whole number.")
        return int(self.path(name))

    def query(self, name: str) -> str | None:
        return self._request.query_params.get(name) if self._request.scope["query_string"] else None

    def number(self, name: str, least: int = 0) -> int | None:
        return number_in(self.query(name), f"`{name}`", least)

    async def body(self, kind: type[T]) -> T:
        data = (await self._read(MOST_JSON_BYTES)).removeprefix(b"\xef\xbb\xbf").strip() or b"{}"
        _check_nesting(data)
        value = decode(data, kind, "The request's body")
        if self.header("idempotency-key") is not None:
            # Spacing and the order of keys make no other request.
            self._asked = encode(decode(data, object, "The request's body"))
        return value

    async def file(self) -> bytes:
        self._asked = await self._read(MOST_FILE_BYTES)
        return self._asked

    async def _read(self, most: int) -> bytes:
        declared = self.header("content-length") or ""
        data, too_large = bytearray(), declared.isdigit() and int(declared) > most
        while not too_large:
            # Litestar's own reader takes a phone that loses its signal for a fault of ours.
            message = await self._request.receive()
            if message["type"] != "http.request":
                raise Malformed("malformed", "The request's body was cut short. Send it again.")
            data += message["body"]
            too_large = len(data) > most
            if not too_large and not message.get("more_body"):
                return bytes(data)
        raise TooLarge("too-large", f"The request's body is over the limit of {most // 2**20} MiB.")


def number_in(text: str | None, what: str, least: int) -> int | None:
    if text is None:
        return None
    if not _NUMBER.fullmatch(text) or int(text) < least:
        raise Malformed("malformed", f"{what} must be a whole number, {least} or more.")
    return int(text)


def _check_nesting(data: bytes) -> None:
    if data.count(b"[") + data.count(b"{") > MOST_NESTING:
        brackets = re.findall(rb"[\[\]{}]", _STRING.sub(b"", data))
        if (
            max(accumulate(1 if each in b"[{" else -1 for each in brackets), default=0)
            > MOST_NESTING
        ):
            detail = f"The request's body is nested too deeply: the limit is {MOST_NESTING} levels."
            raise Malformed("malformed", detail)
