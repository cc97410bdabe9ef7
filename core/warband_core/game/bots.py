"""Letting a bot take a seat's turn."""

import contextlib
from random import Random

from warband_core.decoding import as_id
from warband_core.errors import Illegal, PluginFailed, WarbandError
from warband_core.game.actions import Accept, Decline, Request, Roll, UndoRequested
from warband_core.game.referee.offers import open_proposal, waiting_for
from warband_core.game.referee.position import Position
from warband_core.game.state.game import Game
from warband_core.rules.interface.answers import Offer, Proposal
from warband_core.rules.interface.bots import Bot, Turn
from warband_core.rules.interface.messages import Action, side_of
from warband_core.rules.loading import contributions

_TRIFLE = 0.03
"""Of a victory point: what a bot gives up so that a blow to both sides alike can be agreed."""


def choices(position: Position, seat: str) -> list[Offer]:
    """The offers that a bot could take: none that needs words, or answers a story's proposal."""
    put = position.proposal()
    answers = (put.agree, put.decline, put.withdraw) if put else ()
    return [o for o in position.offers(seat) if not o.needs_narration and o.action not in answers]


def entered_roll(position: Position, random: Random) -> Roll | None:
    """Left to choose among the faces on offer, a bot would always roll what suits it."""
    dice, size = position.dice_to_enter()
    if not dice:
        return None
    faces = tuple(random.choices(range(1, size + 1), k=dice))
    return Roll(die=faces if dice > 1 else faces[0])


def choice_of(
    bot: contributions.Contribution[Bot], position: Position, seat: str, random: Random
) -> Action:
    """The action that a bot picks. `position` is the seat's own view, so it sees no secret."""
    if roll := entered_roll(position, random):
        return roll
    if not (offers := choices(position, seat)):
        raise PluginFailed(bot.plugin, f"cannot move: the rules wait for {seat} but offer nothing")
    with bot.blamed() as it:
        action = it.choose(Turn(seat, offers, position, random))
    if not isinstance(action, Action):
        raise PluginFailed(
            bot.plugin, f"gave a {type(action).__name__} in '{it.id}', not an action"
        )
    try:
        position.check(seat, action, False, False)
    except Illegal as refusal:
        fault = f"chose an action against {refusal.rule} in '{it.id}'"
        raise PluginFailed(bot.plugin, fault) from refusal
    return action


def _answer_to(proposal: Proposal, position: Position, seat: str, random: Random) -> Action:
    """A bot cannot read the story, so it agrees to whatever leaves its side no worse off."""
    side = side_of(seat)
    with contextlib.suppress(WarbandError):
        position.check(seat, proposal.agree, False, False)
        after = position.after(seat, proposal.agree, random)
        if result := after.view.result:
            return proposal.agree if result.winner == side else proposal.decline
        if after.worth(side) >= position.worth(side) - _TRIFLE:
            return proposal.agree
    return proposal.decline


def next_request(game: Game, at: int, random: Random) -> Request | None:
    """What one of a game's bots does just after entry `at`, if any has something to do."""
    setup, record = game.setup, game.history.records[at]
    for seq, asked in record.requests.items():
        opponents = [seat for seat in setup.seats if side_of(seat) != side_of(asked.seat)]
        if all(seat in setup.bots for seat in opponents):
            # It lets people take moves back, and plays every game out.
            undo = isinstance(asked, UndoRequested)
            return Request(opponents[0], Accept("undo", seq) if undo else Decline("ending", seq))
    put = None if record.requests else open_proposal(game, at)
    if put and put.asked and all(seat in setup.bots for seat in put.asked):
        seat = put.asked[0]
        position = Position.of(game, game.sight(seat), at)
        return Request(seat, _answer_to(put.proposal, position, seat, random))
    # A move now would make somebody's request lapse.
    for seat in () if record.requests else waiting_for(game, at):
        if seat in setup.bots:
            bot = contributions.pick(contributions.bots(game.catalogue), as_id(setup.bots[seat]))
            position = Position.of(game, game.sight(seat), at)
            return Request(seat, choice_of(bot, position, seat, random))
    return None
