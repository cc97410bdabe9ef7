"""Who may give a Unit orders (W2, W10)."""

from warband_core import Refusal
from warband_rules.warband.state import State


def command_refusal(state: State, seat: str, unit_id: str) -> Refusal | None:
    unit = state.units.get(unit_id)
    if unit is None:
        own = [each.id for each in state.units.values() if each.seat == seat and each.power]
        fix = f"yours are {', '.join(own)}" if own else "you have none in play"
        return Refusal("W2", f"No Unit is called '{unit_id}'; {fix}")
    if unit.seat != seat:
        return Refusal("W2", f"Only {{{unit.seat}}} commands {unit.title}; choose your own Unit")
    if not unit.power:
        return Refusal("W10", f"{unit.title} is incapacitated; choose a Unit that still stands")
    return None
