"""A house rule with a secret: seal a word in an envelope, and open it later."""

from warband_core import Action, Event, Manifest, Secret, Value, hookimpl, side_of


class Seal(Action, tag="envelope.seal"):
    word: str


class Open(Action, tag="envelope.open"):
    pass


class Tear(Action, tag="envelope.tear"):
    """Crashes, with the secret in the exception's words."""


class Held(Event, tag="envelope.held"):
    seat: str
    word: str


class Shown(Event, tag="envelope.shown"):
    word: str


class Envelopes(Value):
    words: dict[str, str] = {}


@hookimpl
def manifest():
    return Manifest(
        name="envelope", actions=[Seal, Open, Tear], events=[Held, Shown], state=Envelopes
    )


@hookimpl
def decide(game, seat, action):
    words = game.state(Envelopes).words
    match action:
        case Seal(word):
            return [Secret(side_of(seat), Held(seat, word))]
        case Open():
            return [Shown(words[seat])]
        case Tear():
            raise ValueError(words)
    return None


@hookimpl
def evolve(state, events):
    return Envelopes(state.words | {e.seat: e.word for e in events if isinstance(e, Held)})
