"""From the plugins that somebody lists to those that a game runs."""

from collections.abc import Sequence
from typing import Literal

from warband_core.decoding import as_id
from warband_core.errors import Illegal
from warband_core.rules.loading.catalogue import Catalogue, Plugin

StageName = Literal["deployment", "combat"]
STAGES: tuple[StageName, ...] = ("deployment", "combat")


def provider(plugins: Sequence[Plugin], stage: StageName) -> Plugin | None:
    """The plugin that fills a stage: the first in the list that provides it."""
    return next((plugin for plugin in plugins if getattr(plugin.manifest, stage)), None)


def resolve(catalogue: Catalogue, listed: Sequence[str]) -> tuple[Plugin, ...]:
    """The listed plugins, with the default stage and the joiners that they call for.

    A whole game needs no combat stage.
    """
    plugins = [_installed(catalogue, as_id(name)) for name in listed]
    if len(set(plugins)) < len(plugins):
        raise _refusal("A plugin is listed twice; list each once.")
    for stage in STAGES:
        if not provider(plugins, stage) and (default := _default(catalogue, plugins, stage)):
            plugins.append(default)
        if not provider(plugins, "deployment"):
            raise left_empty(catalogue, "deployment")
    filled = tuple(filler.name for stage in STAGES if (filler := provider(plugins, stage)))
    plugins += [
        plugin
        for plugin in catalogue.plugins.values()
        if tuple(plugin.manifest.joins or ()) == filled and plugin not in plugins
    ]
    for plugin in plugins:
        _check_fits(plugin, plugins, filled)
    return tuple(plugins)


def left_empty(catalogue: Catalogue, stage: StageName) -> Illegal:
    choices = ", ".join(plugin.name for plugin in _providers(catalogue, stage))
    return _refusal(f"Nothing in the list provides {stage}. Put one of these in it: {choices}.")


def _installed(catalogue: Catalogue, name: str) -> Plugin:
    if name not in catalogue.plugins and all(broken.name != name for broken in catalogue.broken):
        installed = ", ".join(catalogue.plugins)
        raise _refusal(f"No plugin is called '{name}'. These are installed: {installed}.")
    return catalogue.get(name)


def _default(catalogue: Catalogue, plugins: Sequence[Plugin], stage: StageName) -> Plugin | None:
    names = {plugin.name for plugin in plugins}
    return next((p for p in _providers(catalogue, stage) if p.manifest.default_for in names), None)


def _providers(catalogue: Catalogue, stage: StageName) -> list[Plugin]:
    return [plugin for plugin in catalogue.plugins.values() if getattr(plugin.manifest, stage)]


def _check_fits(plugin: Plugin, plugins: Sequence[Plugin], filled: tuple[str, ...]) -> None:
    manifest = plugin.manifest
    fills = [getattr(manifest, stage) for stage in STAGES if provider(plugins, stage) is plugin]
    if (manifest.deployment or manifest.combat) and not fills:
        taken = " and ".join(f"'{n}' provides {s}" for n, s in zip(filled, STAGES, strict=False))
        raise _refusal(
            f"'{plugin.name}' would fill no stage, since {taken}. "
            "The first provider listed fills a stage: reorder or drop it."
        )
    if manifest.joins and tuple(manifest.joins) != filled:
        deployment, combat = manifest.joins
        raise _refusal(f"'{plugin.name}' needs '{deployment}' to deploy and '{combat}' to fight.")
    for needed in [*manifest.requires, *(name for stage in fills for name in stage.requires)]:
        if all(other.name != needed for other in plugins):
            raise _refusal(f"'{plugin.name}' needs '{needed}' here; add it to the list.")


def _refusal(detail: str) -> Illegal:
    return Illegal("ruleset", detail, "cannot-compose")
