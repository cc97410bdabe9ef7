"""From the plugins that are at hand, and those that somebody lists, to those that a game runs."""

import sys
from types import SimpleNamespace

import pytest

from tests.support.messages import mentions
from warband_core import (
    Action,
    Event,
    Illegal,
    LocalGame,
    Malformed,
    Manifest,
    PluginFailed,
    Stage,
    Value,
    hookimpl,
)
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.compose import provider, resolve


def toy(name, *stages, **declared):
    filled = {stage: Stage(SimpleNamespace()) for stage in stages}
    return SimpleNamespace(manifest=lambda: Manifest(name=name, **filled | declared))


TOYS = (
    toy("whole", "deployment", "combat"),
    toy("camp", "deployment"),
    toy("brawl", "combat"),
    toy("honour", "combat", default_for="camp"),
    toy("ferry", joins=("camp", "whole")),
    toy("rain"),
    toy("mud", requires=["rain"]),
    toy("siege", combat=Stage(SimpleNamespace(), requires=["rain"])),
    toy("march", "deployment", combat=Stage(SimpleNamespace(), requires=["rain"])),
)


def composed(*listed):
    return resolve(Catalogue.installed(objects=TOYS), listed)


def names(*listed):
    return [plugin.name for plugin in composed(*listed)]


@pytest.mark.parametrize(
    ("listed", "deployment", "combat"),
    [
        (["whole"], "whole", "whole"),
        (["camp", "brawl"], "camp", "brawl"),
        (["brawl", "camp"], "camp", "brawl"),
        (["camp", "whole"], "camp", "whole"),
        (["brawl", "whole"], "whole", "brawl"),
        (["rain", "whole"], "whole", "whole"),
    ],
)
def test_the_first_provider_listed_fills_a_stage(listed, deployment, combat):
    plugins = composed(*listed)
    assert provider(plugins, "deployment").name == deployment
    assert provider(plugins, "combat").name == combat


def test_a_default_fills_only_a_stage_that_is_left_empty():
    assert names("camp") == ["camp", "honour"]
    assert names("camp", "brawl") == ["camp", "brawl"]


def test_a_joiner_is_added_once_and_only_where_its_two_fill_the_stages():
    assert names("camp", "whole", "rain") == ["camp", "whole", "rain", "ferry"]
    assert names("camp", "ferry", "whole") == ["camp", "ferry", "whole"]
    assert names("whole") == ["whole"]


def test_what_is_required_may_be_listed_anywhere():
    assert names("mud", "whole", "rain") == ["mud", "whole", "rain"]


def test_a_stage_requires_nothing_where_another_plugin_fills_it():
    assert names("brawl", "march") == ["brawl", "march"]


def test_names_go_in_any_case():
    assert names("Whole", "RAIN") == ["whole", "rain"]


@pytest.mark.parametrize(
    ("listed", "values"),
    [
        (["whole", "camp"], ["camp", "whole", "whole"]),
        (["camp", "brawl", "honour"], ["honour", "camp", "brawl"]),
        (["rain"], ["deployment", "whole", "camp"]),
        ([], ["deployment", "whole", "camp"]),
        (["whole", "mud"], ["mud", "rain"]),
        (["camp", "siege"], ["siege", "rain"]),
        (["whole", "ferry"], ["ferry", "camp", "whole"]),
        (["whole", "Whole"], ["twice"]),
        (["hole"], ["hole", "whole"]),
    ],
)
def test_a_list_that_cannot_be_played_is_refused_with_the_reason(listed, values):
    with pytest.raises(Illegal) as refusal:
        composed(*listed)
    assert mentions(refusal.value.detail, *values)
    assert refusal.value.code == "cannot-compose"


def test_a_stage_that_another_plugin_fills_brings_neither_hooks_nor_actions():
    camp = toy("camp", "deployment")
    assert LocalGame(["warband"]).offers("a1")
    game = LocalGame(["camp", "warband"], plugins=[camp])
    assert game.offers("a1") == []
    with pytest.raises(Malformed, match=r"warband\.muster") as refusal:
        game.act("a1", {"type": "warband.muster", "loadout": "reaver"})
    assert refusal.value.code == "unknown-action"


def test_the_first_plugin_to_take_a_name_keeps_it():
    first, second = toy("rain"), toy("rain", "combat")
    catalogue = Catalogue.installed(objects=[first, second])
    assert catalogue.get("rain").hooks is first
    [broken] = [broken for broken in catalogue.broken if broken.name == "rain"]
    assert "is taken by" in broken.why


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("def oops(:", "SyntaxError"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def manifest(): return 1 / 0", "ZeroDivisionError"),
        ("def manifest(): return {'name': 'cracked'}", "TypeError.*Manifest"),
    ],
)
def test_a_broken_file_stops_only_the_games_that_list_it(tmp_path, source, why):
    (tmp_path / "cracked.py").write_text(source)
    (tmp_path / "last_stand.py").write_text('"""Fine."""')
    catalogue = Catalogue.installed([tmp_path / "cracked.py", tmp_path / "last_stand.py"])
    assert [p.name for p in resolve(catalogue, ["warband", "last-stand"])][-1] == "last-stand"
    with pytest.raises(PluginFailed, match=why) as failure:
        resolve(catalogue, ["warband", "cracked"])
    assert (failure.value.plugin, failure.value.code) == ("cracked", "plugin-missing")


def test_a_broken_entry_point_does_not_hide_those_after_it(tmp_path, monkeypatch):
    installed = tmp_path / "toys-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: toys\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[warband]\naardvark = no_such\nzebra = zebra\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "zebra", type(sys)("zebra"))
    catalogue = Catalogue.installed()
    assert {"warband", "zebra"} <= catalogue.plugins.keys()
    assert ("aardvark", "toys 1.0") in [(b.name, b.origin) for b in catalogue.broken]


class Fell(Event, tag="odd.fell"):
    pass


class FellHard(Fell):
    pass


class Foreign(Action, tag="warband.foreign"):
    pass


class Unreadable(Event, tag="odd.unreadable"):
    what: list[int] | tuple[str, ...]


class Needy(Value):
    depth: int


class Tally(Value):
    count: int = 0


@pytest.mark.parametrize(
    ("declared", "values"),
    [
        ({"requires": "warband"}, ["requires"]),
        ({"version": "1.0"}, ["version"]),
        ({"combat": object()}, ["combat"]),
        ({"actions": [Foreign]}, ["Foreign", "odd.foreign"]),
        ({"actions": [Fell]}, ["Fell", "Action"]),
        ({"events": [Fell, FellHard]}, ["FellHard", "Fell"]),
        ({"events": [Unreadable]}, ["TypeError"]),
        ({"state": Needy}, ["state", "Needy"]),
        ({"options": Needy}, ["options", "Needy"]),
        ({"content": dict}, ["content", "dict", "Value"]),
    ],
)
def test_a_faulty_manifest_is_found_as_the_plugin_loads(declared, values):
    with pytest.raises(PluginFailed) as failure:
        LocalGame(["warband", "odd"], plugins=[toy("odd", **declared)])
    assert (failure.value.plugin, failure.value.code) == ("odd", "plugin-missing")
    assert mentions(failure.value.detail, *values)


async def later():
    pass


@pytest.mark.parametrize(
    ("hooks", "declared", "why"),
    [
        ({"raect": hookimpl(lambda: None)}, {}, "raect"),
        ({"warband_strike_bonsu": hookimpl(lambda: 1)}, {}, "warband_strike_bonsu"),
        ({"check": hookimpl(lambda gmae: None)}, {}, "gmae"),
        ({"check": lambda game: None}, {}, "`check`.*@hookimpl"),
        ({"check": hookimpl(later)}, {}, "`check`.*`async`"),
        ({"check": hookimpl(tryfirst=True)(lambda: None)}, {}, "`tryfirst`.*`check`"),
        ({"evolve": hookimpl(lambda state: state)}, {}, "`evolve`.*state"),
        ({}, {"publishes": SimpleNamespace()}, "publish"),
    ],
)
def test_a_misspelt_or_misdeclared_hook_is_never_ignored(hooks, declared, why):
    odd = toy("odd", **declared)
    vars(odd).update(hooks)
    with pytest.raises(PluginFailed, match=why) as failure:
        LocalGame(["warband", "odd"], plugins=[odd])
    assert (failure.value.plugin, failure.value.code) == ("odd", "plugin-misfit")
    assert LocalGame(["warband"], plugins=[odd]).offers("a1")


def test_two_plugins_cannot_share_a_state():
    plugins = [toy("one", state=Tally), toy("two", state=Tally)]
    with pytest.raises(PluginFailed) as failure:
        LocalGame(["warband", "one", "two"], plugins=plugins)
    assert (failure.value.plugin, failure.value.code) == ("two", "plugin-misfit")
    assert mentions(failure.value.detail, "state", "one", "Tally")
