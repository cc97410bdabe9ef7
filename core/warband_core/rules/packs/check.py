"""Checking packs, and reading a plugin's content, outside any one game."""

import contextlib
from collections.abc import Sequence

from warband_core.errors import Illegal, PluginFailed
from warband_core.rules.calling.cache import ruleset_of
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.interface.messages import Value
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.content import check_owners, merge_content
from warband_core.rules.packs.pack import BadContent, Pack, PackMistake


def check_packs(packs: Sequence[Pack], catalogue: Catalogue) -> None:
    """Raise every mistake that a game with any of the packs' plugins would meet."""
    mistakes: dict[str, PackMistake] = {}
    for pack in packs:
        try:
            check_owners(pack, catalogue)
        except BadContent as bad:
            mistakes |= {str(mistake): mistake for mistake in bad.mistakes}
        needed = [name for name in pack.requires if name in catalogue.plugins]
        for owner in _readers(pack, catalogue):
            try:
                merge_content(simplest_ruleset(catalogue, [owner, *needed]), tuple(packs))
            except BadContent as bad:
                mistakes |= {str(mistake): mistake for mistake in bad.mistakes}
            except (Illegal, PluginFailed):
                # A joiner need not fit with what the pack requires; its own tables' plugins must.
                if owner in pack.tables:
                    raise
    if mistakes:
        raise BadContent(sorted(mistakes.values(), key=lambda m: (m.pack.origin, m.line or 0)))


def content_of(plugin: Plugin, catalogue: Catalogue, packs: Sequence[Pack]) -> Value | None:
    if plugin.manifest.content is None:
        return None
    return merge_content(simplest_ruleset(catalogue, [plugin.name]), tuple(packs))[plugin.name]


def _readers(pack: Pack, catalogue: Catalogue) -> list[str]:
    """The plugins whose tables a pack has, and the joiners whose content builds on theirs."""
    return [
        name
        for name, plugin in catalogue.plugins.items()
        if not pack.tables.keys().isdisjoint([name, *(plugin.manifest.joins or ())])
    ]


def simplest_ruleset(catalogue: Catalogue, names: Sequence[str]) -> Ruleset:
    """The smallest that has all these plugins."""
    listed: list[str] = []
    for manifest in (catalogue.get(name).manifest for name in names):
        listed += [*(manifest.joins or ()), *filter(None, [manifest.default_for])]
        listed += [*manifest.requires, manifest.name]
    # Whatever only deploys goes before what could also fight, or it would fill no stage.
    listed = sorted(dict.fromkeys(listed), key=lambda name: _rank(catalogue.get(name)))
    deployers = [name for name, plugin in catalogue.plugins.items() if plugin.manifest.deployment]
    # A house rule or a combat stage need not say which deployment it follows.
    for deployer in deployers if set(listed).isdisjoint(deployers) else ():
        with contextlib.suppress(Illegal, PluginFailed):
            return ruleset_of(resolve(catalogue, [deployer, *listed]))
    return ruleset_of(resolve(catalogue, listed))


def _rank(plugin: Plugin) -> tuple[bool, bool]:
    return not plugin.manifest.deployment, bool(plugin.manifest.combat)
