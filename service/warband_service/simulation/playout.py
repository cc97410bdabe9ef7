"""One game between bots, from its opening to its result."""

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


class Outcome(NamedTuple):
    winner: Side | None
    reason: str
    rounds: int
    actions: int
    traits: Mapping[Side, Mapping[str, Sequence[str]]]


def play_out(opening: Game, random: Random) -> Outcome:
    """The referee knows everything, and each bot only what its side would in a hosted game."""
    ruleset, terms = opening.refereeing_rules()
    installed = contributions.bots(opening.catalogue)
    bots = {seat: contributions.pick(installed, bot) for seat, bot in opening.setup.bots.items()}
    progress, truth = opening.progress, opening.states(ALL_SEEING, 0)
    known = {side: opening.states(Sight(side, -1), 0) for side in (None, *SIDES)}
    actions = 0
    while not progress.result and actions < MOST_ACTIONS:
        if not (waiting := Position(ruleset, terms, progress, known[None]).waiting_for()):
            raise WarbandError("stuck", "The game has no result, yet the rules wait for nobody.")
        seat = random.choice(waiting)
        seen = Position(ruleset, terms, progress, known[side_of(seat)])
        action = choice_of(bots[seat], seen, seat, random)
        referee = Position(ruleset, terms, progress, truth)
        followed = referee.play(seat, action, imagined_dice(random))
        progress, truth = followed.progress, followed.states
        for side, states in known.items():
            shown = [e for e in followed.events if not isinstance(e, Secret) or e.side == side]
            known[side] = ruleset.evolve(states, unwrapped(shown))
        actions += 1
    view, result = Position(ruleset, terms, progress, truth).view, progress.result
    traits = {side: ruleset.traits(view, side) for side in SIDES}
    winner, reason = (result.winner, result.reason) if result else (None, "unfinished")
    return Outcome(winner, reason, progress.round, actions, traits)
