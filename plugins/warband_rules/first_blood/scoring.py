"""Victory points, and how the battle ends (F16)."""

from typing import Literal

from warband_core import SIDES, Event, Result, Side, View, other_side
from warband_rules.first_blood import hooks
from warband_rules.first_blood.battlefield import bases_of, distance_for, markers_of, scenario_of
from warband_rules.first_blood.events import Destroyed, MarkersHeld, PhaseBegan, Scored
from warband_rules.first_blood.measure import distance, further_than
from warband_rules.first_blood.shapes import Point
from warband_rules.first_blood.state import Card, State


def warriors_near(game: View, card: Card, marker: Point) -> int:
    """How many of a card's Warriors were set down within 3" of a marker."""
    reach = distance_for(game, card.side, "marker-range")
    bases = bases_of(game.state(State), card)
    return sum(not further_than(distance(base, marker), reach) for base in bases)


def opening_holders(game: View) -> dict[str, Side]:
    holders = {}
    for name, marker in markers_of(game).items():
        near = {
            side: sum(
                warriors_near(game, card, marker) for card in game.state(State).cards_of(side)
            )
            for side in SIDES
        }
        if holder := ahead(near):
            holders[name] = holder
    return holders


def ahead(amounts: dict[Side, int]) -> Side | None:
    """The side with more; on a tie, nobody."""
    return None if amounts["a"] == amounts["b"] else max(SIDES, key=amounts.__getitem__)


def kills(game: View) -> list[Event]:
    """A card with no Warriors left is destroyed, and scores however that happened."""
    events: list[Event] = []
    for card in game.state(State).cards.values():
        if not card.alive and not card.destroyed:
            events += [Destroyed(card.id), *_score(game, other_side(card.side), "kill", card.id)]
    return events


def end_of_round(game: View, holders: dict[str, Side], points: dict[Side, int]) -> list[Event]:
    held = {marker: holders[marker] for marker in markers_of(game) if marker in holders}
    events = [*kills(game), MarkersHeld(held)]
    for marker, side in held.items():
        events += _score(game, side, "marker", marker)
    events += [Scored(side, vp, "other objectives") for side, vp in sorted(points.items()) if vp]
    return [*events, PhaseBegan("scored")]


def vp_for(game: View, side: Side, cause: Literal["marker", "kill"], subject: str) -> int:
    """What a side scores for holding this marker, or for destroying this card."""
    scenario = scenario_of(game)
    bonuses = game.ask(
        hooks.first_blood_vp_bonus, game=game, side=side, cause=cause, subject=subject
    )
    return (scenario.kill_vp if cause == "kill" else scenario.marker_vp) + sum(bonuses)


def _score(game: View, side: Side, cause: Literal["marker", "kill"], subject: str) -> list[Scored]:
    vp = vp_for(game, side, cause, subject)
    why = f"destroying {subject}" if cause == "kill" else f"holding {subject}"
    return [Scored(side, vp, why)] if vp else []


def score_of(game: View) -> dict[Side, int]:
    return {side: game.state(State).vp.get(side, 0) for side in SIDES}


def wipe_out(game: View) -> Result | None:
    """A player with no Warriors left loses at once; if both have none, VP decide."""
    state, score = game.state(State), score_of(game)
    standing = [side for side in SIDES if any(card.alive for card in state.cards_of(side))]
    if len(standing) == 2:
        return None
    return Result(standing[0] if standing else ahead(score), "wipe-out", score)


def verdict(game: View) -> Result | None:
    """After a scoring: the result, if the battle is over."""
    over = game.state(State).called_off or game.round >= scenario_of(game).rounds
    result = on_points(game) if over else None
    answers = game.ask(hooks.first_blood_ending, game=game, result=result)
    return (answers[0] or None) if answers else result


def on_points(game: View) -> Result:
    """The result, were the battle to stop now."""
    score = score_of(game)
    if winner := ahead(score):
        return Result(winner, "victory-points", score)
    winner = ahead(surviving_points(game))
    return Result(winner, "surviving-points" if winner else "level", score)


def surviving_points(game: View) -> dict[Side, int]:
    state, surviving = game.state(State), dict.fromkeys(SIDES, 0)
    for card in state.cards.values():
        if card.alive and (profile := state.profile_of(card)):
            surviving[card.side] += profile.points
    return surviving
