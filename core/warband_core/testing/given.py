"""Tests that read given, when, then."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from warband_core.errors import Illegal
from warband_core.local import LocalGame
from warband_core.rules.interface.messages import Action, Event

Played = Action | Mapping[str, Any]


def given(game: LocalGame, *moves: tuple[str, Played]) -> "Given":
    """Play each `(seat, action)` in `game`. One that is refused raises `Illegal`."""
    for seat, action in moves:
        game.act(seat, action)
    return Given(game)


@dataclass(frozen=True, slots=True)
class Given:
    """A game in the position from which a test takes one action."""

    game: LocalGame

    def when(self, seat: str, action: Played, *, narration: str | None = None) -> "When":
        try:
            return When(self.game, self.game.act(seat, action, narration=narration), None)
        except Illegal as refusal:
            return When(self.game, [], refusal)


@dataclass(frozen=True, slots=True)
class When:
    """What came of that action: its events, or its refusal."""

    game: LocalGame
    events: list[Event]
    """Those that the acting seat sees."""
    refusal: Illegal | None

    def then(self, *expected: Event | type[Event]) -> Given:
        """The action was taken, and gave these events or kinds of event in order, among others."""
        __tracebackhide__ = True
        if self.refusal:
            raise AssertionError(f"The action was refused: {self.refusal}")
        rest = iter(self.events)
        for wanted in expected:
            if not any(wanted in (event, type(event)) for event in rest):
                gave = "".join(f"\n  {event}" for event in self.events)
                raise AssertionError(f"Expected, in this order, {wanted}. The action gave:{gave}")
        return Given(self.game)

    def then_refused(self, rule: str) -> Given:
        __tracebackhide__ = True
        if not self.refusal:
            raise AssertionError(f"Expected a refusal by {rule}. The action gave {self.events}")
        if self.refusal.rule != rule:
            raise AssertionError(f"Expected a refusal by {rule}, not: {self.refusal}")
        return Given(self.game)
