"""Whose turn it is (W17, W18), and how many actions a lane gives (W19, W20)."""

from warband_core import Refusal, Side, View
from warband_rules.warband import hooks
from warband_rules.warband.board import Lane
from warband_rules.warband.events import TurnsSet
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import title_of

ACTIONS_IN: dict[Lane, int] = {"fast": 1, "slow": 2}
TURN_NAMES = {1: "Aggressor FAST", 2: "Defender FAST", 3: "Aggressor SLOW", 4: "Defender SLOW"}


def aggressor(game: View) -> Side:
    """Whoever leads the round. Warband's own deployment always names side `a`."""
    return game.leader or "a"


def set_turns(game: View) -> TurnsSet:
    """W18: the lane in which a Unit starts the round fixes its turn and its actions."""
    first, turns = aggressor(game), tuple[dict[str, int], ...](({}, {}, {}, {}))
    for unit in game.state(State).units.values():
        if unit.power and unit.lane:
            turn = 2 * (unit.lane == "slow") + (unit.side != first)
            turns[turn][unit.id] = _actions(game, unit, unit.lane)
    return TurnsSet(turns)


def _actions(game: View, unit: Unit, lane: Lane) -> int:
    bonuses = game.ask(hooks.warband_action_bonus, game=game, unit=unit)
    return max(0, ACTIONS_IN[lane] + sum(bonuses)) if bonuses else ACTIONS_IN[lane]


def units_to_act(game: View) -> list[Unit]:
    """The one Unit that has begun to act, or else all that have yet to act in this turn."""
    if not game.fighting:
        return []
    state = game.state(State)
    if state.acting:
        return [state.units[state.acting]]
    turn = _current_turn(state)
    return [unit for unit in state.units.values() if unit.actions and unit.turn == turn]


def _current_turn(state: State) -> int:
    """W17: the first turn in which a Unit has actions left, so empty turns are skipped."""
    first = None
    for unit in state.units.values():
        if unit.actions and (first is None or unit.turn < first):
            first = unit.turn
    return first or 0


def turn_refusal(game: View, unit: Unit) -> Refusal | None:
    state = game.state(State)
    if state.acting == unit.id:
        return None
    if not unit.actions:
        done = f"{title_of(game, unit)} has no actions left"
        return Refusal("W18", f"{done}; wait for the next round")
    turn = _current_turn(state)
    if unit.turn != turn:
        wait = f"{title_of(game, unit)} must wait for {TURN_NAMES[unit.turn]}"
        return Refusal("W17", f"It is the {TURN_NAMES[turn]} turn; {wait}")
    if state.acting:
        acting = title_of(game, state.units[state.acting])
        return Refusal("W18", f"{acting} has begun to act; it must finish or pass first")
    return None
