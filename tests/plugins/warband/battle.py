"""Setting up a battle in a line, so that a test can be a rule with numbers."""

from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import pytest

from tests.support.messages import mentions
from warband_core import Illegal, LocalGame, hookimpl
from warband_rules.warband import State

PACK = Path(__file__).with_name("cards.toml").read_text(encoding="utf-8")
NAMES = {"a": ["Ann", "Al", "Ada"], "b": ["Bo", "Bea", "Ben"]}


class Battle:
    """A game in which each order is given by the player of the Unit that it names."""

    def __init__(self, players=(1, 1), *, house=None, rules=None, packs=(), **options):
        house = house or {}
        self.game = LocalGame(
            rules=rules or ["warband", *house],
            sides=[NAMES["a"][: players[0]], NAMES["b"][: players[1]]],
            options={"warband": options},
            packs=[PACK, *packs],
            plugins=list(house.values()),
        )
        self.events = []

    @property
    def state(self):
        return self.game.view().state(State)

    @property
    def waiting_for(self):
        return list(self.game.waiting_for)

    @property
    def result(self):
        return self.game.result

    def unit(self, unit):
        return self.state.units[unit]

    def totals(self, unit):
        return self.unit(unit).power, self.unit(unit).armour

    def labels(self, seat):
        return [offer.label for offer in self.game.offers(seat)]

    def latest(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]

    def act(self, seat, action, narration=None):
        self.events += self.game.act(seat, action, narration=narration)
        return self

    def muster(self, seat, choice):
        field = "loadout" if isinstance(choice, str) else "cards"
        return self.act(seat, {"type": "warband.muster", field: choice})

    def order(self, verb, unit, narration=None, **fields):
        action = {"type": f"warband.{verb}", "unit": unit, **fields}
        return self.act(self.unit(unit).seat, action, narration)

    def place(self, unit, zone="close", lane="slow"):
        return self.order("place", unit, zone=zone, lane=lane)

    def move(self, unit, **where):
        return self.order("move", unit, **where)

    def play(self, unit, card, at=None, **fields):
        return self.order("play", unit, card=card, target=at, **fields)

    def strike(self, unit, card, at, aim="power", **fields):
        return self.play(unit, card, at, aim=aim, **fields)

    def passes(self, *units):
        for unit in units:
            self.order("pass", unit)
        return self

    def concede(self, seat):
        return self.act(seat, {"type": "concede"})

    def finish_round(self, times=1):
        """Every Unit that has yet to act passes."""
        until = self.state.round + times
        while self.state.round < until and not self.result:
            seat = self.waiting_for[0]
            self.act(seat, next(o.action for o in self.game.offers(seat) if "pass" in o.label))
        return self


def at(choice, zone="close", lane="slow"):
    """A loadout or a list of cards, and where it starts. Without this it is CLOSE and SLOW."""
    return choice, zone, lane


def battle(aggressors, defenders, **terms):
    """One player for each Unit (a1-1, a2-1, … against b1-1, …), at the start of round 1."""
    terms.setdefault("unit_points", None)
    game = Battle((len(aggressors), len(defenders)), **terms)
    starts = {
        f"{side}{number}": start if isinstance(start, tuple) else at(start)
        for side, force in (("a", aggressors), ("b", defenders))
        for number, start in enumerate(force, 1)
    }
    for seat, (choice, _, _) in starts.items():
        game.muster(seat, choice)
    for seat, (_, zone, lane) in starts.items():
        game.place(f"{seat}-1", zone, lane)
    return game


def duel(aggressor, defender, **terms):
    return battle([aggressor], [defender], **terms)


def invented(name="Fist", type="HAND", power=1, armour=0, **more):
    return {"name": name, "type": type, "power": power, "armour": armour, **more}


def dummy(power, armour=0):
    """The cards of a Unit that is only there to be hit."""
    return [invented("Straw", "BODY", power, armour)]


@contextmanager
def refused(rule, *values):
    """`values` are the names and numbers that the refusal must give, in order."""
    with pytest.raises(Illegal) as refusal:
        yield
    assert refusal.value.rule == rule, refusal.value.detail
    assert mentions(refusal.value.detail, *values), refusal.value.detail


def house(name="house", **implementations):
    """A house rule that is made of these hook implementations."""
    module = ModuleType(name)
    for hook, implementation in implementations.items():
        setattr(module, hook, hookimpl(implementation))
    return {name: module}
