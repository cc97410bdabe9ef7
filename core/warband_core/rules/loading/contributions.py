"""What every installed plugin is asked for, outside any one game: bots, systems and tiebreaks."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import pluggy

from warband_core.decoding import as_id
from warband_core.errors import PluginFailed
from warband_core.rules.interface import hooks
from warband_core.rules.interface.bots import Bot
from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.packs.pack import choose_from

T = TypeVar("T", Bot, PairingSystem, Tiebreak)


class Contribution(NamedTuple, Generic[T]):
    """A bot, pairing system or tiebreak, with the plugin that offers it."""

    plugin: str
    it: T

    @contextlib.contextmanager
    def blamed(self) -> Iterator[T]:
        try:
            yield self.it
        except PluginFailed:
            raise
        except Exception as error:
            fault = f"raised {type(error).__name__} in '{self.it.id}'"
            raise PluginFailed(self.plugin, fault) from error


def bots(catalogue: Catalogue) -> dict[str, Contribution[Bot]]:
    return _gather(catalogue, "bots", Bot)


def pairing_systems(catalogue: Catalogue) -> dict[str, Contribution[PairingSystem]]:
    return _gather(catalogue, "pairing_systems", PairingSystem)


def tiebreaks(catalogue: Catalogue) -> dict[str, Contribution[Tiebreak]]:
    return _gather(catalogue, "tiebreaks", Tiebreak)


def pick(offered: dict[str, Contribution[T]], name: str) -> Contribution[T]:
    """Look up one that a stored log names. It may have been uninstalled since."""
    if as_id(name) not in offered:
        fault = f"is not installed here; {choose_from(name, offered)}"
        raise PluginFailed(name[:80], fault, "plugin-missing")
    return offered[as_id(name)]


def _gather(catalogue: Catalogue, hook: str, kind: Any) -> dict[str, Contribution[Any]]:
    return dict(_gathered(tuple(catalogue.plugins.values()), hook, kind))


@functools.lru_cache(maxsize=32)
def _gathered(plugins: tuple[Plugin, ...], hook: str, kind: Any) -> dict[str, Contribution[Any]]:
    """The first plugin to offer an id keeps it. One that fails here stops no other."""
    found: dict[str, Contribution[Any]] = {}
    for plugin in plugins:
        if callable(getattr(plugin.hooks, hook, None)):
            manager = pluggy.PluginManager(hooks.PROJECT)
            with contextlib.suppress(Exception):
                manager.register(plugin.hooks)
                answers: list[Any] = getattr(manager.hook, hook)()
                for each in (each for answer in answers for each in answer):
                    if isinstance(each, kind):
                        found.setdefault(each.id, Contribution(plugin.name, each))
    return found
