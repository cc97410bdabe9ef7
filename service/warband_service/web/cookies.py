"""The tokens that a browser holds, in HttpOnly cookies that no script can read."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from litestar.datastructures import Cookie

from warband_service.hosting.hosted import Hosted
from warband_service.hosting.kinds.game import HostedGame

_A_YEAR = 365 * 24 * 3600
_MOST_HELD = 90
"""As many as fit in a cookie."""
_HELD = re.compile(r"([a-z0-9]{1,12})\.([a-z2-7]{32})(\.invited)?")


class Held(NamedTuple):
    holder: str
    token: str
    invited: bool = False
    """It is kept only to show somebody else their link, and is not played with."""


class Wallet:
    """One browser's tokens: a cookie for each log. A tournament's serves its games too."""

    def __init__(self, cookies: Mapping[str, str], secure: bool = False) -> None:
        self._cookies = cookies
        self._secure = secure

    def held(self, hosted: Hosted[Any]) -> list[Held]:
        name, _ = _name_and_path(hosted)
        found = map(_HELD.fullmatch, self._cookies.get(name, "").split("~"))
        return [Held(each[1], each[2], bool(each[3])) for each in found if each]

    def valid(self, hosted: Hosted[Any]) -> list[Held]:
        """Those that have not been replaced."""
        issuer = hosted.parent or hosted
        return [
            held._replace(holder=holder)
            for held in self.held(hosted)
            if (holder := issuer.holder(held.token))
        ]

    def adding(self, hosted: Hosted[Any], new: Iterable[Held]) -> Cookie:
        """The cookie that holds these too."""
        kept = list({each.holder: each for each in (*self.valid(hosted), *new)}.values())
        name, path = _name_and_path(hosted)
        return Cookie(
            key=name,
            value="~".join(
                f"{held.holder}.{held.token}{'.invited' * held.invited}"
                for held in kept[:_MOST_HELD]
            ),
            path=path,
            max_age=_A_YEAR,
            httponly=True,
            samesite="lax",
            secure=self._secure,
        )


def _name_and_path(hosted: Hosted[Any]) -> tuple[str, str]:
    issuer = hosted.parent or hosted
    if isinstance(issuer, HostedGame):
        # Under the game's own path, so that a season's games do not ride on every request.
        return "seats", f"/games/{issuer.id}"
    return f"t-{issuer.id}", "/"
