"""What a form needs, to choose a game's rules and options."""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import to_builtins

from warband_core.errors import WarbandError
from warband_core.game.compositions import offered, offered_with
from warband_core.game.sentences import title_of
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import STAGES, provider
from warband_core.rules.packs.check import content_of
from warband_core.rules.packs.content import bundled_packs
from warband_service.hosting.host import Config
from warband_service.web.json_schema import schema_of


class RulesChoice(NamedTuple):
    label: str
    rules: list[str]
    summary: str


def rulesets(catalogue: Catalogue) -> list[RulesChoice]:
    """The games that can be played, whole games first."""
    found = []
    for plugins in offered(catalogue):
        named = dict.fromkeys(p.name for stage in STAGES if (p := provider(plugins, stage)))
        label = " with ".join(map(title_of, named)) + " combat" * (len(named) > 1)
        found.append(RulesChoice(label, [p.name for p in plugins], plugins[-1].manifest.summary))
    return found


def options_schema(
    plugin: Plugin, contents: list[Any], bringers: Sequence[str] = ()
) -> dict[str, Any] | None:
    """An option that says `x-ids-of: section` offers the ids of that section of the contents."""
    if plugin.manifest.options is None:
        return None
    return dict(_with_ids(schema_of(plugin.manifest.options), contents, bringers))


def _installed_contents(plugin: Plugin, config: Config) -> dict[str, Any]:
    """As JSON, by who brings it: a plugin's content alone, and with each other's additions."""
    additions = {plugin.name: list(config.packs)}
    for other in config.catalogue.plugins.values():
        with contextlib.suppress(WarbandError):
            brought = [pack for pack in bundled_packs(other) if plugin.name in pack.tables]
            if brought and other is not plugin:
                additions[other.name] = [*brought, *config.packs]
    contents = {}
    for name, packs in additions.items():
        with contextlib.suppress(WarbandError):  # One faulty pack must not hide the others.
            contents[name] = to_builtins(content_of(plugin, config.catalogue, packs)) or {}
    return contents


def _with_ids(schema: Any, contents: list[Any], bringers: Sequence[str]) -> Any:
    """With `bringers`, one for each content, `x-ids-by` says whose the ids are."""
    if isinstance(schema, list):
        return [_with_ids(each, contents, bringers) for each in schema]
    if not isinstance(schema, dict):
        return schema
    found = [list(each.get(schema.get("x-ids-of", ""), ())) for each in contents]
    filled = {key: _with_ids(value, contents, bringers) for key, value in schema.items()}
    if any(found):
        filled["enum"] = list(dict.fromkeys(key for ids in found for key in ids))
        if bringers:
            filled["x-ids-by"] = dict(zip(bringers, found, strict=True))
    return filled


def _installed_schema(plugin: Plugin, config: Config) -> Any:
    contents = _installed_contents(plugin, config)
    return options_schema(plugin, list(contents.values()), list(contents))


def house_rules(catalogue: Catalogue) -> list[Plugin]:
    """The plugins that fill no stage, and bring no bot, pairing system or tiebreak."""
    return [
        plugin
        for plugin in catalogue.plugins.values()
        for manifest in [plugin.manifest]
        if not (manifest.deployment or manifest.combat or manifest.joins or plugin.contributed)
    ]


def _fits(rule: Plugin, catalogue: Catalogue) -> list[list[str]]:
    return [[plugin.name for plugin in stages] for stages in offered_with(rule, catalogue)]


def ruleset_choices(config: Config) -> dict[str, Any]:
    """What the macro `ruleset_fields` needs."""
    catalogue, plugins = config.catalogue, config.catalogue.plugins.values()
    return {
        "rulesets": rulesets(catalogue),
        "house_rules": [rule.manifest for rule in house_rules(catalogue)],
        "fits": {rule.name: _fits(rule, catalogue) for rule in house_rules(catalogue)},
        "schemas": {p.name: _installed_schema(p, config) for p in plugins if p.manifest.options},
        "tournament_options": {p.name: p.manifest.tournament_options or {} for p in plugins},
    }
