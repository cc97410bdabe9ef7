"""What comes next by itself, from the muster to the last round."""

from collections.abc import Sequence

from warband_core import SIDES, Ended, Event, Result, Rolled, RoundFought, View, other_side, side_of
from warband_rules.first_blood import hooks, placing, preparation, revealing, scoring, supremacy
from warband_rules.first_blood.events import Deployed, PhaseBegan, TerrainSet
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import State
from warband_rules.first_blood.terrain import fixed_terrain

_ALL_CARDS_DOWN = ("revealing", "opening", "scored", "supremacy", "battle")


def next_events(game: View, events: Sequence[Event]) -> Sequence[Event]:
    """One step at a time, so that other plugins may act between any two."""
    if game.conceded:
        winner = other_side(side_of(game.conceded[0]))
        return [Ended(Result(winner, "concession", scoring.score_of(game)))]
    for event in events:
        if isinstance(event, RoundFought):
            return scoring.end_of_round(game, event.holders, event.points)
        if isinstance(event, Rolled) and event.purpose == preparation.ROLL_OFF:
            return preparation.after_roll_off(game, event)
        if isinstance(event, Rolled) and event.purpose == supremacy.SUPREMACY:
            return supremacy.after_roll(game, event)
    if kills := scoring.kills(game):
        return kills
    state = game.state(State)
    if state.phase in _ALL_CARDS_DOWN and (result := scoring.wipe_out(game)):
        return [Ended(result)]
    return _next_phase(game, state)


def _next_phase(game: View, state: State) -> Sequence[Event]:
    tracked = game.options(Options).positions == "tracked"
    match state.phase:
        case "muster" if len(state.mustered) == 2:
            if (fixed := fixed_terrain(game)) is not None:
                return [TerrainSet(fixed), *preparation.roll_off(game)]
            return [PhaseBegan("terrain")] if tracked else preparation.roll_off(game)
        case "tactics" if len(state.tactics) == 2:
            return [PhaseBegan("placing")] if tracked else _deploy_untracked(state)
        case "placing":
            return placing.next_step(game)
        case "revealing" if not revealing.waiting(game):
            return scoring.end_of_round(game, scoring.opening_holders(game), {})
        case "scored" if not game.roll and not any(
            game.ask(hooks.first_blood_holds_battle, game=game)
        ):
            result = scoring.verdict(game)
            return [Ended(result)] if result else supremacy.next_round(game)
    return ()


def _deploy_untracked(state: State) -> list[Event]:
    """R0: the players deploy on their own table, and report the opening score."""
    deployed = [
        Deployed(f"{side}-{index + 1}", side, index)
        for side in SIDES
        for index in range(len(state.lists[side]))
    ]
    return [*deployed, PhaseBegan("opening")]
