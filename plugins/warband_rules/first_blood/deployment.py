"""The deployment stage: it hands each action to the part of the rules that owns its phase."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from warband_core import (
    Action,
    Event,
    Explanation,
    Face,
    InHand,
    ListReading,
    Offer,
    Refusal,
    Result,
    Secret,
    Side,
    View,
    hookimpl,
    side_of,
)
from warband_rules.first_blood import (
    actions,
    muster,
    placing,
    preparation,
    revealing,
    supremacy,
    terrain,
)
from warband_rules.first_blood.army_list import Reader
from warband_rules.first_blood.prompts import prompt_for
from warband_rules.first_blood.scoring import score_of
from warband_rules.first_blood.sequence import next_events
from warband_rules.first_blood.state import Phase, State
from warband_rules.first_blood.winning import announcements, explanation


class _Rules(Protocol):
    """A module that referees the actions of one phase."""

    def waiting(self, game: View) -> list[Side]: ...
    def offers(self, game: View, side: Side) -> Iterable[Offer]: ...
    def refusal(self, game: View, side: Side, action: Any) -> Refusal | None: ...
    def decide(self, game: View, side: Side, action: Any) -> Sequence[Event | Secret]: ...


class _Step(NamedTuple):
    rule: str
    wanted: str
    rules: _Rules
    actions: tuple[type[Action], ...]


_STEPS: dict[Phase, _Step] = {
    "muster": _Step("F1", "muster", muster, (actions.Muster,)),
    "terrain": _Step(
        "F4", "settle the terrain", terrain, (actions.ProposeTerrain, actions.AcceptTerrain)
    ),
    "zone": _Step("F5", "choose a zone", preparation, (actions.ChooseZone,)),
    "tactics": _Step("F6", "choose a Tactic", preparation, (actions.ChooseTactic,)),
    "placing": _Step("F7", "place a card", placing, (actions.PlaceCard,)),
    "revealing": _Step("F11", "reveal a card", revealing, (actions.Reveal,)),
    "supremacy": _Step("F15", "say who has Supremacy", supremacy, (actions.ChooseSupremacy,)),
}
_STEP_OF = {kind: step for step in _STEPS.values() for kind in step.actions}
ACTIONS = tuple(_STEP_OF)


@hookimpl
def read_list(game: View, data: Mapping[str, Any], lines: Sequence[str]) -> ListReading | Refusal:
    return Reader(game).read(data, lines)


@hookimpl
def show_list(game: View, actions: Sequence[Action]) -> Face | None:
    return muster.army_face(game, actions)


@hookimpl
def waiting_for(game: View) -> Sequence[str]:
    step = _STEPS.get(game.state(State).phase)
    return [f"{side}1" for side in step.rules.waiting(game)] if step else ()


@hookimpl
def offers(game: View, seat: str) -> Sequence[Offer]:
    step, side = _STEPS.get(game.state(State).phase), side_of(seat)
    return list(step.rules.offers(game, side)) if step and side in step.rules.waiting(game) else ()


@hookimpl
def hand(game: View, seat: str) -> Sequence[InHand]:
    choices = {"muster": muster.hand, "tactics": preparation.hand}.get(game.state(State).phase)
    return list(choices(game, side_of(seat))) if choices else ()


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    return prompt_for(game, side_of(seat))


@hookimpl
def check(game: View, seat: str, action: Action) -> Refusal | None:
    if (step := _STEP_OF.get(type(action))) is None:
        return None
    now, side = _STEPS.get(game.state(State).phase), side_of(seat)
    if now is not step:
        instead = f"it is time to {now.wanted}" if now else "the battle is under way"
        return Refusal(step.rule, f"This is not the time to {step.wanted}; {instead}")
    if side not in (waiting := step.rules.waiting(game)):
        return Refusal(step.rule, f"Wait for {{{waiting[0]}}} to {step.wanted}")
    return step.rules.refusal(game, side, action)


@hookimpl
def decide(game: View, seat: str, action: Action) -> Sequence[Event | Secret] | None:
    step = _STEP_OF.get(type(action))
    return step.rules.decide(game, side_of(seat), action) if step else None


@hookimpl
def react(game: View, events: Sequence[Event]) -> Sequence[Event]:
    return next_events(game, events)


@hookimpl
def score(game: View) -> dict[Side, int]:
    return score_of(game)


@hookimpl
def announce(game: View) -> Sequence[str]:
    return list(announcements(game))


@hookimpl
def explain(game: View, result: Result) -> Explanation:
    return explanation(game, result)
