"""What is wrong with a plugin's hooks in any ruleset, found without playing."""

import difflib
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from warband_core.rules.interface import hooks
from warband_core.rules.loading.catalogue import Catalogue, Plugin

Function = Callable[..., Any]


def parts_of(plugin: Plugin) -> list[object]:
    """Whatever holds its hooks: the plugin itself, and its stages."""
    stages = (plugin.manifest.deployment, plugin.manifest.combat)
    parts = [plugin.hooks, *(stage.hooks for stage in stages if stage)]
    return list({id(part): part for part in parts}.values())


def implementations(part: object) -> Iterator[tuple[str, Function]]:
    for name, function in inspect.getmembers(part, inspect.isroutine):
        if isinstance(marks := getattr(function, "warband_impl", None), dict):
            yield marks.get("specname") or name, function


def specifications(catalogue: Catalogue) -> dict[str, Function]:
    """Core's hooks, and those that any installed plugin publishes."""
    publishers = [hooks, *(plugin.manifest.publishes for plugin in catalogue.plugins.values())]
    return {
        name: function
        for publisher in publishers
        for name, function in inspect.getmembers(publisher, inspect.isroutine)
        if hasattr(function, "warband_spec")
    }


def hook_mistakes(plugin: Plugin, catalogue: Catalogue) -> list[str]:
    """A plugin's misspelt or misdeclared hooks. Each reads on from "The plugin 'x' "."""
    known = specifications(catalogue)
    marked = [each for part in parts_of(plugin) for each in implementations(part)]
    mistakes = []
    for name, function in marked:
        if name in known:
            given = inspect.signature(known[name]).parameters
            mistakes += [
                f"takes `{argument}` in `{name}`, which gives only: {', '.join(given) or 'nothing'}"
                for argument, parameter in inspect.signature(function).parameters.items()
                if argument not in given and parameter.default is parameter.empty
            ]
        elif not vars(function)["warband_impl"].get("optionalhook"):
            near = difflib.get_close_matches(name, known, 1)
            fix = f"did you mean `{near[0]}`?" if near else "is the plugin that has it installed?"
            mistakes.append(f"implements `{name}`, which is no hook; {fix}")
    for part in parts_of(plugin):
        for name, function in inspect.getmembers(part, inspect.isroutine):
            unmarked = not any(hasattr(function, mark) for mark in ("warband_impl", "warband_spec"))
            # Core's names are plain words, which a module may well use for something else.
            meant = not hasattr(hooks, name) or all(hook == "manifest" for hook, _ in marked)
            if name in known and name != "manifest" and unmarked and meant:
                mistakes.append(f"must mark its `{name}` with @hookimpl")
    if not (marked or mistakes or plugin.manifest.packs):
        mistakes.append("implements no hook; mark each with @hookimpl")
    return mistakes
