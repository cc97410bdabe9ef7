"""The roll-off, and choosing zones and Tactics (F5, F6)."""

from collections.abc import Iterator, Sequence

from warband_core import (
    Event,
    InHand,
    Offer,
    Refusal,
    Rolled,
    RollWanted,
    Side,
    Step,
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
from warband_rules.first_blood.faces import tactic_face
from warband_rules.first_blood.names import zone_title
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import ZONES, State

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
        for zone in ZONES:
            yield Offer(f"Deploy in the {zone_title(game, zone)}", ChooseZone(zone))
        return
    for tactic in tactics_for(game, side):
        if tactic not in game.state(State).tactics.values():
            step = _step(game, tactic)
            yield Offer(f"Take the Tactic {step.label}", ChooseTactic(tactic), steps=(step,))


def hand(game: View, side: Side) -> Iterator[InHand]:
    for tactic in tactics_for(game, side):
        yield InHand((_step(game, tactic),), refusal(game, side, ChooseTactic(tactic)))


def _step(game: View, tactic: str) -> Step:
    face = tactic_face(game, tactic)
    return Step(face.title, face=face)


def refusal(game: View, side: Side, action: ChooseZone | ChooseTactic) -> Refusal | None:
    if isinstance(action, ChooseZone):
        zones = ", or ".join(f"{zone} for the {zone_title(game, zone)}" for zone in ZONES)
        return None if as_id(action.zone) in ("a", "b") else Refusal("F5", f"Give `zone` {zones}")
    taken = game.state(State).tactics.values()
    left = [tactic for tactic in tactics_for(game, side) if tactic not in taken]
    if as_id(action.tactic) in taken:
        return Refusal("F6", f"{{{other_side(side)}}} has taken that Tactic; take another")
    if as_id(action.tactic) not in left:
        fix = choose_from(action.tactic, left)
        return Refusal("F6", f"This scenario has no Tactic '{action.tactic}'; {fix}")
    return None


def decide(game: View, side: Side, action: ChooseZone | ChooseTactic) -> Sequence[Event]:
    if isinstance(action, ChooseTactic):
        return [TacticChosen(side, as_id(action.tactic))]
    a, b = (side, other_side(side)) if as_id(action.zone) == "a" else (other_side(side), side)
    return [ZoneTaken(a, "A"), ZoneTaken(b, "B"), PhaseBegan("tactics")]
