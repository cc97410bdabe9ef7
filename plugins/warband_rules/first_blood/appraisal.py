"""How a bot should judge the table, and what a simulation should count wins by."""

import math
from collections.abc import Sequence

from warband_core import Side, View, as_id, other_side
from warband_rules.first_blood.battlefield import markers_of, scenario_of, tactic_of
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.state import State

_VP_WORTH = 0.5
"""Less than a felled enemy, since a wipe-out makes victory points worthless."""
_CONTESTING = 8.0
"""Inches from a marker at which a card's centre is too far for its Warriors to count."""


def worth(game: View, side: Side) -> float:
    state, enemy = game.state(State), other_side(side)
    lead: float = state.vp.get(side, 0) - state.vp.get(enemy, 0)
    if state.phase == "placing":
        lead += scenario_of(game).marker_vp * (_claims(game, side) - _claims(game, enemy))
    return _VP_WORTH * lead


def _claims(game: View, side: Side) -> int:
    """How many markers it has a card near, for the opening score."""
    spots = [(c.x, c.y) for c in game.state(State).cards_of(side) if c.x and c.y]
    return sum(
        any(math.dist(spot, marker) < _CONTESTING for spot in spots)
        for marker in markers_of(game).values()
    )


def traits_of(game: View, side: Side) -> dict[str, Sequence[str]]:
    state, tactic = game.state(State), tactic_of(game, side)
    zone = state.zones.get(side)
    listed = sorted(profile.id or "" for profile in state.lists.get(side, ()))
    lists = game.content(Content).lists.values()
    ready_made = [each.name for each in lists if sorted(map(as_id, each.profiles)) == listed]
    order = "First Player" if side == state.first_player else "Second player"
    return {
        "list": ready_made[:1] or ["Own list"],
        "tactic": [tactic.name] if tactic else [],
        "roll-off": [order] if state.first_player else [],
        "scenario": [f"{scenario_of(game).name}, zone {zone}"] if zone else [],
    }
