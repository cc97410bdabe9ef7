"""The combat stage: one round at a time (W17–W20), whoever deployed the Units."""

from collections.abc import Sequence
from itertools import islice

from warband_core import (
    Action,
    Event,
    InHand,
    Offer,
    Proposal,
    Refusal,
    RoundFought,
    Side,
    Step,
    View,
    hookimpl,
    side_of,
)
from warband_rules.warband import hooks
from warband_rules.warband.actions import Move, Pass, Play
from warband_rules.warband.casualties import casualties
from warband_rules.warband.command import command_refusal
from warband_rules.warband.consequences import referee as consequences
from warband_rules.warband.consequences.actions import ACTIONS as CONSEQUENCES
from warband_rules.warband.consequences.actions import PROPOSALS
from warband_rules.warband.consequences.offers import consequence_offers, open_proposal
from warband_rules.warband.consequences.wording import in_words
from warband_rules.warband.events import Passed
from warband_rules.warband.hand import hand_of
from warband_rules.warband.move import move_offers, move_refusal, moved
from warband_rules.warband.play import play_refusal, played
from warband_rules.warband.play_offers import any_play, play_offers
from warband_rules.warband.state import Consequence, State, Unit, sides_standing
from warband_rules.warband.titles import titles_of
from warband_rules.warband.turns import set_turns, turn_refusal, units_to_act

_ORDERS = (Move, Play, Pass)
ACTIONS = (*_ORDERS, *CONSEQUENCES)

UNITS_OFFERED_IN_FULL = 8
"""Beyond these, a Unit gets one open-ended play: 64 Units a side have over 10,000 plays."""


@hookimpl
def waiting_for(game: View) -> Sequence[str]:
    return [unit.seat for unit in units_to_act(game)]


@hookimpl
def offers(game: View, seat: str) -> Sequence[Offer]:
    found: list[Offer] = []
    titles = titles_of(game, side_of(seat))
    for index, unit in enumerate(_to_act(game, seat)):
        title, plays = titles[unit.id], play_offers(game, unit, titles)
        if index < UNITS_OFFERED_IN_FULL:
            found += plays
        else:
            found += (any_play(game, unit, titles, offer) for offer in islice(plays, 1))
        found += move_offers(game, unit, title)
        steps, means = (Step(title, unit.id), Step("End turn")), "It does no more this round."
        found.append(Offer(f"{title}: pass", Pass(unit.id), steps=steps, detail=means))
    return found + consequence_offers(game, seat)


@hookimpl
def proposal(game: View) -> Proposal | None:
    return open_proposal(game)


@hookimpl
def preview(game: View, seat: str, action: Action) -> str | None:
    proposed = isinstance(action, PROPOSALS) and consequences.consequence_of(game, seat, action)
    return in_words(game, proposed) if isinstance(proposed, Consequence) else None


@hookimpl
def hand(game: View, seat: str) -> Sequence[InHand]:
    units = _to_act(game, seat)[:UNITS_OFFERED_IN_FULL]
    return [held for unit in units for held in hand_of(game, unit)]


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    several = len(_to_act(game, seat)) > 1
    return "Tap the Unit that acts first. Each finishes before the next (W18)." if several else None


def _to_act(game: View, seat: str) -> list[Unit]:
    return [unit for unit in units_to_act(game) if unit.seat == seat]


@hookimpl
def check(game: View, seat: str, action: Action, has_narration: bool) -> Refusal | None:
    if not isinstance(action, _ORDERS):
        if isinstance(action, CONSEQUENCES):
            return consequences.refusal(game, seat, action, has_narration)
        return None
    if not game.fighting:
        return Refusal("W17", "No round is being fought; wait until one begins")
    if refusal := command_refusal(game, seat, action.unit):
        return refusal
    unit = game.state(State).units[action.unit]
    if refusal := turn_refusal(game, unit):
        return refusal
    if isinstance(action, Play):
        return play_refusal(game, unit, action, has_narration)
    return move_refusal(game, unit, action) if isinstance(action, Move) else None


@hookimpl
def decide(game: View, seat: str, action: Action) -> Sequence[Event] | None:
    if not isinstance(action, _ORDERS):
        return (
            consequences.decided(game, seat, action) if isinstance(action, CONSEQUENCES) else None
        )
    unit = game.state(State).units[action.unit]
    if isinstance(action, Play):
        return played(game, unit, action)
    return [moved(unit, action) if isinstance(action, Move) else Passed(unit.id)]


@hookimpl
def react(game: View, events: Sequence[Event]) -> Sequence[Event] | None:
    """One step at a time, so other plugins may act between any two."""
    state = game.state(State)
    if due := (state.proposal and consequences.lapse(game, events)) or casualties(game):
        return due
    if not game.fighting:
        return None
    # No side can have been wiped out since the turns were set unless a Unit has been lost.
    if (state.lost or not state.turns_set) and len(sides_standing(state)) < 2:
        return [RoundFought(game.round, destroyed=state.lost)]
    if not state.turns_set:
        return [set_turns(game)]
    for unit in state.units.values():
        if unit.actions:
            return None
    return [RoundFought(game.round, destroyed=state.lost, holders=_holders(game))]


def _holders(game: View) -> dict[str, Side]:
    answers = game.ask(hooks.warband_holders, game=game)
    return {marker: side for answer in reversed(answers) for marker, side in answer.items()}
