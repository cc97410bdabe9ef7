"""Refereeing a claim on time, and what a judge does to the clocks."""

from warband_core.errors import Malformed, NotYours, WrongMoment
from warband_core.game.actions import ClockSet, SetClock
from warband_core.game.clock.fold import clocks, terms_of
from warband_core.game.clock.terms import ROUND
from warband_core.game.setup import JUDGE
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST
from warband_core.rules.interface.events import Ended, Result
from warband_core.rules.interface.messages import SIDES, other_side, side_of

TIME = "time"


def referee_claim(game: Game, by: str, at: str) -> Ended:
    terms_of(game)
    if by not in game.setup.seats:
        raise NotYours("not-a-seat", "Only a player claims a win. A judge can rule on the result.")
    if game.progress.result:
        raise WrongMoment("game-over", "The game is over, so there is nothing to claim.")
    if by in game.progress.conceded:
        raise NotYours("not-yours", "You have conceded; a seat that is still playing must claim.")
    ruleset, _ = game.refereeing_rules()
    side, left = side_of(by), clocks(game, game.seq, at).left
    if left[other := other_side(side)]:
        raise WrongMoment("time-left", f"{{{other}}} still has time, so you cannot claim the win.")
    if not left[side]:
        detail = "Both sides are out of time, so neither can claim. Play on, or agree on an ending."
        raise WrongMoment("both-out", detail)
    score = ruleset.score(game.view())
    return Ended(Result(side, TIME, {each: score.get(each, 0) for each in SIDES}))


def referee_clock(game: Game, by: str, action: SetClock) -> ClockSet:
    """It needs no plugin, so that a round's timer reaches a game that cannot be played."""
    terms_of(game)
    extends = action.do == "extend"
    with_round = by == HOST and ROUND in game.setup.clock_awaits and not extends
    if not (with_round or game.setup.is_judge(by)):
        raise NotYours("judge-only", "Only a judge can pause the clocks, start them or add time.")
    if extends and action.seconds is None:
        raise Malformed("malformed", "Say how many `seconds` to add.")
    if not extends and (action.side or action.seconds):
        raise Malformed("malformed", "Only `extend` takes a `side` or `seconds`.")
    return ClockSet(action.do, action.side, action.seconds)


def check_changes_clocks(game: Game, action: SetClock) -> None:
    """A second tap on Pause or Start is not logged. An audit does not ask this."""
    held_by = clocks(game, game.seq).held_by
    if action.do == "pause" and JUDGE in held_by:
        raise WrongMoment("no-change", "The clocks are already paused.")
    if action.do == "start" and not held_by:
        raise WrongMoment("no-change", "The clocks have already been started.")
