"""How much FURY a Unit may hold (W16)."""

from warband_core import View
from warband_rules.warband import hooks
from warband_rules.warband.state import Unit

FURY_CAP = 3


def fury_cap(game: View, unit: Unit) -> int:
    return max(0, FURY_CAP + sum(game.ask(hooks.warband_fury_cap_bonus, game=game, unit=unit)))
