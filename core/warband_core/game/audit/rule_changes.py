"""Finding that a game's plugins were changed under it, with no new rules version."""

from collections.abc import Sequence

from warband_core.game.audit.recheck import recheck
from warband_core.game.setup import RulesVersion
from warband_core.game.state.game import Game
from warband_core.rules.interface.hooks import PROJECT
from warband_core.rules.interface.messages import Value
from warband_core.rules.loading.catalogue import Catalogue, Plugin


class RuleChange(Value):
    """Plugins whose code is no longer what a game began with."""

    plugins: tuple[str, ...]
    differs_at: int | None
    """The first entry that would now go otherwise. Without one, the rules may well be the same."""
    detail: str


def rule_change(game: Game) -> RuleChange | None:
    """Referee the game again if its plugins' code has changed, and claim no more than that shows.

    The details of a difference are left to `warband recheck`, since they could tell a secret.
    """
    changed = changed_plugins(game.setup.rules, game.catalogue)
    unexplained = unexplained_changes(game.setup.rules, game.catalogue)
    if game.unreadable or game.version_mismatch or not changed:
        return None
    if game.progress.result and not unexplained:
        return None  # After an upgrade, that is every old game.
    names = tuple(plugin.name for plugin in unexplained or changed)
    since = f"The code of {', '.join(names)} has changed since this game began"
    if (found := recheck(game.log, game.catalogue)).verdict == "differs":
        detail = (
            f"{since}, and so have its rules: entry {found.seq} would now go otherwise. "
            "By these rules the game fails its audit. Tell the host."
        )
        return RuleChange(names, found.seq, detail)
    if unexplained:
        detail = f"{since}, with no new rules version. Every move so far would go the same."
        return RuleChange(names, None, detail)
    return None


def changed_plugins(recorded: Sequence[RulesVersion], catalogue: Catalogue) -> list[Plugin]:
    installed = ((each, catalogue.plugins.get(each.name)) for each in recorded)
    return [plugin for each, plugin in installed if plugin and plugin.source != each.source]


def unexplained_changes(recorded: Sequence[RulesVersion], catalogue: Catalogue) -> list[Plugin]:
    """Those that neither have a new rules version nor come with Warband."""
    versions = {each.name: each.version for each in recorded}
    return [
        plugin
        for plugin in changed_plugins(recorded, catalogue)
        if plugin.manifest.version == versions[plugin.name] and not is_bundled(plugin)
    ]


def is_bundled(plugin: Plugin | None) -> bool:
    """Whether it comes with Warband, whose every release changes its files but keeps its rules."""
    return plugin is not None and plugin.origin.rpartition(" ")[0] == PROJECT
