"""What follows from an action: one plugin at a time, in a fixed order, and not for ever."""

from types import SimpleNamespace

import pytest

from tests.support.messages import mentions
from warband_core import (
    Action,
    Ended,
    Event,
    LocalGame,
    Manifest,
    PluginFailed,
    Result,
    RollWanted,
    Stage,
    Value,
    hookimpl,
)


class Shout(Action, tag="camp.shout"):
    pass


class Said(Event, tag="camp.said"):
    by: str


class Heard(Value):
    voices: tuple[str, ...] = ()


def voices(events):
    return tuple(event.by for event in events if isinstance(event, Said))


def speaker(name, answer, **declared):
    """`answer` is given every voice so far, and those that are new to it."""

    @hookimpl
    def react(game, events):
        heard = game.state(Heard).voices
        return answer(heard, voices(events)) if heard else None

    return SimpleNamespace(react=react, manifest=lambda: Manifest(name=name, **declared))


def once(name):
    return lambda heard, new: None if name in heard else [Said(name)]


def silent(heard, new):
    return None


def game_with(*others, deployment=silent, combat=silent):
    stage = Stage(speaker("deployment", deployment))
    camp = speaker("camp", silent, deployment=stage, actions=[Shout], events=[Said], state=Heard)
    camp.decide = hookimpl(lambda seat: [Said(seat)])
    camp.evolve = hookimpl(lambda state, events: Heard(state.voices + voices(events)))
    brawl = speaker("brawl", combat)
    brawl.manifest = lambda: Manifest(name="brawl", combat=Stage(brawl))
    plugins = [camp, brawl, *others]
    return LocalGame([plugin.manifest().name for plugin in plugins], plugins=plugins)


def test_house_rules_react_as_listed_then_the_joiner_then_combat_then_deployment():
    game = game_with(
        speaker("ferry", once("ferry"), joins=("camp", "brawl")),
        speaker("wind", once("wind")),
        speaker("rain", once("rain")),
        deployment=once("camp"),
        combat=once("brawl"),
    )
    assert voices(game.act("a1", Shout())) == ("a1", "wind", "rain", "ferry", "brawl", "camp")
    assert game.audit().complete


def test_after_each_answer_the_asking_starts_again_from_the_top():
    echo = speaker("echo", lambda heard, new: [Said("echo")] if "brawl" in new else None)
    game = game_with(echo, deployment=once("camp"), combat=once("brawl"))
    assert voices(game.act("a1", Shout())) == ("a1", "brawl", "echo", "camp")


def test_an_answer_is_folded_before_the_next_plugin_is_asked():
    game = game_with(speaker("wind", once("kill")), speaker("rain", once("kill")))
    assert voices(game.act("a1", Shout())) == ("a1", "kill")


def test_a_plugin_is_shown_each_event_once_with_its_own_among_them():
    shown = []

    def listen(heard, new):
        shown.append(new)
        return once("rain")(heard, new)

    game = game_with(speaker("wind", once("wind")), speaker("rain", listen), combat=once("brawl"))
    game.act("a1", Shout())
    assert shown == [("a1", "wind"), ("rain",), ("brawl",)]


def test_nobody_reacts_once_the_game_is_over():
    ended = Ended(Result("a", "storm", {"a": 1, "b": 0}))
    game = game_with(speaker("storm", lambda heard, new: [ended]), combat=once("brawl"))
    assert game.act("a1", Shout()) == [Said("a1"), ended]
    assert game.result == ended.result


def test_a_side_that_concedes_loses_though_no_plugin_says_so():
    game = game_with()
    game.act("a1", {"type": "concede"})
    assert game.result == Result("b", "concession", {"a": 0, "b": 0})


def chatter(times):
    return speaker("chatter", lambda heard, new: [Said("x")] if len(heard) <= times else None)


def test_a_thousand_reactions_are_allowed():
    assert len(game_with(chatter(1000)).act("a1", Shout())) == 1 + 1000


def test_one_more_appends_nothing_and_names_the_plugin():
    game = game_with(chatter(1001))
    with pytest.raises(PluginFailed) as failure:
        game.act("a1", Shout())
    assert (failure.value.plugin, failure.value.code) == ("chatter", "plugin-failed")
    assert mentions(failure.value.detail, 1000)
    assert (game.seq, game.view().state(Heard)) == (0, Heard())


def test_a_stage_that_only_keeps_up_with_a_runaway_is_not_blamed():
    def runaway(heard, new):
        return [Said("x")] if heard[-1] == "brawl" or heard[-2:] == ("brawl", "x") else None

    def keep_up(heard, new):
        return [Said("brawl")]

    # After this one, combat gives every third reaction, the 1,001st among them.
    def opening(heard, new):
        return [Said("wind")] if len(heard) == 1 else None

    game = game_with(speaker("wind", opening), speaker("runaway", runaway), combat=keep_up)
    with pytest.raises(PluginFailed) as failure:
        game.act("a1", Shout())
    assert failure.value.plugin == "runaway"


def concluder(name, answer):
    conclude = hookimpl(lambda game, result: answer(game.state(Heard).voices, result))
    return SimpleNamespace(conclude=conclude, manifest=lambda: Manifest(name=name))


def test_each_plugin_has_a_last_word_and_may_replace_the_result():
    def doubling(heard, result):
        score = {"a": result.score["a"] * 2, "b": 0}
        return [Ended(Result("a", heard[-1], score)), Said("doubled")]

    storm = speaker("storm", lambda *_: [Said("storm"), Ended(Result("a", "", {"a": 1, "b": 0}))])
    game = game_with(storm, concluder("wind", doubling), concluder("rain", doubling))
    *said, ended = game.act("a1", Shout())
    assert said == [Said("a1"), Said("storm"), Said("doubled"), Said("doubled")]
    assert ended.result == game.result == Result("a", "doubled", {"a": 4, "b": 0})
    assert game.audit().complete


def test_a_last_word_follows_a_concession_but_not_a_ruling():
    conceded, ruled = (game_with(concluder("wind", lambda *_: [Said("wind")])) for _ in range(2))
    conceded.act("a1", {"type": "concede"})
    ruled.rule("Time is up", Result("a", "time", {"a": 0, "b": 0}))
    assert [game.view().state(Heard).voices for game in (conceded, ruled)] == [("wind",), ()]


def test_a_last_word_cannot_ask_for_dice():
    game = game_with(concluder("wind", lambda *_: [RollWanted("luck")]))
    with pytest.raises(PluginFailed) as failure:
        game.act("a1", {"type": "concede"})
    assert (failure.value.plugin, failure.value.code) == ("wind", "plugin-failed")
    assert mentions(failure.value.detail, "RollWanted", "conclude")
    assert game.seq == 0
