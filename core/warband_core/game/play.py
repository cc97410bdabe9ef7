"""Refereeing a seat's action: check on its own view, decide on everything, then react."""

from warband_core.errors import Illegal, Malformed, NotYours
from warband_core.game.actions import Concede, Request, Roll
from warband_core.game.dice import Roller, decide_roll, part_in_roll
from warband_core.game.game import ALL_SEEING, Game, Sight
from warband_core.game.reactions import with_reactions
from warband_core.log.entry import HOST
from warband_core.rules.events import Conceded
from warband_core.rules.messages import Event, Secret, side_of, tag_of
from warband_core.rules.view import View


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


def check_play(game: Game, at: int, view: View, seat: str, request: Request) -> None:
    """Raise why `seat` may not do this just after entry `at`, knowing only `view`."""
    ruleset = game.refereeing_rules()[0]
    progress, action = game.history.progresses[at], request.action
    if progress.result:
        raise Illegal("C1", "The game is over (C1).", "game-over")
    if seat in progress.conceded:
        raise Illegal("C2", "You have conceded, and take no further part (C2).")
    if isinstance(action, Roll):
        part_in_roll(progress, side_of(seat), action)
    elif not isinstance(action, Concede):
        if progress.rolls and tag_of(type(action)) not in progress.rolls[0].instead:
            raise Illegal("C3", f"Play waits for the roll for {progress.rolls[0].purpose} (C3).")
        narrated, reasoned = request.narration is not None, request.reason is not None
        if refusal := ruleset.check(view, seat, action, narrated, reasoned):
            raise Illegal(refusal.rule, f"{refusal.detail.rstrip('.')} ({refusal.rule}).")


def events_of_play(
    game: Game, at: int, seat: str, request: Request, roller: Roller, sight: Sight = ALL_SEEING
) -> tuple[Event | Secret, ...]:
    """The events of a checked action, taken just after entry `at`."""
    ruleset, terms = game.refereeing_rules()
    progress, states, action = game.history.progresses[at], game.states(sight, at), request.action
    if isinstance(action, Concede):
        return with_reactions(ruleset, terms, progress, states, [Conceded(seat)])
    if isinstance(action, Roll):
        rolled = decide_roll(progress, side_of(seat), action, roller)
        return with_reactions(ruleset, terms, progress, states, rolled)
    decided = ruleset.decide(View(terms, progress, states), seat, action)
    return with_reactions(ruleset, terms, progress, states, decided)


def referee_play(game: Game, request: Request, roller: Roller) -> tuple[Event | Secret, ...]:
    seat, at = acting_seat(game, request), game.seq
    try:
        check_play(game, at, game.view(seat, at), seat, request)
    except Illegal:
        if request.by != seat and game.secret_entries:
            # The seat's own refusal could tell the judge a secret.
            check_only(game, request)
            detail = "That is against the rules, for a reason that only the seat may see (C4)."
            raise Illegal("C4", detail) from None
        raise
    return events_of_play(game, at, seat, request, roller)


def check_only(game: Game, request: Request) -> None:
    """Check on the caller's own view, so that asking tells a judge no secret."""
    at = game.seq
    check_play(game, at, game.view(request.by, at), acting_seat(game, request), request)
