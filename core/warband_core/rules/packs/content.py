"""Merging packs into the content that a game is played with."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import msgspec

from warband_core.decoding import as_id, convert
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.answers import Mistake
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.view import Progress, Terms, View
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.packs.lines import loosely
from warband_core.rules.packs.pack import (
    PRESETS,
    BadContent,
    Pack,
    PackMistake,
    PackSource,
    choose_from,
    read_pack,
)
from warband_core.rules.packs.things import respelt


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
    """Refuse a table that no installed plugin reads: it is most likely a misspelling."""
    owners = [name for name, plugin in catalogue.plugins.items() if plugin.manifest.content]
    mistakes = [
        Mistake(
            (name,), "No installed plugin reads this table", choose_from(name, [*owners, PRESETS])
        )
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
    unread: set[str] = set()
    content = {
        plugin.name: _merge_table(plugin.name, plugin.manifest.content, packs, mistakes, unread)
        for plugin in ruleset.plugins
        if plugin.manifest.content
    }
    for found in _review(ruleset, content, packs):
        # Whatever names a thing that could not be read will be in order once that is.
        told = as_id(found.mistake.problem)
        if not any(name in told for name in unread):
            mistakes.append(found if found.pack in extra else _with_cause(found, packs, extra))
    if mistakes:
        raise BadContent(mistakes)
    return content


def _merge_table(
    plugin: str,
    kind: type[Value],
    packs: Sequence[Pack],
    mistakes: list[PackMistake],
    unread: set[str],
) -> Value:
    """What can be read of a plugin's table. The ids and names of the rest go to `unread`."""
    sections = {loosely(field.encode_name): field for field in msgspec.structs.fields(kind)}
    merged: dict[str, dict[str, Any]] = {}
    for pack in packs:
        found: list[Mistake] = []
        for section, things in pack.tables.get(plugin, {}).items():
            if (field := sections.get(loosely(section))) is None:
                fix = choose_from(section, [field.encode_name for field in sections.values()])
                found.append(Mistake((plugin, section), "No such section", fix))
                unread.update(things)
                continue
            for name, given in things.items():
                known = len(found)
                thing = respelt(given, get_args(field.type)[1], (plugin, section, name), found)
                if len(found) == known:
                    merged.setdefault(field.encode_name, {})[name] = thing
                else:
                    title = thing.get("name") if isinstance(thing, dict) else None
                    unread.update([name, as_id(str(title or "")) or name])
        mistakes += (PackMistake(pack, mistake) for mistake in found)
    return convert(merged, kind, "The content")


def _with_cause(found: PackMistake, packs: Sequence[Pack], extra: Sequence[Pack]) -> PackMistake:
    """Add to a mistake in a plugin's own pack who replaced the thing that it builds on."""
    bundled = {place for pack in packs if pack not in extra for place in _places(pack)}
    causes = [
        f"{pack.origin} replaces {', '.join(replaced[:8])}"
        for pack in packs
        if pack in extra and (replaced := [p[-1] for p in _places(pack) if p in bundled])
    ]
    if not causes:
        return found
    place, problem = found.mistake.place, f"{found.mistake.problem}, since {' and '.join(causes)}"
    fix = f"give yours a new id, or replace [{'.'.join(place[:3])}] too"
    return PackMistake(found.pack, Mistake(place, problem, fix))


def _places(pack: Pack) -> Iterator[tuple[str, str, str]]:
    for plugin, table in pack.tables.items():
        for section, things in table.items():
            yield from ((plugin, section, name) for name in things)


def view_of_content(ruleset: Ruleset, content: dict[str, Value]) -> View:
    """A game with no seats and the default options, for hooks that read only content."""
    return View(default_terms(ruleset, content, ()), Progress(), ruleset.first_states)


def default_terms(ruleset: Ruleset, content: dict[str, Value], seats: tuple[str, ...]) -> Terms:
    """For a game that no log will hold, with each plugin's own version and default options."""
    manifests = [plugin.manifest for plugin in ruleset.plugins]
    return Terms(
        seats=seats,
        versions={manifest.name: manifest.version for manifest in manifests},
        options={m.options: m.options() for m in manifests if m.options},
        content={type(table): table for table in content.values()},
        published=ruleset.published,
    )


def _review(
    ruleset: Ruleset, content: dict[str, Value], packs: Sequence[Pack]
) -> Iterator[PackMistake]:
    for plugin, mistake in ruleset.review_content(view_of_content(ruleset, content)):
        section, name = (as_id(key) for key in (*mistake.place, "", "")[:2])
        holders = [pack for pack in packs if name in pack.tables.get(plugin, {}).get(section, {})]
        pack = (holders or packs or [Pack("The content", {})])[-1]
        yield PackMistake(pack, Mistake((plugin, *mistake.place), mistake.problem, mistake.fix))
