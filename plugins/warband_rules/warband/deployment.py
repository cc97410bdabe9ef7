"""The deployment stage: muster, place, begin each round, end the game.

None of this is in a game that another plugin deploys.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from warband_core import (
    SIDES,
    Action,
    Ended,
    Event,
    Explanation,
    Face,
    ListReading,
    Offer,
    Refusal,
    Result,
    RoundBegan,
    RoundFought,
    Scene,
    Side,
    View,
    hookimpl,
)
from warband_rules.warband.actions import Muster, Place
from warband_rules.warband.army_list import Reader
from warband_rules.warband.casualties import casualties
from warband_rules.warband.ending import (
    coming_endings,
    concession,
    reason_for,
    result_after_round,
    score_of,
)
from warband_rules.warband.events import Fielded, Placed
from warband_rules.warband.muster import (
    army_face,
    can_muster,
    muster_offers,
    muster_prompt,
    mustered_unit,
    seats_to_muster,
)
from warband_rules.warband.options import Options, units_of
from warband_rules.warband.picture import picture
from warband_rules.warband.placing import place_offers, place_prompt, place_refusal, units_to_place
from warband_rules.warband.state import State, Unit

ACTIONS = (Muster, Place)
MOST_UNITS_A_SIDE = 64


@hookimpl
def check_setup(game: View) -> Refusal | None:
    options = game.options(Options)
    if isinstance(options.units_per_player, dict):
        for seat in options.units_per_player:
            if seat not in game.seats:
                seats = ", ".join(game.seats)
                return Refusal("W2", f"units_per_player names '{seat}'; the seats are {seats}")
    for side in SIDES:
        units = sum(units_of(game, seat) for seat in game.seats_of(side))
        if units > MOST_UNITS_A_SIDE:
            limit = f"bring it down to {MOST_UNITS_A_SIDE}"
            return Refusal("W2", f"Side {side} would field {units} Units; {limit}")
    for seat in game.seats:
        if not can_muster(game, seat):
            fix = "raise unit_points, allow own_cards or add a pack"
            return Refusal("W7", f"No legal loadout can be found for seat {seat}; {fix}")
    return None


@hookimpl
def read_list(game: View, data: Mapping[str, Any], lines: Sequence[str]) -> ListReading | Refusal:
    return Reader(game).read(data, lines)


@hookimpl
def show_list(game: View, actions: Sequence[Action]) -> Face | None:
    return army_face(game, actions)


@hookimpl
def waiting_for(game: View) -> Sequence[str]:
    if game.fighting:
        return ()
    return seats_to_muster(game) or [unit.seat for unit in units_to_place(game)]


@hookimpl
def offers(game: View, seat: str) -> Sequence[Offer]:
    if game.fighting:
        return ()
    if mustering := seats_to_muster(game):
        return muster_offers(game, seat) if seat in mustering else ()
    return place_offers(game, seat)


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    if game.round:
        return None
    if seat in seats_to_muster(game):
        return muster_prompt(game, seat)
    return place_prompt(game)


@hookimpl
def check(game: View, seat: str, action: Action) -> Refusal | None:
    if isinstance(action, Muster):
        unit = mustered_unit(game, seat, action)
        return unit if isinstance(unit, Refusal) else None
    if isinstance(action, Place):
        return place_refusal(game, seat, action)
    return None


@hookimpl
def decide(game: View, seat: str, action: Action) -> Sequence[Event] | None:
    if isinstance(action, Muster):
        unit = mustered_unit(game, seat, action)
        assert isinstance(unit, Unit), "only checked actions are decided"
        return [Fielded(unit)]
    if isinstance(action, Place):
        return [Placed(action.unit, action.zone, action.lane)]
    return None


@hookimpl
def react(game: View, events: Sequence[Event]) -> Sequence[Event] | None:
    if game.fighting:
        return None
    result = concession(game)
    if game.round and not result:
        last = any(isinstance(event, RoundFought) and event.last for event in events)
        result = result_after_round(game, last)
    if result:
        return [Ended(result)]
    # Warband's combat stage has seen to these already, but another plugin's may not have.
    if fallen := casualties(game):
        return fallen
    return None if waiting_for(game) else [RoundBegan(game.round + 1, leader="a")]


@hookimpl
def score(game: View) -> dict[Side, int]:
    return score_of(game)


@hookimpl
def explain(game: View, result: Result) -> Explanation:
    conceded = " or conceded" if game.conceded else ""
    return Explanation(reason_for(game, result), f"enemy Units felled{conceded}")


@hookimpl
def announce(game: View) -> Sequence[str]:
    return coming_endings(game)


@hookimpl
def scene(game: View) -> Sequence[Scene]:
    """The empty board. Once there are Units, the plugin draws it whoever deployed them."""
    return () if game.state(State).units else picture(game)
