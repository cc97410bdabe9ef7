"""A toy house rule with people's words in a secret: a masked champion, who may be unmasked."""

from warband_core import (
    Action,
    Event,
    Manifest,
    OwnName,
    OwnText,
    Refusal,
    Secret,
    Value,
    hookimpl,
    if_erased,
    side_of,
)


class Oath(Value):
    text: OwnText


class Mask(Action, tag="masks.mask"):
    name: OwnName
    oaths: tuple[Oath, ...] = ()


class Unmask(Action, tag="masks.unmask"):
    pass


class Masked(Event, tag="masks.masked"):
    seat: str
    name: str
    oaths: tuple[Oath, ...] = ()


class Unmasked(Masked, tag="masks.unmasked"):
    pass


class Masks(Value):
    names: dict[str, str] = {}


@hookimpl
def manifest():
    return Manifest(name="masks", actions=[Mask, Unmask], events=[Masked, Unmasked], state=Masks)


@hookimpl
def check(game, seat, action):
    if isinstance(action, Mask) and (worn := game.state(Masks).names.get(seat)):
        return Refusal("M1", f"{{{seat}}} is {worn}, not {action.name}")
    return None


@hookimpl
def preview(game, seat, action):
    return f"{{{seat}}} as {action.name}" if isinstance(action, Mask) else None


@hookimpl
def decide(game, seat, action):
    if isinstance(action, Mask):
        masked = Masked(seat, if_erased(action.name, "a stranger"), action.oaths)
        return [Secret(side_of(seat), masked)]
    return [Unmasked(seat, game.state(Masks).names[seat])] if isinstance(action, Unmask) else None


@hookimpl
def evolve(state, events):
    return Masks(state.names | {e.seat: e.name for e in events if isinstance(e, Masked)})


@hookimpl
def describe(game, event):
    return f"{{{event.seat}}} is {event.name}." if isinstance(event, Masked) else None
