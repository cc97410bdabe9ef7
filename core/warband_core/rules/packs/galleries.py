"""A plugin's installed content as cards, for its rules page."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.rulebook import Gallery
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.packs.check import simplest_ruleset
from warband_core.rules.packs.content import merge_content, view_of_content
from warband_core.rules.packs.pack import Pack
from warband_core.wording import key_in_words, value_in_words


def galleries_of(plugin: Plugin, catalogue: Catalogue, packs: Sequence[Pack]) -> list[Gallery]:
    """Its own content, then what it adds to other plugins' or changes in it."""
    shown = _by_plugin(plugin, catalogue, packs)
    own, changed = shown.pop(plugin), []
    for other, with_it in shown.items():
        alone = _by_plugin(other, catalogue, packs)[other] if with_it else []
        usual = [face for gallery in alone for face in gallery.faces]
        for gallery in with_it:
            new = [n for n, face in enumerate(gallery.faces) if face not in usual]
            plans = tuple(gallery.plans[n] for n in new if n < len(gallery.plans))
            changed.append(Gallery(gallery.title, tuple(gallery.faces[n] for n in new), plans))
    # A joiner's section amends the other plugin's of that name, whose cards then say it all.
    amended = {gallery.title for gallery in changed if gallery.faces and plugin.manifest.joins}
    own = [gallery for gallery in own if gallery.title not in amended]
    return [gallery for gallery in [*own, *changed] if gallery.faces]


def _by_plugin(
    plugin: Plugin, catalogue: Catalogue, packs: Sequence[Pack]
) -> dict[Plugin, list[Gallery]]:
    ruleset = simplest_ruleset(catalogue, [plugin.name])
    content = merge_content(ruleset, tuple(packs))
    view = view_of_content(ruleset, content)
    return {
        each: ruleset.galleries(view, each.name) or _plain(to_builtins(content.get(each.name, {})))
        for each in ruleset.plugins
    }


def _plain(table: dict[str, dict[str, Any]]) -> list[Gallery]:
    """For a plugin that draws no cards of its own."""
    return [
        Gallery(key_in_words(section), tuple(_face(*thing) for thing in things.items()))
        for section, things in table.items()
    ]


def _face(thing_id: str, thing: object) -> Face:
    fields = dict(thing) if isinstance(thing, dict) else {"text": value_in_words(thing)}
    title, text = fields.pop("name", None) or key_in_words(thing_id), fields.pop("text", None) or ""
    numbers = [(key_in_words(name), value_in_words(value)) for name, value in fields.items()]
    return Face(str(title), text=str(text), numbers=tuple(pair for pair in numbers if pair[1]))
