"""What the routes of several features take and give."""

from msgspec import Struct

from warband_service.hosting.writer import Appended


class Body(Struct, forbid_unknown_fields=True):
    """A request's body. A misspelt field is an error, never ignored."""


class Reasoned(Body, kw_only=True):
    reason: str | None = None


class Receipted(Struct):
    seq: int
    receipt: str


class Created(Struct):
    id: str
    seq: int
    receipt: str
    tokens: dict[str, str]


class NewToken(Receipted):
    token: str


def receipted(appended: Appended) -> Receipted:
    return Receipted(appended.seq, appended.receipt)
