"""Finding the rulesets in which to try a plugin."""

from collections.abc import Iterator, Sequence

from warband_core.errors import WarbandError
from warband_core.game.compositions import can_be_played, offered, offered_with
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.loading.catalogue import Catalogue, Plugin, imported_by
from warband_core.rules.loading.compose import resolve


def ruleset_for(plugin: Plugin | None, catalogue: Catalogue) -> list[str]:
    """The smallest that holds it, and the plugins that it imports from. Raises why none fits."""
    imported = set(imported_by(plugin, catalogue)) if plugin else set()
    fitting, failures = [], []
    for listed in _candidates(plugin, catalogue):
        try:
            ruleset = ruleset_of(resolve(catalogue, listed))
        except WarbandError as failure:
            failures.append(failure)
        else:
            names = {each.name for each in ruleset.plugins}
            size = len(imported - names), len(names), len(listed), ruleset.heavy
            fitting.append(((*size, listed), ruleset))
    if fitting:
        fitting.sort(key=lambda each: each[0])
        playable = (key for key, ruleset in fitting if can_be_played(ruleset, catalogue))
        return next(playable, fitting[0][0])[-1]
    failures.sort(key=lambda failure: failure.code == "cannot-compose")
    raise failures[0] if failures else WarbandError("cannot-compose", "No game is installed.")


def others_offered(plugin: Plugin, catalogue: Catalogue, tried: Sequence[str]) -> list[list[str]]:
    """The further rulesets in which the pages offer it."""
    if plugin.manifest.deployment or plugin.manifest.combat or plugin.manifest.joins:
        found = [[p.name for p in each] for each in offered(catalogue) if plugin in each]
    else:
        found = list(offered_with(plugin, catalogue).values())
    known = set(resolve(catalogue, tried))
    return [rules for rules in found if set(resolve(catalogue, rules)) != known]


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
