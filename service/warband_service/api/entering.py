"""What every route that writes to a tournament does."""

from collections.abc import Sequence

from warband_core.game.state.game import Game
from warband_core.tournament import actions as a
from warband_service.api.call import Call
from warband_service.api.shapes import Body, Receipted, free_text
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.tournaments import Entered, Make


class Reasoned(Body, kw_only=True):
    reason: str | None = None


async def enter(
    call: Call,
    make: Make,
    reason: str | None = None,
    *,
    with_games: Sequence[Hosted[Game]] = (),
    slow: bool = False,
) -> Entered:
    tournaments = call.host.tournaments
    hosted = (await tournaments.attend(call.path("id"), call.token)).hosted
    return await tournaments.write(
        call.caller, hosted, make, free_text(reason, "reason"), with_games=with_games, slow=slow
    )


async def enter_plainly(call: Call, action: a.AnyAction, reason: str | None = None) -> Receipted:
    """For an action that the request holds whole."""
    entered = await enter(call, lambda _: action, reason)
    return Receipted(entered.seq, entered.receipt)


async def reason_in(call: Call) -> str | None:
    return (await call.body(Reasoned)).reason


def join_link(call: Call, token: str) -> str:
    # In the fragment, which a browser sends to nobody.
    return f"{call.origin}/tournaments/{call.path('id')}/join#{token}"
