"""What a check finds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from warband_core.decoding import encode
from warband_core.errors import PluginFailed
from warband_core.game.referee.reactions import EndlessReaction
from warband_core.rules.interface.messages import Action, Value
from warband_core.rules.loading.catalogue import raised_at

Law = Literal[
    "loading", "hooks", "crash", "illegal-offer", "stuck", "endless-game", "endless-reaction",
    "random-outcome", "encoding", "undo", "mutated-state", "fold", "sentence", "bot", "pairing",
    "tiebreak", "presets", "untried", "leak", "chance", "interrupt",
]  # fmt: skip

_MOST_SHOWN = 60


class Move(NamedTuple):
    """One action of a trial game."""

    seat: str
    action: Action
    narrated: bool = False

    def __str__(self) -> str:
        return f"{self.seat} {encode(self.action).decode()}"


class Checked(Value):
    """A check that found no fault."""

    plugin: str
    tried: tuple[str, ...]
    untried: tuple[str, ...]
    """What the check never reached, and so says nothing about."""


class PluginFault(AssertionError):
    """A plugin broke `law`. Where a game shows it, `moves` are the shortest one found."""

    def __init__(self, plugin: str, law: Law, fault: str, cause: str = "") -> None:
        super().__init__(plugin, law, fault, cause)
        self.plugin, self.law, self.cause = plugin, law, cause
        self.detail = f"The plugin '{plugin}' {fault.rstrip('.')}."
        self.setting = ""
        self.moves: Sequence[Move] = ()

    def __str__(self) -> str:
        lines = [f"{self.detail} [{self.law}]", *(f"  {line}" for line in self.cause.splitlines())]
        if self.setting:
            moves = [f"{number:>4}. {move}" for number, move in enumerate(self.moves, 1)]
            if self.law == "endless-game" and len(moves) > _MOST_SHOWN:
                moves[10:-10] = ["      …"]
            lines += ["", f"The shortest game found that shows it ({self.setting}):"]
            lines += moves or ["      It shows before anybody acts."]
        return "\n".join(lines)


def error_and_place(error: BaseException, folder: Path | None) -> str:
    """A plugin's exception and its line, for its author. Players never see these."""
    while isinstance(error, PluginFailed) and error.__cause__:
        error = error.__cause__
    if isinstance(error, PluginFailed):
        return ""
    return f"{type(error).__name__}: {error}\n{raised_at(error, folder)}".strip()


def crash(plugin: str, error: BaseException, folder: Path | None) -> PluginFault:
    if not isinstance(error, PluginFailed):
        fault = f"led to {type(error).__name__}"
        return PluginFault(plugin, "crash", fault, error_and_place(error, folder))
    fault = error.what_it_did
    law: Law = "endless-reaction" if isinstance(error, EndlessReaction) else "crash"
    if error.plugin != plugin:
        fault = f"was in a game in which '{error.plugin}' {fault}"
    return PluginFault(plugin, law, fault, error_and_place(error, folder))
