"""The tokens that a browser holds, in HttpOnly cookies that no script can read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from litestar.datastructures import Cookie

_A_YEAR = 365 * 24 * 3600
_MOST_HELD = 90
"""As many as fit in a cookie."""
_HELD = re.compile(r"([a-z0-9]{1,12})\.([a-z2-7]{32})(\.invited)?")


class Held(NamedTuple):
    holder: str
    token: str
    invited: bool = False
    """It is kept only to show somebody else their link, and is not played with."""


class Jar(NamedTuple):
    """The cookie for one log."""

    name: str
    path: str

    @classmethod
    def of_game(cls, game_id: str) -> "Jar":
        # Under the game's own path, so that a season's games do not ride on every request.
        return cls("seats", f"/games/{game_id}")

    @classmethod
    def of_tournament(cls, tournament_id: str) -> "Jar":
        # Its games' pages need it too.
        return cls(f"t-{tournament_id}", "/")

    def read(self, cookies: dict[str, str]) -> list[Held]:
        found = map(_HELD.fullmatch, cookies.get(self.name, "").split("~"))
        return [Held(each[1], each[2], bool(each[3])) for each in found if each]

    def holding(self, held: Iterable[Held], secure: bool) -> Cookie:
        kept = list({each.holder: each for each in held}.values())[:_MOST_HELD]
        return Cookie(
            key=self.name,
            value="~".join(f"{h.holder}.{h.token}{'.invited' * h.invited}" for h in kept),
            path=self.path,
            max_age=_A_YEAR,
            httponly=True,
            samesite="lax",
            secure=secure,
        )
