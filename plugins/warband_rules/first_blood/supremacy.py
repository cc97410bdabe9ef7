"""Who leads each round (F15)."""

from collections.abc import Iterator, Sequence

from warband_core import (
    SIDES,
    Event,
    Offer,
    Refusal,
    RollCancelled,
    Rolled,
    RollWanted,
    RoundBegan,
    Side,
    View,
    other_side,
)
from warband_rules.first_blood import hooks
from warband_rules.first_blood.actions import ChooseSupremacy
from warband_rules.first_blood.battlefield import tactic_of
from warband_rules.first_blood.events import PhaseBegan, SupremacyTied, SupremacyWished
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import State

SUPREMACY = "Supremacy"


def next_round(game: View) -> list[Event]:
    number = game.round + 1
    by_tactic = [
        side
        for side in SIDES
        if (tactic := tactic_of(game, side)) and number in tactic.supremacy_rounds
    ]
    # Two Tactics that claim one round cancel out.
    claims = game.ask(hooks.first_blood_supremacy, game=game, number=number)
    if claims := claims or (by_tactic if len(by_tactic) == 1 else []):
        return [RoundBegan(number, claims[0])]
    return [PhaseBegan("supremacy"), _roll(game)]


def _roll(game: View) -> RollWanted:
    if game.options(Options).dice == "entered":
        return RollWanted(SUPREMACY, entered=True, instead=("first-blood.choose-supremacy",))
    return RollWanted(SUPREMACY)


def after_roll(game: View, rolled: Rolled) -> list[Event]:
    """The lower die has it. On a tie, whoever has fewer VP chooses; with equal VP, roll again."""
    a, b, vp = rolled.faces["a"], rolled.faces["b"], game.state(State).vp
    if a != b:
        return [RoundBegan(game.round + 1, "a" if a < b else "b")]
    if vp["a"] != vp["b"]:
        return [SupremacyTied("a" if vp["a"] < vp["b"] else "b")]
    return [_roll(game)]


def waiting(game: View) -> list[Side]:
    chooser = game.state(State).chooser
    return [chooser] if chooser else list(SIDES)


def offers(game: View, side: Side) -> Iterator[Offer]:
    state = game.state(State)
    said, answer = (state.supremacy_wishes.get(each) for each in (side, other_side(side)))
    other = f"{{{other_side(side)}}}"
    for leader in SIDES:
        # Whoever has spoken can only give way, so that a second tap cannot unsay it.
        if said and (leader == said or leader != answer):
            continue
        if state.chooser:
            label = f"Give Supremacy to {{{leader}}}"
        elif answer == leader:
            label = f"Agree that {{{leader}}} has Supremacy"
        else:
            label = f"Say that {{{leader}}} has Supremacy"
        asks = not state.chooser and answer != leader
        detail = f"{{{leader}}} goes first" + f", with no roll if {other} agrees" * asks
        yield Offer(label, ChooseSupremacy(leader), detail=detail)


def refusal(game: View, side: Side, action: ChooseSupremacy) -> Refusal | None:
    if game.state(State).supremacy_wishes.get(side) == action.side:
        return Refusal("F15", f"You have said so; wait for {{{other_side(side)}}} to agree or roll")
    return None


def decide(game: View, side: Side, action: ChooseSupremacy) -> Sequence[Event]:
    state, began = game.state(State), RoundBegan(game.round + 1, action.side)
    wish = SupremacyWished(side, action.side)
    if state.chooser:
        return [wish, began]
    if state.supremacy_wishes.get(other_side(side)) == action.side:
        return [wish, RollCancelled(), began]
    return [wish]
