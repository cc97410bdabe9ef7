"""What a plugin's rules page shows. A plugin with no rulebook gets the rest all the same."""

import functools
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import to_builtins

from warband_core.errors import WarbandError
from warband_core.game.sentences import title_of
from warband_core.presets import Preset, installed_presets
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.interface.messages import tag_of
from warband_core.rules.interface.rulebook import Gallery, Rulebook
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.galleries import galleries_of
from warband_core.rules.packs.pack import Pack
from warband_core.wording import key_in_words
from warband_service.games.creation.rules_form import rulesets
from warband_service.site.rules.markdown import Book, render
from warband_service.web.citations import RuleLinks, rule_links, text_of_rules
from warband_service.web.json_schema import schema_of


class Option(NamedTuple):
    name: str
    default: str
    description: str


class RulesPage(NamedTuple):
    title: str
    book: Book
    links: RuleLinks
    galleries: list[Gallery]
    fault: str
    """Why its content cannot be shown."""
    options: list[Option]
    actions: list[tuple[str, str]]
    """Each with what its docstring says."""
    presets: dict[str, Preset]
    companions: list[Plugin]
    """The plugins that it can be in a game with, for a stage or because it requires them."""


def picture_address(plugin: str, picture: str) -> str:
    return f"/rules/{plugin}/{quote(picture)}"


@functools.lru_cache(maxsize=64)
def book_title(plugin: Plugin) -> str:
    return render(text_of_rules(plugin), {}, {}).title or title_of(plugin.name)


@functools.lru_cache(maxsize=64)
def rules_page(plugin: Plugin, catalogue: Catalogue, packs: tuple[Pack, ...]) -> RulesPage:
    manifest, rulebook = plugin.manifest, plugin.manifest.rulebook or Rulebook("")
    together = [each.rules for each in rulesets(catalogue) if plugin.name in each.rules]
    names = dict.fromkeys([plugin.name, *manifest.requires, *(n for r in together for n in r)])
    links = rule_links(catalogue, names)
    pictures = {name: picture_address(plugin.name, name) for name in rulebook.pictures}
    try:
        galleries, fault = galleries_of(plugin, catalogue, packs), ""
    except WarbandError as error:
        galleries, fault = [], error.detail
    presets = installed_presets(catalogue, packs).usable.items()
    return RulesPage(
        book_title(plugin),
        render(rulebook.text, pictures, links),
        links,
        galleries,
        fault,
        _options(plugin),
        [
            (key_in_words(tag_of(kind).partition(".")[2]), (kind.__doc__ or "").partition("\n")[0])
            for kind in all_actions(manifest)
        ],
        {key: preset for key, preset in presets if plugin in resolve(catalogue, preset.rules)},
        [catalogue.plugins[name] for name in list(names)[1:] if name in catalogue.plugins],
    )


def _options(plugin: Plugin) -> list[Option]:
    if (kind := plugin.manifest.options) is None:
        return []
    defaults = to_builtins(kind())
    return [
        Option(key_in_words(name), _shown(defaults.get(name, schema.get("default"))), about)
        for name, schema in schema_of(kind).get("properties", {}).items()
        for about in [schema.get("description", "")]
    ]


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value)) or "none"
    return {"True": "yes", "False": "no", "None": "none"}.get(str(value), str(value))
