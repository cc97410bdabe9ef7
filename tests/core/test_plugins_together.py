"""Unusual but honest plugins, and one that must not harm games that it is not in."""

import numpy as np

from warband_core import (
    Action,
    Circle,
    Event,
    LocalGame,
    Manifest,
    Offer,
    Opened,
    Plan,
    Refusal,
    hookimpl,
)
from warband_rules.warband import Content


class Wave(Action, tag="herald.wave"):
    pass


class Heralded(Event, tag="herald.heralded"):
    pass


class Herald:
    @hookimpl
    def manifest(self):
        return Manifest(name="herald", actions=[Wave], events=[Heralded])

    @hookimpl
    def offers(self):
        return [Offer("Wave", Wave())]

    @hookimpl(specname="react")
    def react_first(self, events):
        return [Heralded()] if Opened() in events else []

    @hookimpl(specname="react")
    def react_never(self):
        return []

    @hookimpl
    def describe(self, event):
        return "A horn sounds." if event == Heralded() else None

    @hookimpl
    def scene(self):
        return [Plan("Field", 4, 4, "in", (Circle("marker", np.float64(1), 1, 1, label="{a}"),))]


class Curfew:
    @hookimpl
    def check(self, seat, action):
        return Refusal("N1", "No waving") if action == Wave() and seat == "b1" else None


class Vandal:
    @hookimpl
    def check_setup(self, game):
        game.content(Content).loadouts.pop("reaver", None)


def test_a_silent_reaction_hides_no_other_of_the_same_plugin():
    assert "A horn sounds." in LocalGame(["warband", "herald"], plugins=[Herald()]).story()[0]


def test_a_scene_may_hold_numpys_floats():
    scenes = LocalGame(["warband", "herald"], plugins=[Herald()]).scenes()
    assert scenes[0].shapes[0].label == "Ann"


def test_nobody_waits_for_a_seat_whose_every_offer_another_plugin_refuses():
    game = LocalGame(["warband", "herald", "curfew"], plugins=[Herald(), Curfew()])
    game.act("a1", {"type": "warband.muster", "loadout": "reaver"})
    game.act("b1", {"type": "warband.muster", "loadout": "reaver"})
    assert (game.waiting_for, game.offers("b1")) == (["a1"], [])


def test_content_that_a_plugin_changes_in_place_stays_whole_in_other_games():
    LocalGame(["warband", "vandal"], plugins=[Vandal()])
    assert "reaver" in LocalGame(["warband"]).view().content(Content).loadouts
