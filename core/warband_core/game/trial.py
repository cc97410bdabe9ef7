"""Learning from a short random game whether plugins that compose can also be played together."""

import contextlib
import functools
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

from warband_core.errors import WarbandError
from warband_core.game.referee.chance import ImaginedChance
from warband_core.game.referee.position import Position
from warband_core.game.referee.reactions import with_reactions
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.events import Opened
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.interface.messages import Action
from warband_core.rules.interface.view import Progress
from warband_core.rules.loading.catalogue import Catalogue, imported_by
from warband_core.rules.loading.compose import provider
from warband_core.rules.packs.content import default_terms, merge_content

_MOST_ACTIONS = 500


@functools.lru_cache(maxsize=256)
def lacks_combat(ruleset: Ruleset, catalogue: Catalogue) -> bool:
    """Whether it has no combat stage, and yet hands a round to one. A whole game does not."""
    if provider(ruleset.plugins, "combat"):
        return False
    try:
        fighting = (position for _, position in _random_game(ruleset) if position.view.fighting)
        return any(not position.waiting_for() for position in islice(fighting, 1))
    except WarbandError:
        # It counts on a combat that it imports, or else has a fault, which its game will name.
        names = (name for plugin in ruleset.plugins for name in imported_by(plugin, catalogue))
        return any(catalogue.plugins[name].manifest.combat for name in names)


@functools.lru_cache(maxsize=256)
def fights_a_round(ruleset: Ruleset) -> bool:
    """Whether deployment hands a round to combat, in which somebody acts, and gets it back."""
    fighter, fought_in = provider(ruleset.plugins, "combat"), None
    own = all_actions(fighter.manifest) if fighter else []
    with contextlib.suppress(WarbandError):
        for (_, before), (action, after) in pairwise(_random_game(ruleset)):
            if before.view.fighting and type(action) in own:
                fought_in = before.view.round
            if fought_in and (after.view.round > fought_in or not after.view.fighting):
                # A whole game that merely reached its own ending fought nothing for the other.
                return not (after.view.result and fighter and fighter.manifest.deployment)
    return False


def _random_game(ruleset: Ruleset) -> Iterator[tuple[Action | None, Position]]:
    """Each position, and the action that led to it. One against one, with the default options."""
    terms = default_terms(ruleset, merge_content(ruleset, ()), ("a1", "b1"))
    random, states = Random(0), ruleset.first_states
    opened = with_reactions(ruleset, terms, Progress(), states, [Opened()], ImaginedChance(random))
    position = Position(ruleset, terms, opened.progress, opened.states)
    yield None, position
    for _ in range(_MOST_ACTIONS):
        moves = [(seat, o.action) for seat in position.waiting_for() for o in position.offers(seat)]
        if not moves:
            return
        seat, action = random.choice(moves)
        position = position.after(seat, action, random)
        yield action, position
