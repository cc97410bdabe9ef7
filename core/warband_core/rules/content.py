"""Merging packs into the content that a game is played with."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import msgspec

from warband_core.decoding import as_id, convert
from warband_core.errors import Malformed
from warband_core.rules.answers import Mistake
from warband_core.rules.catalogue import Catalogue, Plugin
from warband_core.rules.messages import Value
from warband_core.rules.packs import (
    BadContent,
    Pack,
    PackMistake,
    PackSource,
    choose_from,
    read_pack,
)
from warband_core.rules.ruleset import Ruleset
from warband_core.rules.view import Progress, Terms, View


@functools.lru_cache(maxsize=256)
def bundled_packs(plugin: Plugin) -> tuple[Pack, ...]:
    return tuple(read_pack(pack, f"The pack of '{plugin.name}'") for pack in plugin.manifest.packs)


def own_packs(sources: Sequence[PackSource], catalogue: Catalogue) -> list[Pack]:
    """The packs that somebody brings to one game."""
    packs = [read_pack(source, f"Pack {number}") for number, source in enumerate(sources, 1)]
    for pack in packs:
        check_owners(pack, catalogue)
    return packs


def check_owners(pack: Pack, catalogue: Catalogue) -> None:
    """A table that no installed plugin reads is most likely a misspelling."""
    owners = [name for name, plugin in catalogue.plugins.items() if plugin.manifest.content]
    mistakes = [
        Mistake((name,), "No installed plugin reads this table", choose_from(name, owners))
        for name in pack.tables
        if name not in owners
    ] + [
        Mistake(("requires",), f"The plugin '{name}' is not installed", "install it")
        for name in pack.requires
        if name not in catalogue.plugins
    ]
    if mistakes:
        raise BadContent(PackMistake(pack, mistake) for mistake in mistakes)


@functools.lru_cache(maxsize=32)
def merge_content(ruleset: Ruleset, extra: tuple[Pack, ...]) -> dict[str, Value]:
    """Each plugin's content: the plugins' own packs, then `extra`. A later id replaces one."""
    names = {plugin.name for plugin in ruleset.plugins}
    by_depth = sorted(
        ruleset.plugins,
        key=lambda plugin: not (plugin.manifest.deployment or plugin.manifest.combat),
    )
    packs = [pack for plugin in by_depth for pack in bundled_packs(plugin)] + list(extra)
    packs = [pack for pack in packs if names.issuperset(pack.requires)]
    mistakes: list[PackMistake] = []
    content = {
        plugin.name: _merge_table(plugin.name, plugin.manifest.content, packs, mistakes)
        for plugin in ruleset.plugins
        if plugin.manifest.content
    }
    if mistakes or (mistakes := list(_review(ruleset, content, packs))):
        raise BadContent(mistakes)
    return content


def _merge_table(
    plugin: str, kind: type[Value], packs: Sequence[Pack], mistakes: list[PackMistake]
) -> Value:
    sections = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    merged: dict[str, dict[str, Any]] = {}
    for pack in packs:
        for section, things in pack.tables.get(plugin, {}).items():
            if section not in sections:
                fix = choose_from(section, sections)
                mistakes.append(
                    PackMistake(pack, Mistake((plugin, section), "No such section", fix))
                )
                continue
            shape = get_args(sections[section].type)[1]
            for name, thing in things.items():
                try:
                    merged.setdefault(section, {})[name] = convert(thing, shape, "It")
                except Malformed as error:
                    mistake = _explain(error.detail, (plugin, section, name), shape)
                    mistakes.append(PackMistake(pack, mistake))
    return convert(merged, kind, "The content")


def _explain(detail: str, place: tuple[str, ...], shape: Any) -> Mistake:
    """Turn msgspec's message into a place, a problem and a fix."""
    problem, _, path = detail.removeprefix("It is not valid: ").partition(" - at `")
    inner = tuple(re.findall(r"[\w-]+", path.partition("$")[2]))
    fix = "change it to fit"
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem):
        known = () if inner else getattr(shape, "__struct_encode_fields__", ())
        fix = choose_from(unknown[1].lower(), known) if known else "remove or respell it"
        return Mistake((*place, *inner, unknown[1]), "No such field", fix)
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        problem, fix = f"'{missing[1]}' is missing", "add it"
    elif expected := re.match(r"Expected (.*?)(, got .*)?\.?$", problem):
        fix = f"give {expected[1]}"
    return Mistake((*place, *inner), problem, fix)


def _review(
    ruleset: Ruleset, content: dict[str, Value], packs: Sequence[Pack]
) -> Iterator[PackMistake]:
    manifests = [plugin.manifest for plugin in ruleset.plugins]
    terms = Terms(
        seats=(),
        versions={manifest.name: manifest.version for manifest in manifests},
        options={m.options: m.options() for m in manifests if m.options},
        content={type(table): table for table in content.values()},
        published=ruleset.published,
    )
    for plugin, mistake in ruleset.review_content(View(terms, Progress(), ruleset.first_states)):
        section, name = (as_id(key) for key in (*mistake.place, "", "")[:2])
        holders = [pack for pack in packs if name in pack.tables.get(plugin, {}).get(section, {})]
        pack = (holders or packs or [Pack("The content", {})])[-1]
        yield PackMistake(pack, Mistake((plugin, *mistake.place), mistake.problem, mistake.fix))
