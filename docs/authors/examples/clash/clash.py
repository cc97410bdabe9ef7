"""A combat stage for First Blood: one throw of the dice decides each round."""

from collections.abc import Sequence

from warband_core import (
    Action,
    Event,
    Manifest,
    Name,
    Offer,
    Refusal,
    Rolled,
    RollWanted,
    RoundFought,
    Stage,
    Value,
    View,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules import first_blood


class Charge(Action, tag="clash.charge"):
    card: Name
    target: Name


class Charged(Event, tag="clash.charged"):
    card: str
    target: str


class State(Value):
    charge: Charged | None = None


def charges(game: View, seat: str) -> list[Charge]:
    """The round's leader sends one of their cards at one of the enemy's."""
    side = side_of(seat)
    if not game.fighting or side != game.leader:
        return []
    table = game.state(first_blood.State)
    ours, theirs = ([c.id for c in table.cards_of(s) if c.alive] for s in (side, other_side(side)))
    return [Charge(card, target) for card in ours for target in theirs]


class Combat:
    """These hooks exist only in games in which Clash fills the combat stage."""

    @hookimpl
    def offers(self, game: View, seat: str) -> list[Offer]:
        title = game.state(first_blood.State).name_of
        return [Offer(f"{title(c.card)} charges {title(c.target)}", c) for c in charges(game, seat)]

    @hookimpl
    def check(self, game: View, seat: str, action: Action) -> Refusal | None:
        if isinstance(action, Charge) and action not in charges(game, seat):
            return Refusal("CL1", "The round's leader charges an enemy card with one of their own")
        return None

    @hookimpl
    def decide(self, action: Action) -> list[Event] | None:
        if isinstance(action, Charge):
            return [Charged(action.card, action.target), RollWanted("the clash")]
        return None

    @hookimpl
    def react(self, game: View, events: Sequence[Event]) -> list[Event] | None:
        """The lower die loses Warriors by the difference. Markers stay with their holders."""
        for event in events:
            if isinstance(event, Rolled) and event.purpose == "the clash":
                table, charge = game.state(first_blood.State), game.state(State).charge
                assert charge
                pair = [table.cards[charge.card], table.cards[charge.target]]
                loser, winner = sorted(pair, key=lambda card: event.faces[card.side])
                margin = event.faces[winner.side][0] - event.faces[loser.side][0]
                losses = {loser.id: min(margin, loser.remaining)} if margin else {}
                return [RoundFought(game.round, losses=losses, holders=table.holders)]
        return None


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="clash",
        summary="One charge and one throw of the dice decide each round.",
        combat=Stage(Combat(), [Charge], requires=["first-blood"]),
        events=[Charged],
        state=State,
    )


@hookimpl
def evolve(state: State, events: Sequence[Event]) -> State:
    for event in events:
        if isinstance(event, Charged):
            state = State(event)
    return state


@hookimpl
def describe(game: View, event: Event) -> str | None:
    if isinstance(event, Charged):
        title = game.state(first_blood.State).name_of
        return f"{title(event.card)} charges {title(event.target)}."
    return None
