"""The compositions that a host offers: those that can be played. Others may still be asked for."""

import contextlib
from collections.abc import Sequence

from warband_core.errors import WarbandError
from warband_core.game.trial import fights_a_round, lacks_combat
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.loading.catalogue import Catalogue, Plugin, imported_by
from warband_core.rules.loading.compose import provider, resolve

Composition = tuple[Plugin, ...]


def offered(catalogue: Catalogue) -> list[Composition]:
    """Each deployment, alone or with each combat that can follow it. Whole games come first."""
    plugins = catalogue.plugins.values()
    fighters = [plugin.name for plugin in plugins if plugin.manifest.combat]
    found: list[Composition] = []
    for deployer in (plugin.name for plugin in plugins if plugin.manifest.deployment):
        for fighter in (*fighters, deployer):
            ruleset = _composed(catalogue, [deployer, fighter])
            if ruleset and ruleset.plugins not in found and can_be_played(ruleset, catalogue):
                found.append(ruleset.plugins)
    return sorted(found, key=len)


def offered_with(rule: Plugin, catalogue: Catalogue) -> dict[Composition, list[str]]:
    """The offered compositions that a house rule fits, each with the rules to list for both.

    One that imports from a plugin is taken to need it, if any composition can give it that.
    """
    fitting = {}
    for stages in offered(catalogue):
        listed = [plugin.name for plugin in stages]
        needed = [name for name in rule.manifest.requires if _is_house_rule(catalogue, name)]
        if _composed(catalogue, rules := list(dict.fromkeys([*listed, *needed, rule.name]))):
            fitting[stages] = rules
    imported = {name for name in imported_by(rule, catalogue) if name != rule.name}
    whole = {stages: rules for stages, rules in fitting.items() if imported.issubset(rules)}
    return whole or fitting


def can_be_played(ruleset: Ruleset, catalogue: Catalogue) -> bool:
    """Stages that were written for each other are trusted to be. Others are tried."""
    deployer, fighter = (provider(ruleset.plugins, stage) for stage in ("deployment", "combat"))
    if not (deployer and fighter):
        return not lacks_combat(ruleset, catalogue)
    return (
        deployer is fighter
        or any(plugin.manifest.joins for plugin in ruleset.plugins)
        or deployer.name in _written_for(fighter)
        or fighter.name in _written_for(deployer)
        or fights_a_round(ruleset)
    )


def _composed(catalogue: Catalogue, listed: Sequence[str]) -> Ruleset | None:
    with contextlib.suppress(WarbandError):
        return ruleset_of(resolve(catalogue, list(dict.fromkeys(listed))))
    return None


def _is_house_rule(catalogue: Catalogue, name: str) -> bool:
    plugin = catalogue.plugins.get(name)
    return plugin is not None and not (plugin.manifest.deployment or plugin.manifest.combat)


def _written_for(plugin: Plugin) -> set[str | None]:
    manifest = plugin.manifest
    stages = filter(None, (manifest.deployment, manifest.combat))
    return {manifest.default_for, *manifest.requires, *(n for s in stages for n in s.requires)}
