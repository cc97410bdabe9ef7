"""How a bot should judge the board, and what a simulation should count wins by.

These are estimates from the printed cards, not rules: the search sees the real outcomes.
"""

import functools
from collections.abc import Sequence

from warband_core import Side, View, as_erased
from warband_rules.warband.ending import lead_in_close, time_is_up
from warband_rules.warband.layout import row_of
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, Unit

_STANDING = 0.2
_POWER = 0.07
_ARMOUR = 0.04
_FURY = 0.03
_THREAT_NOW = 0.45
"""The share of a strike's gain that a Unit is credited with while it can make it this round."""
_THREAT_NEXT = {"fast": 0.25, "slow": 0.2, None: 0.2}
_PER_STEP = 0.45
"""What is left of a threat for each zone that the Unit has to cross first."""
_SAFE_LEAD = 6
"""The lead in POWER at which CLOSE is as likely kept as not."""


_Targets = frozenset[tuple[int, int, int]]
"""Each enemy's row, POWER and ARMOUR."""


def worth(game: View, side: Side) -> float:
    """A fresh Unit is worth about 1. One that is not placed counts for nothing yet, so that bots
    muster every loadout alike."""
    placed = [unit for unit in game.state(State).units.values() if unit.power and unit.zone]
    ours = [unit for unit in placed if unit.side == side]
    theirs = [unit for unit in placed if unit.side != side]
    return _force(game, ours, theirs) - _force(game, theirs, ours) + _holding(game, side)


def _holding(game: View, side: Side) -> float:
    """W28: a lead in CLOSE counts in the round after which it would win."""
    if not (game.options(Options).hold_close and time_is_up(game)):
        return 0.0
    lead = lead_in_close(game, side)
    return lead / (abs(lead) + _SAFE_LEAD)


def traits_of(game: View, side: Side) -> dict[str, Sequence[str]]:
    units = game.state(State).units.values()
    return {"loadout": [as_erased(unit.name) for unit in units if unit.side == side]}


def _force(game: View, units: list[Unit], enemies: list[Unit]) -> float:
    targets = frozenset([(row_of(game, e.side, e.zone), e.power, e.armour) for e in enemies])
    return sum(
        _STANDING
        + _POWER * u.power
        + _ARMOUR * u.armour
        + _FURY * u.fury
        + _threat(u, row_of(game, u.side, u.zone), targets)
        for u in units
    )


def _threat(unit: Unit, here: int, targets: _Targets) -> float:
    """Part of what its best strike would gain."""
    power = unit.power + unit.fury
    strikes = [
        (card.reach, power + card.modifier, card.id not in unit.played)
        for card in unit.cards
        if card.effect == "strike" and card.id not in unit.used_up
    ]
    strikes = strikes or [(0, power, not unit.struck_plain)]
    return _best_gain(tuple(strikes), here, unit.lane, unit.actions, targets)


# Of the positions that a bot imagines, most leave most Units as they were.
@functools.lru_cache(maxsize=4096)
def _best_gain(
    strikes: tuple[tuple[int, int, bool], ...],
    here: int,
    lane: str | None,
    actions: int,
    targets: _Targets,
) -> float:
    best = 0.0
    later, free_steps = _THREAT_NEXT[lane], lane == "slow"
    for reach, strength, ready in strikes:
        for there, power, armour in targets:
            if strength - armour >= power:
                gain = _STANDING + _POWER * power + _ARMOUR * armour
            else:
                gain = max(_POWER * (strength - armour), _ARMOUR * min(strength, armour))
            steps = max(0, abs(here - there) - reach)
            if ready and steps < actions:
                gain *= _THREAT_NOW - 0.05 * steps
            else:
                gain *= later * _PER_STEP ** (steps - 0.8 * free_steps) if steps else later
            best = max(best, gain)
    return best
