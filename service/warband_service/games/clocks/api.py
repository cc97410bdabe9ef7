"""Routes that claim a win on time, and set a game's clocks."""

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from warband_core.game.actions import Claim, ClockChange, SetClock
from warband_core.game.clock.terms import Seconds
from warband_core.rules.interface.messages import Side
from warband_service.games.rulings.api import ReasonBody
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Receipted, receipted


class GameClockBody(ReasonBody, kw_only=True):
    do: ClockChange
    side: Side | None = None
    """Whose time to extend; by default, both sides'."""
    seconds: Seconds | None = None


class ClocksApi(Controller):
    @post("/claim")
    async def claim_win(
        self, data: JSONBody[ReasonBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Win on time, once the other side's is out and your own is not."""
        return receipted(await submit(Claim(), data.reason, data.after))

    @post("/clock", status_code=200)
    async def set_game_clock(
        self, data: JSONBody[GameClockBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """For a judge: pause the clocks, start them, or add time."""
        action = SetClock(data.do, data.side, data.seconds)
        return receipted(await submit(action, data.reason, data.after))
