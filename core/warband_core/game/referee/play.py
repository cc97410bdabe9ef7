"""Refereeing a seat's action: check on its own view, decide on everything, then react."""

from warband_core.errors import Illegal, Malformed, NotYours
from warband_core.game.actions import Request
from warband_core.game.referee.chance import Chance
from warband_core.game.referee.position import Position
from warband_core.game.referee.reactions import Transition
from warband_core.game.state.game import ALL_SEEING, Game
from warband_core.game.words import telling_of
from warband_core.log.entry import HOST


def acting_seat(game: Game, request: Request) -> str:
    setup, seat = game.setup, request.for_seat
    if seat is None:
        if request.by not in setup.seats:
            raise NotYours("not-a-seat", "A judge acts only `for` a seat, and with a `reason`.")
        return request.by
    # A tournament's host musters each player's list for them.
    hosted_muster = request.by == HOST and setup.table is not None
    if not (setup.is_judge(request.by) or hosted_muster):
        raise NotYours("not-a-judge", "Only a judge may act `for` a seat.")
    if seat not in setup.seats:
        raise Malformed("no-such-seat", f"`for` must be one of: {', '.join(setup.seats)}.")
    if request.reason is None and not hosted_muster:
        raise Malformed("reason-required", "A judge who acts for a seat must give a `reason`.")
    return seat


def check_play(position: Position, seat: str, request: Request) -> None:
    position.check(seat, request.action, request.narration is not None, request.reason is not None)


def referee_play(game: Game, request: Request, chance: Chance) -> Transition:
    seat, at = acting_seat(game, request), game.seq
    known = Position.of(game, ALL_SEEING, at)
    seen = Position.of(game, game.sight(seat), at) if game.secret_entries else known
    try:
        check_play(seen, seat, request)
    except Illegal:
        if request.by != seat and game.secret_entries:
            # The seat's own refusal could tell the judge a secret.
            check_only(game, request)
            detail = "That is against the rules, for a reason that only the seat may see (C4)."
            raise Illegal("C4", detail) from None
        raise
    return known.play(seat, request.action, chance)


def check_only(game: Game, request: Request) -> str:
    """Check and preview on the caller's own view, so that asking tells a judge no secret."""
    seat, at = acting_seat(game, request), game.seq
    if request.words:
        game.log.check_takes("entry.words")
    position = Position.of(game, game.sight(request.by), at)
    with telling_of(request.words):
        check_play(position, seat, request)
    return game.rules()[0].preview(position.view, seat, request.action)
