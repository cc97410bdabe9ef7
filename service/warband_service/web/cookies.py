"""The tokens that a browser holds, in HttpOnly cookies that no script can read.

A game's are in `seats`, under its own path, so that a season's games do not ride on every request.
A tournament's serve its games too, so they are in `t-ID`, at `/`. When those pile up, the oldest
are put away in `seats` under their own paths, and each comes back when its tournament is opened.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from litestar.datastructures import Cookie

from warband_core.game.setup import is_staff
from warband_core.log.log import LOG_ID
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.kinds.game import HostedGame

_A_YEAR = 365 * 24 * 3600
_MOST_IN_A_COOKIE = 90
_SEATS, _MORE_SEATS = "seats", "more-seats"
"""Two cookies hold the largest game's tokens."""
_MOST_BYTES_AT_ROOT = 4096
"""Half of what a proxy usually allows a request's header."""
_MOST_PUT_AWAY_AT_ONCE = 2
"""A proxy limits an answer's headers too."""
_HELD = re.compile(r"([a-z0-9]{1,12})\.([a-z2-7]{32})(\.invited)?")
_AT_ROOT = re.compile(rf"t-({LOG_ID.pattern})")


class Held(NamedTuple):
    holder: str
    token: str
    invited: bool = False
    """It is kept only to show somebody else their link, and is not played with."""


class Wallet:
    """One browser's tokens, as far as it sent them with a request."""

    def __init__(self, cookies: Mapping[str, str], secure: bool = False) -> None:
        self._cookies = cookies
        self._secure = secure

    def held(self, hosted: Hosted[Any]) -> list[Held]:
        if isinstance(hosted.issuer, HostedGame):
            return self._read(_SEATS) + self._read(_MORE_SEATS)
        return self._read(f"t-{hosted.issuer.id}") or self._read(_SEATS)

    def valid(self, hosted: Hosted[Any]) -> list[Held]:
        """Those that have not been replaced."""
        return [
            held._replace(holder=holder)
            for held in self.held(hosted)
            if (holder := hosted.issuer.holder(held.token))
        ]

    def adding(self, hosted: Hosted[Any], new: Iterable[Held]) -> list[Cookie]:
        """The cookies that hold these too."""
        kept = list({each.holder: each for each in (*self.valid(hosted), *new)}.values())
        issuer = hosted.issuer
        if not isinstance(issuer, HostedGame):
            # A desk's laptop on which a whole hall signs up forgets the earliest players.
            kept.sort(key=lambda held: is_staff(held.holder))
            return [self._cookie(f"t-{issuer.id}", "/", kept[-_MOST_IN_A_COOKIE:])]
        path, more = f"/games/{issuer.id}", kept[_MOST_IN_A_COOKIE:]
        cookies = [self._cookie(_SEATS, path, kept[:_MOST_IN_A_COOKIE])]
        if more or _MORE_SEATS in self._cookies:
            cookies.append(self._cookie(_MORE_SEATS, path, more))
        return cookies

    def tidying(self, opened: Hosted[Any] | None) -> list[Cookie]:
        """The cookies that bring back this log's tournament, and put old ones away. Mostly none."""
        cookies, own = [], None
        if opened and not isinstance(issuer := opened.issuer, HostedGame):
            own = f"t-{issuer.id}"
            if own not in self._cookies and (held := self._read(_SEATS)):
                path = f"/tournaments/{issuer.id}"
                cookies += [self._cookie(own, "/", held), self._cookie(_SEATS, path, [])]
        # A browser sends the oldest first.
        others = [name for name in self._cookies if name != own and _AT_ROOT.fullmatch(name)]
        size = sum(len(f"{name}={self._cookies[name]}; ") for name in others)
        for name in others[:_MOST_PUT_AWAY_AT_ONCE] if size > _MOST_BYTES_AT_ROOT else ():
            path = f"/tournaments/{name.removeprefix('t-')}"
            cookies += [self._cookie(_SEATS, path, self._read(name)), self._cookie(name, "/", [])]
        return cookies

    def _read(self, name: str) -> list[Held]:
        found = map(_HELD.fullmatch, self._cookies.get(name, "").split("~"))
        return [Held(each[1], each[2], bool(each[3])) for each in found if each]

    def _cookie(self, name: str, path: str, held: Sequence[Held]) -> Cookie:
        """One that holds nothing is deleted."""
        return Cookie(
            key=name,
            value="~".join(f"{h.holder}.{h.token}{'.invited' * h.invited}" for h in held),
            path=path,
            max_age=_A_YEAR if held else 0,
            httponly=True,
            samesite="lax",
            secure=self._secure,
        )
