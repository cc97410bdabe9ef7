"""The example Gambit, and a toy that asks for whatever chance a test names."""

from tests.support.outside import ROOT
from warband_core import (
    Action,
    DrawWanted,
    LocalGame,
    Manifest,
    RollCancelled,
    Rolled,
    RollWanted,
    Shuffled,
    ThrowWanted,
    hookimpl,
)

GAMBIT = ROOT / "docs/authors/examples/gambit/gambit.py"
PAIRS = (("Ann", "Cy"), ("Bo", "Di"))
ROLL = {"type": "roll"}


def dealt(sides=(("Ann",), ("Bo",)), cards=(), **terms):
    game = LocalGame(["gambit"], sides, plugins=[GAMBIT], **terms).fix(cards=cards)
    game.act("a1", ROLL | {"nonce": "one"})
    game.act("b1", ROLL | {"nonce": "two"})
    return game


def play_on(game, moves=100):
    for _ in range(moves):
        for seat in game.waiting_for[:1]:
            game.act(seat, game.offers(seat)[0].action)
    return game


class Want(Action, tag="wishes.want"):
    wanted: tuple[ThrowWanted | DrawWanted | Shuffled | RollWanted | RollCancelled, ...]


class Wishes:
    """After a roll for `a card`, it draws one."""

    @hookimpl
    def manifest(self):
        return Manifest(name="wishes", actions=[Want])

    @hookimpl
    def decide(self, action):
        return [*action.wanted] if isinstance(action, Want) else None

    @hookimpl
    def react(self, events):
        if any(isinstance(event, Rolled) and event.purpose == "a card" for event in events):
            return [DrawWanted("d", "a1")]
        return None


def wishing(**terms):
    return LocalGame(["warband", "wishes"], PAIRS, plugins=[Wishes()], **terms)


def want(game, *wanted, by="a1"):
    return game.act(by, Want(wanted))
