"""Letting a bot take a seat's turn."""

from random import Random

from warband_core.decoding import as_id
from warband_core.errors import Illegal, PluginFailed
from warband_core.game.actions import Accept, Decline, Request, Roll, UndoRequested
from warband_core.game.referee.offers import waiting_for
from warband_core.game.referee.position import Position
from warband_core.game.state.game import Game
from warband_core.rules.interface.bots import Bot, Turn
from warband_core.rules.interface.messages import Action, side_of
from warband_core.rules.loading import contributions


def choice_of(
    bot: contributions.Contribution[Bot], position: Position, seat: str, random: Random
) -> Action:
    """The action that a bot picks. `position` is the seat's own view, so it sees no secret."""
    dice, size = position.dice_to_enter()
    if dice:
        # Left to choose among the faces on offer, a bot would always roll what suits it.
        faces = tuple(random.choices(range(1, size + 1), k=dice))
        return Roll(die=faces if dice > 1 else faces[0])
    offers = [offer for offer in position.offers(seat) if not offer.needs_narration]
    if not offers:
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


def next_request(game: Game, at: int, random: Random) -> Request | None:
    """What one of a game's bots does just after entry `at`, if any has something to do."""
    setup, record = game.setup, game.history.records[at]
    for seq, asked in record.requests.items():
        opponents = [seat for seat in setup.seats if side_of(seat) != side_of(asked.seat)]
        if all(seat in setup.bots for seat in opponents):
            # It lets people take moves back, and plays every game out.
            undo = isinstance(asked, UndoRequested)
            return Request(opponents[0], Accept("undo", seq) if undo else Decline("ending", seq))
    # A move now would make somebody's request lapse.
    for seat in () if record.requests else waiting_for(game, at):
        if seat in setup.bots:
            bot = contributions.pick(contributions.bots(game.catalogue), as_id(setup.bots[seat]))
            position = Position.of(game, game.sight(seat), at)
            return Request(seat, choice_of(bot, position, seat, random))
    return None
