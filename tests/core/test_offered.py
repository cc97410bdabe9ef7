"""Which compositions are offered, and that a whole game needs no combat stage."""

import json
import re
from html import unescape
from types import SimpleNamespace

import pytest

from tests.plugins.warband.test_other_stages import Ambush, Hearsay
from tests.service.web import potions
from tests.support.server import Server
from warband_core import (
    Action,
    Ended,
    Illegal,
    LocalGame,
    Manifest,
    Offer,
    Opened,
    Result,
    RoundBegan,
    Stage,
    hookimpl,
    side_of,
)
from warband_core.game.compositions import offered, offered_with
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing import PluginFault, check_plugin

BUNDLED = [["warband"], ["first-blood", "reported"], ["first-blood", "warband", "bridge"]]


class Snap(Action, tag="snap.snap"):
    pass


class SnapGame:
    """A whole game, which counts its one round itself."""

    @hookimpl
    def manifest(self):
        return Manifest(name="snap", deployment=Stage(self, [Snap]))

    @hookimpl
    def react(self, events):
        return [RoundBegan(1, "a")] if Opened() in events else None

    @hookimpl
    def offers(self):
        return [Offer("Snap!", Snap())]

    @hookimpl
    def decide(self, seat, action):
        won = Result(side_of(seat), "snap", {"a": 0, "b": 0})
        return [Ended(won)] if isinstance(action, Snap) else None


def added_by(*plugins):
    names = [[p.name for p in each] for each in offered(Catalogue.installed(objects=plugins))]
    assert all(each in names for each in BUNDLED)
    return [each for each in names if each not in BUNDLED]


def test_a_whole_game_needs_no_combat_stage():
    game = LocalGame(["snap"], plugins=[SnapGame()])
    game.act("b1", Snap())
    assert game.result.winner == "b"
    assert added_by(SnapGame()) == [["snap"]]


def test_a_dummy_combat_stage_is_offered_to_no_other_game_but_still_composes():
    assert added_by(potions) == [["potions"]]
    assert LocalGame(["first-blood", "potions"], plugins=[potions]).offers("a1")


def test_stages_that_do_not_know_each_other_are_offered_if_they_fight_a_round():
    assert ["first-blood", "hearsay"] in added_by(Hearsay())
    assert added_by(Ambush()) == [["ambush", "warband"]]


def test_a_deployment_that_hands_its_rounds_to_nobody_is_refused():
    with pytest.raises(Illegal, match="combat") as refusal:
        LocalGame(["ambush"], plugins=[Ambush()])
    assert refusal.value.code == "cannot-compose"


def test_a_house_rule_is_offered_only_where_its_hooks_exist():
    rule = SimpleNamespace(__name__="keen", warband_strike_bonus=hookimpl(lambda: 1))
    catalogue = Catalogue.installed(objects=[rule])
    assert list(offered_with(catalogue.get("keen"), catalogue).values()) == [
        ["warband", "keen"],
        ["first-blood", "warband", "bridge", "keen"],
    ]


def test_the_check_tries_every_ruleset_in_which_a_rule_is_offered(tmp_path, monkeypatch):
    monkeypatch.setattr("warband_core.testing.check.check_in_second_process", lambda *_: None)
    rule = tmp_path / "narrow.py"
    rule.write_text(
        "from warband_core import hookimpl\n"
        "@hookimpl\n"
        "def announce(game):\n"
        "    assert not game.version('reported')\n"
    )
    with pytest.raises(PluginFault) as fault:
        check_plugin(rule, games=10)
    assert (fault.value.law, "reported" in fault.value.setting) == ("crash", True)
    assert check_plugin(rule, games=1, rules=["warband"]).tried


def test_the_home_page_offers_the_same(tmp_path):
    with Server(tmp_path, "--plugin", potions.__file__) as server:
        home = server.http.get("/").text
    choices = re.findall(r'name="-game-rules" value="([^"]*)"', home)
    assert sorted(json.loads(unescape(each)) for each in choices) == sorted([*BUNDLED, ["potions"]])
    assert (home.count("<b>Potions</b>"), "Potions combat" in home) == (2, False)
