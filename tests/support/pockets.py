"""A toy house rule for two a side: numbers kept from a team-mate, or from everybody."""

from warband_core import Action, Event, Manifest, Offer, Refusal, Secret, Value, hookimpl
from warband_core.rules.interface.scene import Facts

NUMBERS = (918_273_645_546, 564_738_291_101)


class Slip(Action, tag="pockets.slip"):
    """Put a number in the pocket of a seat, a side or nobody."""

    into: str
    number: int


class Show(Action, tag="pockets.show"):
    """Turn out your own pocket, if that is what it holds."""

    number: int


class Pick(Action, tag="pockets.pick"):
    """Look, in private, into another pocket."""

    of: str


class Slipped(Event, tag="pockets.slipped"):
    into: str
    number: int


class Shown(Slipped, tag="pockets.shown"):
    pass


class Fumbled(Event, tag="pockets.fumbled"):
    seat: str


class Pockets(Value):
    held: dict[str, int] = {}
    fumbled: tuple[str, ...] = ()


@hookimpl
def manifest():
    actions, events = [Slip, Show, Pick], [Slipped, Shown, Fumbled]
    return Manifest(name="pockets", actions=actions, events=events, state=Pockets)


@hookimpl
def offers(game, seat):
    pockets = game.state(Pockets)
    if seat in pockets.fumbled:
        number = pockets.held.get(seat)
        return [Offer(f"Show {number}", Show(number))] if number else []
    return [Offer(f"Slip {n} to {to}", Slip(to, n)) for to in (seat, "nobody") for n in NUMBERS]


@hookimpl
def check(game, seat, action):
    if isinstance(action, Show) and action.number != (held := game.state(Pockets).held.get(seat)):
        return Refusal("P1", f"Your pocket holds {held}")
    return None


@hookimpl
def decide(game, seat, action):
    match action:
        case Slip(into, number):
            return [Fumbled(seat), Secret(into, Slipped(into, number))]
        case Show(number):
            return [Shown(seat, number)]
        case Pick(of):
            return [Secret(seat, Slipped(of, game.state(Pockets).held[of]))]
    return None


@hookimpl
def evolve(state, events):
    held = state.held | {e.into: e.number for e in events if isinstance(e, Slipped)}
    return Pockets(held, state.fumbled + tuple(e.seat for e in events if isinstance(e, Fumbled)))


@hookimpl
def scene(game):
    held = game.state(Pockets).held
    return [Facts("Pockets", tuple((into, str(number)) for into, number in held.items()))]


@hookimpl
def describe(event):
    match event:
        case Slipped(into, number):
            return f"Pocket {into} holds {number}."
        case Fumbled(seat):
            return f"{{{seat}}} fumbles."
    return None
