"""A toy house rule: hide a pebble under a cup, and shake dice. It flags nothing for undo."""

from warband_core import (
    Action,
    Event,
    Manifest,
    Refusal,
    Rolled,
    RollWanted,
    Secret,
    Value,
    hookimpl,
    other_side,
    side_of,
)


class Hide(Action, tag="cups.hide"):
    cup: int


class Lift(Action, tag="cups.lift"):
    """Show everybody where your pebble is."""


class Peek(Action, tag="cups.peek"):
    """Look, in private, for the other side's pebble."""


class Whistle(Action, tag="cups.whistle"):
    """It has nothing to do with any secret."""


class Shake(Action, tag="cups.shake"):
    dice: int = 1
    entered: bool = False


class Hidden(Event, tag="cups.hidden"):
    side: str
    cup: int


class Seen(Event, tag="cups.seen"):
    cup: int | None


class Whistled(Event, tag="cups.whistled"):
    pass


class Cups(Value):
    pebbles: dict[str, int] = {}
    rolls: tuple[dict[str, tuple[int, ...]], ...] = ()


@hookimpl
def manifest():
    actions = [Hide, Lift, Peek, Whistle, Shake]
    return Manifest(name="cups", actions=actions, events=[Hidden, Seen, Whistled], state=Cups)


@hookimpl
def check(game, seat, action):
    if isinstance(action, Lift) and side_of(seat) not in game.state(Cups).pebbles:
        return Refusal("P1", "Hide a pebble first")
    return None


@hookimpl
def decide(game, seat, action):
    side, pebbles = side_of(seat), game.state(Cups).pebbles
    match action:
        case Hide(cup):
            return [Secret(side, Hidden(side, cup))]
        case Lift():
            return [Seen(pebbles[side])]
        case Peek():
            return [Secret(side, Seen(pebbles.get(other_side(side))))]
        case Whistle():
            return [Whistled()]
        case Shake(dice, entered):
            return [RollWanted("luck", dice, entered)]
    return None


@hookimpl
def evolve(state, events):
    pebbles = {event.side: event.cup for event in events if isinstance(event, Hidden)}
    rolls = tuple(event.faces for event in events if isinstance(event, Rolled))
    return Cups(state.pebbles | pebbles, state.rolls + rolls)
