"""Finding a ruleset in which to try a plugin."""

import inspect
from collections.abc import Iterator

from warband_core.errors import WarbandError
from warband_core.rules.calling.ruleset import ruleset_of
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import resolve


def ruleset_for(plugin: Plugin | None, catalogue: Catalogue) -> list[str]:
    """The smallest that holds it, and the plugins that it imports from. Raises why none fits."""
    imported = set(_imported_by(plugin, catalogue)) if plugin else set()
    fitting, failures = [], []
    for listed in _candidates(plugin, catalogue):
        try:
            ruleset = ruleset_of(resolve(catalogue, listed))
        except WarbandError as failure:
            failures.append(failure)
        else:
            names = {each.name for each in ruleset.plugins}
            fitting.append((len(imported - names), len(names), len(listed), ruleset.heavy, listed))
    if fitting:
        return min(fitting)[-1]
    failures.sort(key=lambda failure: failure.code == "cannot-compose")
    raise failures[0] if failures else WarbandError("cannot-compose", "No game is installed.")


def _candidates(plugin: Plugin | None, catalogue: Catalogue) -> Iterator[list[str]]:
    plugins = catalogue.plugins.values()
    own = [*plugin.manifest.requires, plugin.name] if plugin else []
    for deployment in (p for p in plugins if p.manifest.deployment):
        yield list(dict.fromkeys([deployment.name, *own]))
        for combat in (p for p in plugins if p.manifest.combat):
            stages = [deployment, combat]
            if deployment.manifest.combat:
                stages.reverse()  # The first provider listed fills a stage.
            needed = [name for each in stages for name in each.manifest.requires]
            yield list(dict.fromkeys([*(each.name for each in stages), *needed, *own]))


def _imported_by(plugin: Plugin, catalogue: Catalogue) -> Iterator[str]:
    modules = {
        f"{value.__name__ if inspect.ismodule(value) else getattr(value, '__module__', '')}."
        for value in getattr(plugin.hooks, "__dict__", {}).values()
    }
    for other in catalogue.plugins.values():
        package = getattr(other.hooks, "__package__", None)
        if package and any(module.startswith(f"{package}.") for module in modules):
            yield other.name
