"""Routes that go back in a game, rule on it, or answer the other side's request."""

from typing import Annotated, Literal

from litestar import Controller, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from warband_core.game import actions
from warband_core.game.commands import Command, End, TakeBack
from warband_core.rules.interface.messages import Side
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Body, Receipted

Score = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class ReasonBody(Body):
    reason: str | None = None
    after: int | None = None


class UndoBody(ReasonBody):
    to: int | None = None
    """The entry to go back to; by default, the one just before the caller's last action."""


class Ending(Body):
    winner: Side | None = None
    reason: str | None = None
    score: dict[Side, Score] | None = None
    """By default, the score so far."""


class RulingBody(ReasonBody):
    result: Ending | None = None


class Settled(Receipted):
    status: Literal["done", "requested", "declined"]


class RulingsApi(Controller):
    @post("/undo", status_code=200)
    async def undo(self, data: JSONBody[UndoBody], submit: NamedDependency[Submit]) -> Settled:
        """Go back, or ask the other side to. A request is known by its `seq`."""
        return await _settle(submit, TakeBack() if data.to is None else actions.Undo(data.to), data)

    @post("/redo", status_code=200)
    async def redo(self, data: JSONBody[ReasonBody], submit: NamedDependency[Submit]) -> Settled:
        """Reverse the last undo, until the next action. It needs the undo's own authority."""
        return await _settle(submit, actions.Redo(), data)

    @post("/rulings")
    async def make_ruling(
        self, data: JSONBody[RulingBody], submit: NamedDependency[Submit]
    ) -> Settled:
        """A judge's ruling, which may end the game. From a seat it proposes that ending."""
        if ending := data.result:
            return await _settle(submit, End(ending.winner, ending.score, ending.reason), data)
        return await _settle(submit, actions.Ruling(), data)

    @post("/undo/{seq:int}/accept", status_code=200)
    async def accept_undo(
        self, seq: FromPath[int], data: JSONBody[ReasonBody], submit: NamedDependency[Submit]
    ) -> Settled:
        """Accept the undo that the other side asked for."""
        return await _settle(submit, actions.Accept("undo", seq), data)

    @post("/undo/{seq:int}/decline", status_code=200)
    async def decline_undo(
        self, seq: FromPath[int], data: JSONBody[ReasonBody], submit: NamedDependency[Submit]
    ) -> Settled:
        """Decline the undo that the other side asked for."""
        return await _settle(submit, actions.Decline("undo", seq), data)

    @post("/rulings/{seq:int}/accept", status_code=200)
    async def accept_ending(
        self, seq: FromPath[int], data: JSONBody[ReasonBody], submit: NamedDependency[Submit]
    ) -> Settled:
        """Accept the ending that the other side asked for."""
        return await _settle(submit, actions.Accept("ending", seq), data)

    @post("/rulings/{seq:int}/decline", status_code=200)
    async def decline_ending(
        self, seq: FromPath[int], data: JSONBody[ReasonBody], submit: NamedDependency[Submit]
    ) -> Settled:
        """Decline the ending that the other side asked for."""
        return await _settle(submit, actions.Decline("ending", seq), data)


async def _settle(submit: Submit, command: Command, data: ReasonBody) -> Settled:
    appended = await submit(command, data.reason, data.after)
    match appended.events[0]:
        case actions.UndoRequested() | actions.EndingProposed():
            return Settled(appended.seq, appended.receipt, "requested")
        case actions.Declined():
            return Settled(appended.seq, appended.receipt, "declined")
    return Settled(appended.seq, appended.receipt, "done")
