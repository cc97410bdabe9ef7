"""One game between bots, from its start to its result."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from warband_core.errors import WarbandError
from warband_core.game.bots import choice_of
from warband_core.game.referee.position import Position, imagined_dice
from warband_core.game.state.game import ALL_SEEING, Game, Sight
from warband_core.rules.interface.messages import SIDES, Secret, Side, side_of, unwrapped
from warband_core.rules.loading import contributions

MOST_ACTIONS = 10_000
"""Past these a game counts as `unfinished`: a house rule may well make one endless."""


class GameSummary(NamedTuple):
    """How one game went."""

    winner: Side | None
    reason: str
    rounds: int
    actions: int
    traits: Mapping[Side, Mapping[str, Sequence[str]]]


def play_out(new_game: Game, random: Random) -> GameSummary:
    """Play a game to its end. Each bot sees only what its side would in a hosted game."""
    ruleset, terms = new_game.refereeing_rules()
    installed = contributions.bots(new_game.catalogue)
    bots = {seat: contributions.pick(installed, bot) for seat, bot in new_game.setup.bots.items()}
    progress, truth = new_game.progress, new_game.states(ALL_SEEING, 0)
    known = {side: new_game.states(Sight(side, -1), 0) for side in (None, *SIDES)}
    actions = 0
    while not progress.result and actions < MOST_ACTIONS:
        if not (waiting := Position(ruleset, terms, progress, known[None]).waiting_for()):
            raise WarbandError("stuck", "The game has no result, yet the rules wait for nobody.")
        seat = random.choice(waiting)
        seen = Position(ruleset, terms, progress, known[side_of(seat)])
        action = choice_of(bots[seat], seen, seat, random)
        referee = Position(ruleset, terms, progress, truth)
        transition = referee.play(seat, action, imagined_dice(random))
        progress, truth = transition.progress, transition.states
        for side, states in known.items():
            shown = [e for e in transition.events if not isinstance(e, Secret) or e.side == side]
            known[side] = ruleset.evolve(states, unwrapped(shown))
        actions += 1
    view, result = Position(ruleset, terms, progress, truth).view, progress.result
    traits = {side: ruleset.traits(view, side) for side in SIDES}
    winner, reason = (result.winner, result.reason) if result else (None, "unfinished")
    return GameSummary(winner, reason, progress.round, actions, traits)
