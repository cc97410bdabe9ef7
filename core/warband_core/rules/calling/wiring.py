"""Which plugins answer each hook in one composition, and in what order."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import pluggy

from warband_core.errors import PluginFailed, blaming
from warband_core.rules.calling.implementation import Implementation
from warband_core.rules.calling.type_check import fit_for, hints_of
from warband_core.rules.interface import hooks
from warband_core.rules.loading.catalogue import Plugin
from warband_core.rules.loading.compose import provider

_REORDERING = ("tryfirst", "trylast", "wrapper", "hookwrapper")


class Wiring:
    """Each hook's implementations in one composition, checked against its specification."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.implementations: dict[str, list[Implementation]] = {}
        """By hook, in the order in which they are asked."""
        self._owners: dict[str, set[str]] = {}
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        for plugin in plugins:
            if plugin.manifest.publishes:
                try:
                    self._manager.add_hookspecs(plugin.manifest.publishes)  # type: ignore[arg-type]
                except ValueError as error:
                    raise misfit(plugin.name, f"cannot publish its hooks: {error}") from error
        for plugin, part in _parts_in_order(plugins):
            with blaming(plugin.name, "looking up its hooks"):
                self._wire(plugin.name, part)

    def _owner_of(self, module: str) -> str | None:
        """The plugin whose hooks a module holds, unless it holds those of several."""
        owners = self._owners.get(module, set())
        return next(iter(owners)) if len(owners) == 1 else None

    def _wire(self, plugin: str, part: object) -> None:
        # Not subset_hook_caller, which filters its plugins again on every call.
        alone = pluggy.PluginManager(hooks.PROJECT)
        try:
            self._manager.register(part, plugin)
            self._manager.check_pending()
            self._manager.unregister(part)
            alone.register(part)
        except (pluggy.PluginValidationError, ValueError) as error:
            raise misfit(plugin, f"does not fit this ruleset's hooks: {error}") from error
        specified = {name: c.spec for name, c in vars(self._manager.hook).items() if c.spec}
        implemented = vars(alone.hook)
        for name, spec in specified.items():
            if call := implemented.get(name):
                for implementation in call.get_hookimpls():
                    _check_plain(plugin, name, implementation)
                    self._owners.setdefault(implementation.function.__module__, set()).add(plugin)
                fits = fit_for(hints_of(spec.function).get("return", Any))
                takes = frozenset(each for one in call.get_hookimpls() for each in one.argnames)
                wired = Implementation(plugin, name, call.__call__, fits, self._owner_of, takes)
                self.implementations.setdefault(name, []).append(wired)
            elif not implemented and name != "manifest" and callable(getattr(part, name, None)):
                raise misfit(plugin, f"must mark its `{name}` with @hookimpl")


def misfit(plugin: str, fault: str) -> PluginFailed:
    return PluginFailed(plugin, fault, "plugin-misfit")


def _check_plain(plugin: str, hook: str, implementation: pluggy.HookImpl) -> None:
    if inspect.iscoroutinefunction(implementation.function):
        raise misfit(plugin, f"must implement `{hook}` as a plain function, without `async`")
    for option in _REORDERING:
        if getattr(implementation, option):
            raise misfit(plugin, f"must drop `{option}` from `{hook}`: the ruleset sets the order")


def _parts_in_order(plugins: Sequence[Plugin]) -> Iterator[tuple[Plugin, object]]:
    """House rules, joiners, combat, deployment. An object with several roles is asked once."""
    combat, deployment = provider(plugins, "combat"), provider(plugins, "deployment")
    others = [plugin for plugin in plugins if plugin not in (combat, deployment)]
    parts = [(p, p.hooks) for p in sorted(others, key=lambda p: p.manifest.joins is not None)]
    if combat and combat.manifest.combat:
        parts.append((combat, combat.manifest.combat.hooks))
        if combat is not deployment:
            parts.append((combat, combat.hooks))
    if deployment and deployment.manifest.deployment:
        parts += [(deployment, deployment.manifest.deployment.hooks)]
        parts += [(deployment, deployment.hooks)]
    yield from {(plugin, id(part)): (plugin, part) for plugin, part in parts}.values()
