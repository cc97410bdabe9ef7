"""A tiny game with secrets and dice: each side hides a number, both roll, and each shows it."""

from warband_core import (
    Action,
    Ended,
    Event,
    LocalGame,
    Manifest,
    Refusal,
    Result,
    RollWanted,
    Secret,
    Stage,
    Value,
    hookimpl,
    side_of,
)


class Hide(Action, tag="duel.hide"):
    number: int


class Show(Action, tag="duel.show"):
    pass


class Hid(Event, tag="duel.hid"):
    seat: str


class Chose(Event, tag="duel.chose"):
    seat: str
    number: int


class Shown(Event, tag="duel.shown"):
    number: int


class State(Value):
    hid: tuple[str, ...] = ()
    numbers: dict[str, int] = {}
    shown: int = 0


class Options(Value):
    entered: bool = False


class Duel:
    def __init__(self, version=1):
        self.version = version

    @hookimpl
    def manifest(self):
        return Manifest(
            name="duel",
            version=self.version,
            deployment=Stage(self, [Hide]),
            combat=Stage(self, [Show]),
            events=[Hid, Chose, Shown],
            state=State,
            options=Options,
        )

    @hookimpl
    def check(self, game, seat, action):
        if isinstance(action, Hide) == (seat in game.state(State).hid):
            return Refusal("D1", "Hide a number once, then show it")
        return None

    @hookimpl
    def decide(self, game, seat, action):
        state = game.state(State)
        if isinstance(action, Show):
            ended = Ended(Result("a", "shown", {"a": 1, "b": 0}))
            return [Shown(state.numbers[seat]), *[ended] * state.shown]
        if action.number == 13:
            raise ValueError("a bug in the rules")
        entered = game.options(Options).entered
        rolls = [RollWanted(purpose, 2, entered) for purpose in ("luck", "skill") if state.hid]
        return [Hid(seat), Secret(side_of(seat), Chose(seat, action.number)), *rolls]

    @hookimpl
    def evolve(self, state, events):
        hid = tuple(event.seat for event in events if isinstance(event, Hid))
        numbers = {event.seat: event.number for event in events if isinstance(event, Chose)}
        shown = sum(isinstance(event, Shown) for event in events)
        return State(state.hid + hid, state.numbers | numbers, state.shown + shown)


def duel(finished=True, entered=False):
    """Entries 1-2 hide, 3-6 roll, 7 shows, 8-9 take that back, 10 shows and 11 ends the game."""
    game = LocalGame(["duel"], plugins=[Duel()], options={"duel": {"entered": entered}})
    game.act("a1", Hide(3), narration="Behind my back.")
    game.act("b1", Hide(4))
    for number, seat in enumerate(["a1", "b1", "b1", "a1"]):
        part = {"die": [number + 1, 6]} if entered else {"nonce": f"nönce {number}"}
        game.act(seat, {"type": "roll", **part})
    game.act("a1", Show())
    game.undo("a1")
    game.accept("b1", game.seq)
    game.act("a1", Show())
    if finished:
        game.act("b1", Show())
    return game
