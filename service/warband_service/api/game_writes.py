"""Routes that add an entry to a game."""

import contextlib
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from warband_core.errors import PluginFailed, WarbandError
from warband_core.game import actions
from warband_core.game.actions import Request
from warband_core.game.referee.play import check_only
from warband_core.game.referee.undo import default_target
from warband_core.game.state.game import Game
from warband_core.rules.interface.events import Result
from warband_core.rules.interface.messages import SIDES, Side
from warband_service.api.call import Call
from warband_service.api.game_reads import visit_of
from warband_service.api.game_views import shown_events
from warband_service.api.routing import Routes
from warband_service.api.shapes import Body, NewToken, Receipted, free_text
from warband_service.hosting.games import Ask, Written, check_not_stale, with_names
from warband_service.hosting.workbench import off_the_loop

routes = Routes("/v1/games/{id}")

Score = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class ActionBody(Body):
    action: Raw
    after: int | None = None
    """The `seq` that the action is meant for; 409 if the log has moved on."""
    narration: str | None = None
    for_seat: str | None = field(default=None, name="for")
    """A judge may act for a seat, with a `reason`."""
    reason: str | None = None

    def request(self, game: Game, by: str) -> Request:
        game.refereeing_rules()
        reason, narration = free_text(self.reason, "reason"), free_text(self.narration, "narration")
        return Request(by, game.codec.action(self.action), self.for_seat, reason, narration)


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


class Acted(Receipted):
    events: list[Any]


class Checked(Struct):
    ok: bool
    seq: int


class Settled(Receipted):
    status: Literal["done", "requested", "declined"]


async def _write(call: Call, ask: Ask, after: int | None) -> Written:
    visit = await call.host.games.visit_to_write(call.path("id"), call.token)
    try:
        return await call.host.games.act(call.caller, visit, ask, after)
    except WarbandError as error:
        with_names(error, visit)
        raise


async def _settle(call: Call, body: ReasonBody, ask: Ask) -> Settled:
    reason = free_text(body.reason, "reason")

    def with_reason(game: Game, by: str) -> Request:
        return replace(ask(game, by), reason=reason)

    visit, seq, receipt, _ = await _write(call, with_reason, body.after)
    match visit.game.history.entries[seq].events[0]:
        case actions.UndoRequested() | actions.EndingProposed():
            return Settled(seq, receipt, "requested")
        case actions.Declined():
            return Settled(seq, receipt, "declined")
    return Settled(seq, receipt, "done")


@routes.add("POST", "/actions", status=201, body=ActionBody)
async def take_action(call: Call) -> Acted:
    """Take an action. /v1/rules has each action's schema."""
    body = await call.body(ActionBody)
    visit, seq, receipt, _ = await _write(call, body.request, body.after)
    return Acted(seq, receipt, shown_events(visit.game, visit.sight, seq))


@routes.add("POST", "/checks", body=ActionBody)
async def check_action(call: Call) -> Checked:
    """Whether an action would be accepted. It appends nothing and shows no events."""
    body, visit = await call.body(ActionBody), await visit_of(call)
    game, actor, seq = visit.game, visit.actor(), visit.game.seq
    check_not_stale(game, body.after)
    try:
        await off_the_loop(game, check_only, game, body.request(game, actor))
    except WarbandError as error:
        with_names(error, visit)
        raise
    return Checked(True, seq)


@routes.add("POST", "/undo", body=UndoBody)
async def undo(call: Call) -> Settled:
    """Go back, or ask the other side to. A request is known by its `seq`."""
    body = await call.body(UndoBody)

    def ask(game: Game, by: str) -> Request:
        return Request(by, actions.Undo(default_target(game, by) if body.to is None else body.to))

    return await _settle(call, body, ask)


@routes.add("POST", "/redo", body=ReasonBody)
async def redo(call: Call) -> Settled:
    """Reverse the last undo, until the next action. It needs the authority that the undo did."""
    body = await call.body(ReasonBody)
    return await _settle(call, body, lambda _, by: Request(by, actions.Redo()))


@routes.add("POST", "/rulings", status=201, body=RulingBody)
async def make_ruling(call: Call) -> Settled:
    """A judge's ruling, which may end the game. From a seat it proposes that ending."""
    body = await call.body(RulingBody)

    def ask(game: Game, by: str) -> Request:
        judge = game.setup.is_judge(by)
        if judge and body.result is None:
            return Request(by, actions.Ruling())
        ending = body.result or Ending()
        given = _score_so_far(game) if ending.score is None else ending.score
        score = {side: given.get(side, 0) for side in SIDES}
        result = Result(ending.winner, "ruling" if judge else "agreement", score)
        words = free_text(ending.reason, "result.reason")
        return Request(by, actions.Ruling(result), narration=words)

    return await _settle(call, body, ask)


def _score_so_far(game: Game) -> dict[Side, int]:
    with contextlib.suppress(PluginFailed):
        return game.rules()[0].score(game.view())
    return {}


def _add_answer(
    path: str, kind: actions.RequestKind, answer: type[actions.Accept | actions.Decline]
) -> None:
    verb = answer.__name__.lower()

    async def answer_request(call: Call) -> Settled:
        action = answer(kind, call.path_number("seq"))
        return await _settle(call, await call.body(ReasonBody), lambda _, by: Request(by, action))

    answer_request.__name__ = f"{verb}_{kind}"
    answer_request.__doc__ = f"{answer.__name__} the {kind} that the other side asked for."
    routes.add("POST", f"{path}/{{seq}}/{verb}", body=ReasonBody)(answer_request)


for _answer in (actions.Accept, actions.Decline):
    _add_answer("/undo", "undo", _answer)
    _add_answer("/rulings", "ending", _answer)


@routes.add("POST", "/seats/{seat}/token")
async def replace_seat_token(call: Call) -> NewToken:
    """Replace a seat's token, or with `judge` the judge's. The old one ends at once."""
    seat = call.path("seat")
    written = await call.host.games.replace_token(call.caller, call.path("id"), seat)
    return NewToken(written.seq, written.receipt, written.tokens[seat])
