"""How a bot should judge the markers."""

from warband_core import Side, View
from warband_rules import first_blood, warband
from warband_rules.bridge.units import zone_at

_VP_IN_PROSPECT = 0.35
"""What a victory point is worth while it has yet to be scored."""
_SAFE_LEAD = 6
"""The lead in POWER at which a marker is as likely kept as not."""


def worth(game: View, side: Side) -> float:
    """B7: the markers that each side stands to hold."""
    units, held = game.state(warband.State).units.values(), 0.0
    for point in first_blood.markers_of(game).values() if units else ():
        zone = zone_at(game, point)
        lead = sum(u.power if u.side == side else -u.power for u in units if u.zone == zone)
        held += lead / (abs(lead) + _SAFE_LEAD)
    return _VP_IN_PROSPECT * first_blood.scenario_of(game).marker_vp * held
