"""The plugin under check, with a note kept of what its hooks were asked and answered."""

import dataclasses
import functools
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from warband_core.rules.interface.manifest import Stage
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.testing.chance import ChanceLaws
from warband_core.testing.leaks import Leaks
from warband_core.testing.spelling import Function, implementations, parts_of


class Spy:
    """Wraps a plugin's hooks, to record which are asked and what they answer."""

    def __init__(self, plugin: Plugin, catalogue: Catalogue) -> None:
        self.name = plugin.name
        self.hooks: dict[str, Function] = {}
        self.asked: set[str] = set()
        self.answered: set[str] = set()
        self.latest: dict[str, list[Any]] = {}
        """Each hook's answers, since somebody last cleared them."""
        self.seen: set[type] = set()
        """The kinds of action and event that were played."""
        self.leaks = Leaks()
        self.chance = ChanceLaws(plugin.name)
        stand_ins = {id(part): self._stand_in(part) for part in parts_of(plugin)}

        def stage(of: Stage | None) -> Stage | None:
            return of and dataclasses.replace(of, hooks=stand_ins[id(of.hooks)])

        self.manifest = manifest = plugin.manifest
        staged = dataclasses.replace(
            manifest, deployment=stage(manifest.deployment), combat=stage(manifest.combat)
        )
        self.catalogue = catalogue.extended()
        self.catalogue.plugins[self.name] = dataclasses.replace(
            plugin, manifest=staged, hooks=stand_ins[id(plugin.hooks)]
        )
        file = getattr(plugin.hooks, "__file__", None)
        self.folder = Path(file).parent if file else None

    def _stand_in(self, part: object) -> SimpleNamespace:
        watched = {
            f"{h}_{n}": self._watched(h, f) for n, (h, f) in enumerate(implementations(part))
        }
        return SimpleNamespace(**watched)

    def _watched(self, hook: str, function: Function) -> Function:
        if inspect.iscoroutinefunction(function):
            raise TypeError(f"`{hook}` must be a plain function, without `async`")

        @functools.wraps(function)
        def watched(*arguments: Any) -> Any:
            self.asked.add(hook)
            answer = function(*arguments)
            if isinstance(answer, Iterator):
                answer = list(answer)
            if answer is not None:
                self.latest.setdefault(hook, []).append(answer)
            if answer or answer is False:
                self.answered.add(hook)
            return answer

        marks = vars(watched)
        marks["warband_impl"] = marks["warband_impl"] | {"specname": hook}
        if hook != "manifest":
            self.hooks[hook] = watched
        return watched
