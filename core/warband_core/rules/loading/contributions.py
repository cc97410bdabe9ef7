"""What every installed plugin is asked for, outside any one game: bots, systems and tiebreaks."""

import contextlib
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from warband_core.decoding import as_id
from warband_core.errors import PluginFailed, blaming
from warband_core.rules.interface.bots import Bot
from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.pack import choose_from

T = TypeVar("T", Bot, PairingSystem, Tiebreak)


class Contribution(NamedTuple, Generic[T]):
    """A bot, pairing system or tiebreak, with the plugin that offers it."""

    plugin: str
    it: T

    @contextlib.contextmanager
    def blamed(self) -> Iterator[T]:
        with blaming(self.plugin, f"'{self.it.id}'"):
            yield self.it


def bots(catalogue: Catalogue) -> dict[str, Contribution[Bot]]:
    return _gather(catalogue, "bots")


def pairing_systems(catalogue: Catalogue) -> dict[str, Contribution[PairingSystem]]:
    return _gather(catalogue, "pairing_systems")


def tiebreaks(catalogue: Catalogue) -> dict[str, Contribution[Tiebreak]]:
    return _gather(catalogue, "tiebreaks")


def pick(offered: dict[str, Contribution[T]], name: str) -> Contribution[T]:
    """Look up one that a stored log names. It may have been uninstalled since."""
    if as_id(name) not in offered:
        fault = f"is not installed here; {choose_from(name, offered)}"
        raise PluginFailed(name[:80], fault, "plugin-missing")
    return offered[as_id(name)]


def _gather(catalogue: Catalogue, hook: str) -> dict[str, Contribution[Any]]:
    """The first plugin to offer an id keeps it."""
    found: dict[str, Contribution[Any]] = {}
    for plugin in catalogue.plugins.values():
        for each in plugin.contributed.get(hook, ()):
            found.setdefault(each.id, Contribution(plugin.name, each))
    return found
