"""Who may give a Unit orders (W2, W10)."""

from warband_core import Refusal, View
from warband_rules.warband.state import State
from warband_rules.warband.titles import title_of


def command_refusal(game: View, seat: str, unit_id: str) -> Refusal | None:
    state = game.state(State)
    unit = state.units.get(unit_id)
    if unit is None:
        own = [each.id for each in state.units.values() if each.seat == seat and each.power]
        fix = f"yours are {', '.join(own)}" if own else "you have none in play"
        return Refusal("W2", f"No Unit is called '{unit_id}'; {fix}")
    if unit.seat != seat:
        only = f"Only {{{unit.seat}}} commands {title_of(game, unit, unit.side)}"
        return Refusal("W2", f"{only}; choose your own Unit")
    if not unit.power:
        fallen = f"{title_of(game, unit)} is incapacitated"
        return Refusal("W10", f"{fallen}; choose a Unit that still stands")
    return None
