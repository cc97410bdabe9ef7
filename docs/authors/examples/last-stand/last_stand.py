"""A Unit at 3 POWER or less strikes 2 harder."""

from warband_core import hookimpl
from warband_rules.warband import Unit


@hookimpl
def warband_strike_bonus(attacker: Unit) -> int:
    return 2 if attacker.power <= 3 else 0
