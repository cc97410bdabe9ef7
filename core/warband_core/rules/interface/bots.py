"""What a bot is given, and what it gives. It knows only what its seat knows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from warband_core.rules.interface.answers import Offer
from warband_core.rules.interface.messages import Action, Side
from warband_core.rules.interface.view import View


class Outlook(Protocol):
    """A position that a bot can think ahead from. Where that would take a secret of the other
    side, its methods raise `WarbandError` or know of no offer."""

    @property
    def view(self) -> View: ...

    def waiting_for(self) -> list[str]: ...

    def offers(self, seat: str) -> list[Offer]: ...

    def after(self, seat: str, action: Action, random: Random) -> "Outlook":
        """The position that an offered action would give, with dice imagined from `random`."""

    def guessed(self, random: Random) -> "Outlook":
        """This position with the plugins' guesses at its secrets; itself, if they make none."""

    def worth(self, side: Side) -> float:
        """The sum of the plugins' answers to `appraise`."""


@dataclass(frozen=True, slots=True)
class Turn:
    seat: str
    offers: Sequence[Offer]
    """Never empty, and none needs a narration."""
    outlook: Outlook
    random: Random


@dataclass(frozen=True, slots=True, kw_only=True)
class Bot:
    id: str
    name: str
    choose: Callable[[Turn], Action]
