"""The roll-off, and choosing zones and Tactics (F5, F6)."""

from collections.abc import Iterator, Sequence

from warband_core import (
    Event,
    Offer,
    Refusal,
    Rolled,
    RollWanted,
    Side,
    View,
    as_id,
    choose_from,
    other_side,
)
from warband_rules.first_blood import hooks
from warband_rules.first_blood.actions import ChooseTactic, ChooseZone
from warband_rules.first_blood.battlefield import scenario_of
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.events import FirstPlayerFound, PhaseBegan, TacticChosen, ZoneTaken
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import State

ROLL_OFF = "First Player"


def roll_off(game: View) -> list[Event]:
    entered = game.options(Options).dice == "entered"
    return [PhaseBegan("roll-off"), RollWanted(ROLL_OFF, entered=entered)]


def after_roll_off(game: View, rolled: Rolled) -> list[Event]:
    """F5: the higher die wins, and a tie is rolled again."""
    a, b = rolled.faces["a"], rolled.faces["b"]
    if a == b:
        return roll_off(game)
    return [FirstPlayerFound("a" if a > b else "b"), PhaseBegan("zone")]


def waiting(game: View) -> list[Side]:
    state = game.state(State)
    first = state.first_player or "a"
    return [other_side(first) if first in state.tactics else first]


def tactics_for(game: View, side: Side) -> list[str]:
    printed = tuple(map(as_id, scenario_of(game).tactics))
    answers = game.ask(hooks.first_blood_tactics, game=game, side=side, tactics=printed)
    known = game.content(Content).tactics
    return [
        tactic for tactic in dict.fromkeys(map(as_id, [*answers, printed][0])) if tactic in known
    ]


def offers(game: View, side: Side) -> Iterator[Offer]:
    if game.state(State).phase == "zone":
        yield from (Offer(f"Deploy in zone {zone}", ChooseZone(zone)) for zone in "AB")
        return
    for tactic_id in tactics_for(game, side):
        if tactic_id not in game.state(State).tactics.values():
            tactic = game.content(Content).tactics[tactic_id]
            yield Offer(f"Take the Tactic {tactic.name}", ChooseTactic(tactic_id))


def refusal(game: View, side: Side, action: ChooseZone | ChooseTactic) -> Refusal | None:
    if isinstance(action, ChooseZone):
        return None if as_id(action.zone) in ("a", "b") else Refusal("F5", "Choose zone A or B")
    taken = game.state(State).tactics.values()
    left = [tactic for tactic in tactics_for(game, side) if tactic not in taken]
    if as_id(action.tactic) in taken:
        theirs = f"{{{other_side(side)}}} has taken that Tactic"
        return Refusal("F6", f"{theirs}; take one of: {', '.join(left)}")
    if as_id(action.tactic) not in left:
        fix = choose_from(action.tactic, left)
        return Refusal("F6", f"This scenario has no Tactic '{action.tactic}'; {fix}")
    return None


def decide(game: View, side: Side, action: ChooseZone | ChooseTactic) -> Sequence[Event]:
    if isinstance(action, ChooseTactic):
        return [TacticChosen(side, as_id(action.tactic))]
    a, b = (side, other_side(side)) if as_id(action.zone) == "a" else (other_side(side), side)
    return [ZoneTaken(a, "A"), ZoneTaken(b, "B"), PhaseBegan("tactics")]
