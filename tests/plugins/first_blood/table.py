"""Setting up a First Blood game in a line, so that a test can be a rule with numbers."""

from pathlib import Path
from types import ModuleType

from tests.plugins.warband.battle import PACK as CARDS
from warband_core import Facts, LocalGame, hookimpl
from warband_rules import warband
from warband_rules.first_blood import State

FORCES = Path(__file__).with_name("examples.toml").read_text(encoding="utf-8")
UNITS = (Path(__file__).parents[1] / "bridge" / "examples.toml").read_text(encoding="utf-8")

K = (24, 18.25)
"""The card of the worked examples, which covers x 22.75–25.25 and y 16.5–20."""
AWAY = (40, 44)
"""A place in zone B that is near nothing."""


def house(**implementations):
    """A house rule that is made of these hook implementations."""
    module = ModuleType("house")
    for hook, implementation in implementations.items():
        setattr(module, hook, hookimpl(implementation))
    return module


def block(west, east, south, north, zonal=False):
    middle = {"x": (west + east) / 2, "y": (south + north) / 2}
    size = {"width": east - west, "depth": north - south}
    return {"shape": "rectangle", **middle, **size, "zonal": zonal}


def circle(x, y, radius, zonal=False):
    return {"shape": "circle", "x": x, "y": y, "radius": radius, "zonal": zonal}


def polygon(*points, zonal=False):
    return {"shape": "polygon", "points": points, "zonal": zonal}


class Table:
    """Ann (side a) against Bo (b), with entered dice and, unless it is None, fixed terrain."""

    def __init__(self, *, bridged=False, rule=None, packs=(), combat=None, seed=0, **options):
        options = {"scenario": "ford", "dice": "entered", "terrain": [], **options}
        self.game = LocalGame(
            ["first-blood", *["warband"] * bridged, *["house"] * bool(rule)],
            options={"first-blood": options, **({"warband": combat} if combat else {})},
            packs=[FORCES, *[CARDS, UNITS] * bridged, *packs],
            plugins=[rule] if rule else [],
            seed=seed,
        )
        self.events = []

    @property
    def state(self):
        return self.game.view().state(State)

    @property
    def view(self):
        return self.game.view()

    @property
    def vp(self):
        return self.state.vp["a"], self.state.vp["b"]

    @property
    def waiting_for(self):
        return self.game.waiting_for

    @property
    def result(self):
        return self.game.result

    def offers(self, side):
        return self.game.offers(f"{side}1")

    def labels(self, side):
        return [offer.label for offer in self.offers(side)]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def facts(self, title, viewer=None):
        scenes = self.game.scenes(viewer)
        return dict(next(s.items for s in scenes if isinstance(s, Facts) and s.title == title))

    def act(self, side, action, reason=None):
        self.events += self.game.act(f"{side}1", action, reason=reason)
        return self

    def do(self, by, verb, **fields):
        return self.act(by, {"type": f"first-blood.{verb}", **fields})

    def muster(self, a=("scout",), b=("scout",)):
        return self.do("a", "muster", profiles=a).do("b", "muster", profiles=b)

    def roll(self, a, b):
        return self.act("a", {"type": "roll", "die": a}).act("b", {"type": "roll", "die": b})

    def prepare(self, a=("scout",), b=("scout",), tactics=("feint", "bluff"), first="a"):
        """Up to the first card. Ann has zone A."""
        self.muster(a, b).roll(*((6, 1) if first == "a" else (1, 6)))
        self.do(first, "choose-zone", zone=first.upper())
        for side in "ab" if first == "a" else "ba":
            self.do(side, "choose-tactic", tactic=tactics[side == "b"])
        return self

    def place(self, side, x, y, angle=0, profile=None):
        profile = len(self.state.cards_of(side)) if profile is None else profile
        return self.do(side, "place-card", profile=profile, x=x, y=y, angle=angle)

    def reveal(self, card, *warriors, surrounded=False):
        side = card[0].lower()
        return self.do(side, "reveal", card=card, warriors=warriors, surrounded=surrounded)

    def lay(self, a, b, **preparation):
        """Up to the first reveal. A force is a list of (profile, place of its card, …)."""
        self.prepare([each[0] for each in a], [each[0] for each in b], **preparation)
        while self.state.phase == "placing":
            side = self.waiting_for[0][0]
            self.place(side, *(a if side == "a" else b)[len(self.state.cards_of(side))][1])
        return self

    def deploy(self, a, b, **preparation):
        """Past the last reveal. Warriors stand where they are listed, or else as offered."""
        self.lay(a, b, **preparation)
        while self.state.phase == "revealing" and not self.result:
            side = self.waiting_for[0][0]
            offered = self.offers(side)[0].action
            _, _, *warriors = (a if side == "a" else b)[int(offered.card[2:]) - 1]
            self.reveal(offered.card, *warriors) if warriors else self.act(side, offered)
        return self

    def report(self, by="a", reason=None, **fields):
        return self.act(by, {"type": "reported.report", **fields}, reason)

    def confirm(self, by="b"):
        return self.act(by, {"type": "reported.confirm"})

    def fight(self, **report):
        """A round of Reported combat in which Ann has Supremacy."""
        return self.roll(1, 6).report(**report).confirm()

    def unit(self, unit):
        return self.view.state(warband.State).units[unit]

    def totals(self, unit):
        return self.unit(unit).power, self.unit(unit).armour

    def lanes(self):
        """Every Unit is SLOW."""
        for _ in "ab":
            side = self.waiting_for[0][0]
            cards = [card.id for card in self.state.cards_of(side) if card.alive]
            self.act(side, {"type": "bridge.declare-lanes", "lanes": dict.fromkeys(cards, "slow")})
        return self

    def order(self, verb, unit, **fields):
        return self.act(unit[0].lower(), {"type": f"warband.{verb}", "unit": unit, **fields})

    def strike(self, unit, card, target, aim="power", **fields):
        return self.order("play", unit, card=card, target=target, aim=aim, **fields)

    def finish_round(self):
        """Every Unit that has yet to act passes."""
        number = self.view.round
        while self.view.fighting and self.view.round == number and not self.result:
            side = self.waiting_for[0][0]
            self.act(side, next(o.action for o in self.offers(side) if o.label.endswith("pass")))
        return self


def lone(profile="scout", place=K, **options):
    """Ann is about to reveal her only card."""
    return Table(**options).lay([(profile, place)], [("scout", AWAY)])


def skirmish(a=("scout",), b=("scout",), tactics=("feint", "bluff"), **options):
    """Both have deployed at the back, away from any marker."""
    south = [(profile, (4 + 9 * n, 4)) for n, profile in enumerate(a)]
    north = [(profile, (44 - 9 * n, 44)) for n, profile in enumerate(b)]
    return Table(**options).deploy(south, north, tactics=tactics)
