"""A house rule with secrets for one seat and for nobody, and an answer that cancels an action."""

from warband_core import (
    ActionCancelled,
    Answer,
    Event,
    Manifest,
    Offer,
    Opened,
    Question,
    Secret,
    Value,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules.warband import Move


class Bar(Answer, tag="ward.bar"):
    """Once a game, an enemy's move does not happen."""


class Barred(Event, tag="ward.barred"):
    pass


class Omen(Event, tag="ward.omen"):
    sign: str


class Wards(Value):
    spent: bool = False


@hookimpl
def manifest():
    return Manifest(
        name="ward", requires=["warband"], actions=[Bar], events=[Barred, Omen], state=Wards
    )


@hookimpl
def react(events):
    if any(isinstance(event, Opened) for event in events):
        return [Secret("a1", Omen("a crow")), Secret("nobody", Omen("a comet"))]
    return None


@hookimpl
def interrupt(game, seat, action):
    may_bar = isinstance(action, Move) and not game.state(Wards).spent
    return f"{other_side(side_of(seat))}1" if may_bar else None


@hookimpl
def question():
    return Question("A Unit is about to move.", [Offer("Bar the way", Bar())])


@hookimpl
def decide(action):
    return [Barred(), ActionCancelled()] if isinstance(action, Bar) else None


@hookimpl
def evolve(state, events):
    return Wards(state.spent or any(isinstance(event, Barred) for event in events))
