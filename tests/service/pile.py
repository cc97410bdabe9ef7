"""A stranger's game: take 1 to 3 from a pile, and whoever takes the last wins."""

from warband_core import (
    Action,
    Ended,
    Event,
    Manifest,
    Offer,
    Refusal,
    Result,
    Stage,
    Value,
    hookimpl,
)


class Take(Action, tag="pile.take"):
    count: int


class Taken(Event, tag="pile.taken"):
    count: int


class Pile(Value):
    left: int = 13
    due: str = "a"


@hookimpl
def manifest():
    return Manifest(name="pile", deployment=Stage(object(), [Take]), events=[Taken], state=Pile)


@hookimpl
def offers(game, seat):
    return [Offer(f"Take {n}", Take(n)) for n in (1, 2, 3) if not check(game, seat, Take(n))]


@hookimpl
def check(game, seat, action):
    pile = game.state(Pile)
    if isinstance(action, Take) and (seat[0] != pile.due or action.count > pile.left):
        return Refusal("P1", "Take what there is, in your turn")
    return None


@hookimpl
def decide(game, seat, action):
    last = action.count == game.state(Pile).left
    return [Taken(action.count), *[Ended(Result(seat[0], "took-the-last", {}))] * last]


@hookimpl
def evolve(state, events):
    for event in events:
        if isinstance(event, Taken):
            state = Pile(state.left - event.count, "b" if state.due == "a" else "a")
    return state
