"""One game between bots, from its start to its result."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from warband_core.errors import WarbandError
from warband_core.game.bots import choice_of
from warband_core.game.referee.chance import ImaginedChance
from warband_core.game.referee.position import Position
from warband_core.game.state.game import ALL_SEEING, Game
from warband_core.rules.interface.messages import SIDES, Secret, Side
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
    """Play a game to its end. Each bot sees only what its seat would in a hosted game."""
    ruleset, terms = new_game.refereeing_rules()
    installed = contributions.bots(new_game.catalogue)
    bots = {seat: contributions.pick(installed, bot) for seat, bot in new_game.setup.bots.items()}
    progress, truth = new_game.progress, new_game.states(ALL_SEEING, 0)
    sights = {viewer: new_game.sight(viewer) for viewer in (None, *terms.seats)}
    known = {sight: new_game.states(sight, 0) for sight in sights.values()}
    actions = 0
    while not progress.result and actions < MOST_ACTIONS:
        if not (waiting := Position(ruleset, terms, progress, known[sights[None]]).waiting_for()):
            raise WarbandError("stuck", "The game has no result, yet the rules wait for nobody.")
        seat = random.choice(waiting)
        seen = Position(ruleset, terms, progress, known[sights[seat]])
        action = choice_of(bots[seat], seen, seat, random)
        referee = Position(ruleset, terms, progress, truth)
        transition = referee.play(seat, action, ImaginedChance(random))
        progress, truth = transition.progress, transition.states
        for told in {e.side for e in transition.events if isinstance(e, Secret)} & sights.keys():
            so_far, sights[told] = known[sights[told]], sights[told]._replace(seat=told)
            known[sights[told]] = so_far
        known = {
            sight: ruleset.evolve(known[sight], sight.of(transition.events))
            for sight in dict.fromkeys(sights.values())
        }
        actions += 1
    view, result = Position(ruleset, terms, progress, truth).view, progress.result
    traits = {side: ruleset.traits(view, side) for side in SIDES}
    winner, reason = (result.winner, result.reason) if result else (None, "unfinished")
    return GameSummary(winner, reason, progress.round, actions, traits)
