"""The strongest bot: a tree search in battle, and playouts for choices that pay off later."""

from warband_core import Action, Turn
from warband_rules.bots.expert import playouts, tree_search
from warband_rules.bots.expert.imagination import Imagination, worth_taking


def choose(turn: Turn) -> Action:
    if len(turn.offers) == 1:
        return turn.offers[0].action
    mind = Imagination(turn)
    offers = turn.random.sample(turn.offers, min(len(turn.offers), tree_search.POSITIONS))
    now = mind.world()
    lines = worth_taking(now, [mind.after(now, turn.seat, offer) for offer in offers], 1)
    if len(lines) == 1:
        return lines[0].offer.action
    # A search needs appraisals to go by. It has none before the battle, nor in some games at all.
    if now.round and any(line.worth for line in lines if not line.over):
        return tree_search.best(mind, lines, now.round).action
    return playouts.best(mind, lines).action
