"""A request to a tournament, and who may make it."""

from typing import NamedTuple

from warband_core.errors import Malformed, NotYours
from warband_core.game.setup import is_staff
from warband_core.log.entry import HOST
from warband_core.tournament.setup import ORGANISER


class Requester(NamedTuple):
    """Who asks for an action, when, and whether they gave a reason."""

    by: str
    at: str = ""
    has_reason: bool = False

    @property
    def may_give_nonce(self) -> bool:
        return self.by != HOST and not is_staff(self.by)

    def need_organiser(self, to: str) -> None:
        if self.by != ORGANISER:
            raise NotYours("not-yours", f"Only the organiser may {to}.")

    def need_staff(self, to: str, or_player: str | None = None) -> None:
        if not is_staff(self.by) and self.by != or_player:
            who = "that player, the organiser" if or_player else "the organiser"
            raise NotYours("not-yours", f"Only {who} or a judge may {to}.")

    def need_reason(self, to: str) -> None:
        if not self.has_reason:
            raise Malformed("reason-required", f"Give a `reason` to {to}.")
