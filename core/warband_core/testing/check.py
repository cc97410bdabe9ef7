"""Holding one plugin to the laws that every plugin must keep."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from warband_core.decoding import as_id
from warband_core.errors import Malformed, NotFound
from warband_core.presets import installed_presets
from warband_core.rules.interface.bots import Bot
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.interface.messages import tag_of
from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import OUTSIDE_GAMES, Catalogue, Plugin
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.content import bundled_packs, own_packs
from warband_core.rules.packs.galleries import galleries_of
from warband_core.rules.packs.pack import Pack, PackSource, choose_from
from warband_core.testing.faults import Checked, PluginFault, crash
from warband_core.testing.games import Unplayable, play_games
from warband_core.testing.playout import Playout, PlayoutConfig
from warband_core.testing.reproducible import check_reproducible
from warband_core.testing.rulesets import others_offered, ruleset_for
from warband_core.testing.second_process import check_in_second_process
from warband_core.testing.spelling import hook_mistakes, implementations
from warband_core.testing.spy import Spy
from warband_core.testing.tournaments import check_pairing, check_tiebreak

_MOST_ACTIONS = 2000
_SIDES = ([["Ann"], ["Bo"]], [["Ann"], ["Bo"]], [["Ann", "Cy"], ["Bo"]])
_PAIRS = [["Ann", "Cy"], ["Bo", "Di"]]


def check_plugin(
    plugin: str | os.PathLike[str],
    *,
    rules: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    packs: Sequence[PackSource] = (),
    files: Sequence[str | os.PathLike[str]] = (),
    games: int = 20,
    seed: int = 0,
    most_actions: int = _MOST_ACTIONS,
) -> Checked:
    """Check an installed plugin by its name, or a one-file plugin by its path.

    Raises `PluginFault`, an `AssertionError`, for a fault, and `WarbandError` for bad arguments.
    `files` are further one-file plugins that it needs.
    """
    __tracebackhide__ = True
    if games < 1:
        raise Malformed("malformed", "`games` must be at least 1.")
    is_file = not isinstance(plugin, str) or plugin.endswith(".py")
    paths = list(dict.fromkeys(Path(file).resolve() for file in [*files, *[plugin] * is_file]))
    catalogue = Catalogue.installed(paths)
    found = _find(catalogue, str(Path(plugin).resolve()) if is_file else as_id(str(plugin)))
    if mistakes := hook_mistakes(found, catalogue):
        raise PluginFault(found.name, "hooks", mistakes[0], "\n".join(mistakes[1:]))
    own = own_packs(packs, catalogue)
    if rules and found not in resolve(catalogue, rules := [*rules]):
        rules = [*rules, found.name] if _plays(found) else rules

    def settings(count: int, listed: Sequence[str] = rules) -> list[PlayoutConfig]:
        listed = listed or ruleset_for(found if _plays(found) else None, catalogue)
        return [
            PlayoutConfig(listed, _SIDES[n % 3], seed + n, options or {}, own) for n in range(count)
        ]

    spy, tried = None, []
    try:
        spy = Spy(found, catalogue)
        if _plays(found):
            played = play_games(spy, settings(games), most_actions)
            tried.append(_tally(played, settings(games)))
            if spy.leaks.has_met_any:
                # So that every seat has a team-mate, if the rules allow it.
                pairs = [replace(each, sides=_PAIRS) for each in settings(games)[::2]]
                with contextlib.suppress(Unplayable):
                    played += (in_pairs := play_games(spy, pairs, most_actions))
                    tried.append(f"Games of 2 against 2, to look for leaks: {len(in_pairs)}.")
                spy.leaks.check(found.name)
            _check_rules_page(spy, own)
            check_in_second_process(found.name, paths, played)
            fewer = games // 10 or int(bool(found.manifest.deployment or found.manifest.combat))
            first = played[0].setting.rules
            for other in others_offered(found, catalogue, first) if fewer and not rules else ():
                # The options and the limit may suit the first ruleset alone.
                with contextlib.suppress(Unplayable):
                    limit = max(most_actions, _MOST_ACTIONS)
                    wanted = settings(fewer, other)
                    tried.append(_tally(play_games(spy, wanted, limit), wanted))
        for thing in _offered(spy, catalogue):
            if isinstance(thing, Bot):
                played = play_games(spy, settings(max(1, games // 10)), most_actions, thing)
                listed = played[0].setting.rules
                tried.append(
                    f"Games of {', '.join(listed)} by the bot '{thing.id}': {len(played)}."
                )
            elif isinstance(thing, PairingSystem):
                tried.append(check_pairing(found.name, thing, seed))
            else:
                tried.append(check_tiebreak(found.name, thing, seed))
        tried += check_reproducible(found.name, catalogue, paths, seed)
    except Unplayable as refusal:
        if rules or options or packs:
            raise
        raise PluginFault(found.name, "stuck", "lets no game begin", refusal.detail) from None
    except PluginFault as fault:
        raise fault.with_traceback(None) from None
    except (Exception, SystemExit) as error:
        raise crash(found.name, error, spy.folder if spy else None) from None
    if not tried or (spy.hooks and not spy.asked):
        why = "was never asked anything; give rules, options or packs that bring it into play"
        raise PluginFault(found.name, "untried", why)
    return Checked(found.name, tuple(tried), tuple(_untried(spy)))


def _tally(played: Sequence[Playout], wanted: Sequence[PlayoutConfig]) -> str:
    actions, listed = sum(len(each.moves) for each in played), played[0].setting.rules
    tally = f"Games of {', '.join(listed)}: {len(played)}, with {actions} actions."
    begun = {each.setting.seed for each in played}
    if refused := [each.sides for each in wanted if each.seed not in begun]:
        seats = " or ".join(sorted({f"{len(a)} against {len(b)}" for a, b in refused}))
        tally += f" Left out: {len(refused)}, since the rules refuse {seats}."
    return tally


def _find(catalogue: Catalogue, wanted: str) -> Plugin:
    """By name or by origin. Of two with one name, the one that was left out is the news."""
    for broken in catalogue.broken:
        if not broken.hook and wanted in (broken.name, broken.origin):
            cause = f"{broken.why}\n{broken.where}".strip()
            raise PluginFault(broken.name, "loading", f"did not load from {broken.origin}", cause)
    for plugin in catalogue.plugins.values():
        if wanted in (plugin.name, plugin.origin):
            return plugin
    fix = choose_from(wanted, catalogue.plugins)
    raise NotFound("no-such-plugin", f"No plugin called '{wanted}' is installed; {fix}.")


def _plays(plugin: Plugin) -> bool:
    manifest = plugin.manifest
    hooks = {hook for hook, _ in implementations(plugin.hooks)} - {"manifest", *OUTSIDE_GAMES}
    return bool(hooks or manifest.deployment or manifest.combat or manifest.packs)


def _check_rules_page(spy: Spy, packs: Sequence[Pack]) -> None:
    plugin = spy.catalogue.plugins[spy.name]
    if "galleries" in spy.hooks:
        galleries_of(plugin, spy.catalogue, packs)
    presets = installed_presets(spy.catalogue, tuple(packs))
    if told := [str(each) for each in presets.mistakes if each.pack in bundled_packs(plugin)]:
        raise PluginFault(spy.name, "presets", "has a faulty preset", "\n".join(told))


def _offered(spy: Spy, catalogue: Catalogue) -> Iterator[Bot | PairingSystem | Tiebreak]:
    """Asked directly, since a service passes over a plugin that fails here."""
    for hook, kind in OUTSIDE_GAMES.items():
        for thing in (spy.hooks[hook]() or ()) if hook in spy.hooks else ():
            if not isinstance(thing, Bot | PairingSystem | Tiebreak) or type(thing) is not kind:
                fault = f"must answer `{hook}` with a list of {kind.__name__}"
                raise PluginFault(spy.name, "hooks", fault)
            keeper = getattr(contributions, hook)(catalogue)[thing.id].plugin
            if keeper != spy.name:
                fault = f"offers '{thing.id}' in `{hook}`, an id that '{keeper}' already has"
                raise PluginFault(spy.name, "hooks", fault)
            yield thing


def _untried(spy: Spy) -> Iterator[str]:
    silent = spy.asked - spy.answered - {"review_content", "check_setup", "check"}
    kinds = [*all_actions(spy.manifest), *spy.manifest.events]
    for title, names in (
        ("Hooks never asked", spy.hooks.keys() - spy.asked),
        ("Hooks that never had an effect", silent),
        ("Never played", {tag_of(kind) for kind in kinds if kind not in spy.seen}),
        ("Throws that never had an effect", spy.chance.without_effect()),
    ):
        if names:
            yield f"{title}: {', '.join(sorted(names))}."
