"""A game's one rematch, and the seats in it.

No log mentions a rematch. It is made under an idempotency key that only the host can work out from
the game, so the store keeps it to one, finds it again, and gives the same tokens each time.
"""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from warband_core.errors import DamagedLog, WrongMoment
from warband_core.game.actions import ReplaceToken
from warband_core.game.rematch import rematch_of, swapped
from warband_core.game.setup import JUDGE
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Hosted, Submission
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.tokens import BadToken, Caller
from warband_service.hosting.writer import Appended


class Rematch(NamedTuple):
    hosted: Hosted[Any]
    invitations: dict[str, str]
    """Its first tokens, by their holders in the game before. They never leave the host."""

    def yet_to_join(self) -> list[str]:
        return [holder for holder, token in self.invitations.items() if self.hosted.holder(token)]


async def find_rematch(host: Host, game: HostedGame) -> Rematch | None:
    if not game.subject.progress.result or game.subject.setup.table or game.label.imported:
        return None
    with contextlib.suppress(DamagedLog, WrongMoment):  # A fault of the rematch's, not this game's.
        if made := await host.writer.made_by(_maker(host, game)):
            return _rematch(made)
    return None


async def start_rematch(host: Host, game: HostedGame) -> Rematch:
    submission = Submission(_maker(host, game), rematch_of(game.subject))
    return _rematch(await host.writer.write(None, submission))


async def take_seats(host: Host, rematch: Rematch, held: Mapping[str, str]) -> dict[str, str]:
    """Tokens of the rematch, for those `held` in the game before.

    Each seat is taken once, as by a link. Only the token that took it gets it again.
    """
    tokens: dict[str, str] = {}
    for holder, old_token in held.items():
        caller, heir = Caller(rematch.invitations[holder], old_token), _heir(holder)
        with contextlib.suppress(BadToken):
            taken = await host.writer.write(rematch.hosted, Submission(caller, ReplaceToken(heir)))
            tokens |= taken.tokens
    return {holder: token for holder, token in tokens.items() if rematch.hosted.holder(token)}


def _maker(host: Host, game: HostedGame) -> Caller:
    return Caller(idempotency_key=host.keyring.oldest.derive("rematch", game.id).hex())


def _rematch(made: Appended) -> Rematch:
    return Rematch(made.hosted, {_heir(holder): token for holder, token in made.tokens.items()})


def _heir(holder: str) -> str:
    return holder if holder == JUDGE else swapped(holder)
