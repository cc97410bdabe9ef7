"""One plugin's implementation of one hook, reached alone so that every fault has an owner."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from warband_core.errors import PluginFailed
from warband_core.rules.calling.type_check import Fit

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False)
class Implementation:
    """One plugin's function for one hook, called so that any failure names the plugin."""

    plugin: str
    hook: str
    call: Callable[..., list[Any]]
    """pluggy's hook caller. It gives a list, which is empty if the plugin answers None."""
    fits: Fit
    owner_of: Callable[[str], str | None]
    """The plugin that a module belongs to."""
    takes: frozenset[str] = frozenset()
    """The hook's arguments that it asks for."""

    def ask(self, arguments: Mapping[str, Any]) -> list[Any]:
        return self.fitting(self.ask_unchecked(arguments))

    def ask_unchecked(self, arguments: Mapping[str, Any]) -> list[Any]:
        try:
            answers = self.call(**arguments)
            if answers and hasattr(answers[0], "__next__"):
                # Run here, so that a generator's faults are its plugin's too.
                answers[0] = list(answers[0])
        except BaseException as error:
            self.blame(error)
        return answers

    def fitting(self, answers: list[T]) -> list[T]:
        for answer in answers:
            if not self.fits(answer):
                kind = type(answer).__name__
                fault = f"gave an answer ({kind}) that does not fit the type of `{self.hook}`"
                raise PluginFailed(self.plugin, fault)
        return answers

    def blame(self, error: BaseException) -> NoReturn:
        """Name the innermost plugin, which may have handed a function to the one called."""
        if isinstance(error, PluginFailed | KeyboardInterrupt):
            raise error
        plugin = self.plugin
        for frame, _ in traceback.walk_tb(error.__traceback__):
            plugin = self.owner_of(frame.f_globals.get("__name__", "")) or plugin
        # The exception's own words stay out: they could tell a secret.
        raise PluginFailed(plugin, f"raised {type(error).__name__} in `{self.hook}`") from error
