"""A plugin that raises or answers nonsense is named, and the log stays as it was."""

import sys
from types import SimpleNamespace

import pytest

from tests.support.client import HostedGame, refused, succeeded
from tests.support.messages import mentions
from tests.support.server import Server
from warband_core import (
    Action,
    Ended,
    Event,
    Facts,
    LocalGame,
    Manifest,
    Offer,
    PluginFailed,
    Refusal,
    Result,
    RoundBegan,
    Secret,
    Value,
    hookimpl,
)
from warband_rules.warband.effect import Effect
from warband_rules.warband.state import Bonus

MUSTER = {"type": "warband.muster", "loadout": "reaver"}
STRIKE = {
    "type": "warband.play",
    "unit": "a1-1",
    "card": "hatchet",
    "target": "b1-1",
    "aim": "power",
}


class Rained(Event, tag="gremlin.rained"):
    inches: float = 1


class Unlisted(Event, tag="gremlin.unlisted"):
    pass


class Dance(Action, tag="gremlin.dance"):
    pass


class Stray(Action, tag="gremlin.stray"):
    pass


class Weather(Value):
    pass


def gremlin(hook, misbehave, awake=True):
    """A house rule with one hook, which is silent until it is awake."""
    declared = Manifest(name="gremlin", actions=[Dance], events=[Rained], state=Weather)
    plugin = SimpleNamespace(manifest=lambda: declared, awake=awake)
    setattr(plugin, hook, hookimpl(lambda: misbehave() if plugin.awake else None))
    return plugin


def duel(plugin, placed=True):
    game = LocalGame(["warband", "gremlin"], plugins=[plugin])
    for seat in ("a1", "b1") if placed else ():
        game.act(seat, MUSTER)
    for seat in ("a1", "b1") if placed else ():
        place = {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "fast"}
        game.act(seat, place)
    return game


def assert_named_and_harmless(hook, misbehave, action=STRIKE):
    plugin = gremlin(hook, misbehave, awake=False)
    game = duel(plugin, placed=action is not MUSTER)
    archive, view = game.archive(), game.view()
    plugin.awake = True
    with pytest.raises(PluginFailed) as failure:
        game.act("a1", action)
    plugin.awake = False
    assert failure.value.plugin == "gremlin", failure.value.detail
    assert (game.archive(), game.view()) == (archive, view)
    game.act("a1", action)
    assert game.audit().complete
    return failure.value.detail


def blurt():
    raise KeyError("the face-down card is the Ogre")


@pytest.mark.parametrize("hook", ["check", "decide", "react", "evolve", "warband_strike_bonus"])
@pytest.mark.parametrize(("misbehave", "kind"), [(blurt, "KeyError"), (sys.exit, "SystemExit")])
def test_a_plugin_that_raises_is_named_without_the_exceptions_words(hook, misbehave, kind):
    detail = assert_named_and_harmless(hook, misbehave)
    assert detail == f"The plugin 'gremlin' raised {kind} in `{hook}`."


@pytest.mark.parametrize("hook", ["decide", "react"])
@pytest.mark.parametrize(
    "answer",
    [
        "rain",
        Rained(),
        [None],
        [Rained],
        [Unlisted()],
        [Rained("lots")],
        [Rained(float("nan"))],
        [Rained(object())],
        [Ended("a")],
        [Ended(Result("c", "odd", {}))],
        [RoundBegan("two", "a")],
        [Secret("c", Rained())],
        [Secret("a2", Rained())],
        [Secret(None, Rained())],
        [Secret("a", RoundBegan(2, "a"))],
        [Secret("a", Secret("a", Rained()))],
    ],
    ids=lambda answer: repr(answer).partition(" at ")[0],
)
def test_what_is_not_a_list_of_sound_events_is_never_appended(hook, answer):
    assert_named_and_harmless(hook, lambda: answer)


@pytest.mark.parametrize(
    ("hook", "answer", "action"),
    [
        ("check", "no", STRIKE),
        ("check", False, STRIKE),
        ("check", Refusal("G1", None), STRIKE),
        ("evolve", {}, STRIKE),
        ("warband_strike_bonus", "2", STRIKE),
        ("warband_strike_bonus", 1.5, STRIKE),
        ("warband_reach_bonus", [1], STRIKE),
        ("warband_effects", {"strike": "harder"}, STRIKE),
        ("warband_starting_bonus", 2, MUSTER),
        ("warband_starting_bonus", Bonus(power="2"), MUSTER),
        ("warband_loadout_refusal", "too shiny", MUSTER),
    ],
)
def test_an_answer_of_the_wrong_type_names_who_gave_it_not_who_asked(hook, answer, action):
    assert f"`{hook}`" in assert_named_and_harmless(hook, lambda: answer, action)


def test_a_function_that_a_house_rule_hands_over_is_still_its_own():
    effect = Effect(targets="enemy", events=lambda game, play: blurt(), aimed=True)
    assert_named_and_harmless("warband_effects", lambda: {"strike": effect})


def test_a_generator_may_answer_and_its_faults_are_its_own():
    def failing():
        yield Rained()
        blurt()

    assert_named_and_harmless("react", failing)
    game = duel(gremlin("offers", lambda: (Offer("Dance", Dance()) for _ in range(1))))
    assert Offer("Dance", Dance()) in game.offers("a1")


def test_an_action_that_nobody_decides_names_its_plugin():
    game = duel(gremlin("decide", lambda: None))
    with pytest.raises(PluginFailed, match="'gremlin' decided nothing"):
        game.act("a1", Dance())
    assert game.seq == 4


@pytest.mark.parametrize("hook", ["check_setup", "review_content", "react", "evolve"])
@pytest.mark.parametrize("misbehave", [blurt, lambda: "no", lambda: ["no"]])
def test_a_fault_while_a_game_opens_gives_no_game(hook, misbehave):
    with pytest.raises(PluginFailed, match="'gremlin'"):
        duel(gremlin(hook, misbehave), placed=False)


@pytest.mark.parametrize(
    ("hook", "answer", "read"),
    [
        ("offers", ["dance"], lambda game: game.offers("a1")),
        ("offers", [Offer(None, Dance())], lambda game: game.offers("a1")),
        ("offers", [Offer("Dance", {"type": "gremlin.dance"})], lambda game: game.offers("a1")),
        ("offers", [Offer("Stray", Stray())], lambda game: game.offers("a1")),
        ("waiting_for", "a1", lambda game: game.waiting_for),
        ("scene", ["<svg/>"], str),
        ("scene", [Facts("Weather", (("Rain", 3),))], str),
    ],
)
def test_nonsense_in_what_is_only_shown_is_named_too(hook, answer, read):
    game = duel(gremlin(hook, lambda: answer))
    with pytest.raises(PluginFailed, match="'gremlin'"):
        read(game)


@pytest.mark.parametrize("misbehave", [blurt, lambda: 7])
def test_the_log_stays_readable_when_a_plugin_cannot_describe_it(misbehave):
    story = duel(gremlin("describe", misbehave)).story()
    assert mentions(story[0], "Ann", "Bo")
    assert story[1] == "(warband.fielded)"


CRASHING = """
from warband_core import hookimpl

@hookimpl
def decide():
    raise SystemExit("the Ogre")
"""


def test_the_service_names_the_plugin_goes_on_and_lets_a_judge_end_the_game(tmp_path):
    (tmp_path / "gremlin.py").write_text(CRASHING)
    with Server(tmp_path, "--plugin", tmp_path / "gremlin.py") as server:
        game = HostedGame.create(server, ["warband", "gremlin"])
        problem = refused(game.post("/actions", "a1", {"action": MUSTER}), 503, "plugin-failed")
        assert (problem["plugin"], game.view()["seq"]) == ("gremlin", 0)
        assert HostedGame.create(server).act("a1", MUSTER)["seq"] == 1
        succeeded(game.post("/rulings", "judge", {"reason": "Gremlins", "result": {}}))
        assert game.view()["result"]["reason"] == "ruling"
    assert "Ogre" not in str(problem)
