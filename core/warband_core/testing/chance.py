"""The laws of throws and draws, tried at outcomes that random games would seldom reach."""

from collections.abc import Collection, Sequence
from random import Random

from warband_core.errors import PluginFailed
from warband_core.game.referee.chance import ImaginedChance
from warband_core.game.referee.position import Position
from warband_core.game.referee.reactions import Transition
from warband_core.rules.interface.decks import decks_in
from warband_core.rules.interface.events import Dealt, Thrown, ThrowWanted
from warband_core.rules.interface.messages import unwrapped
from warband_core.testing.faults import Move, PluginFault, crash


class _Extreme(ImaginedChance):
    """The highest faces for some purposes and ones for the rest; the first cards or the last."""

    def __init__(self, highest: Collection[str] = (), last: bool = False) -> None:
        super().__init__(Random(0))
        self._highest, self._last = highest, last

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        return (wanted.size if wanted.purpose in self._highest else 1,) * wanted.dice

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return tuple(cards[::-1] if self._last else cards)[:count]

    def __str__(self) -> str:
        highest = " and ".join(sorted(self._highest))
        dice = f"the dice for {highest} show their highest faces" if highest else "dice show ones"
        return f"{dice}, and draws give the {'last' if self._last else 'first'} cards by name"


class ChanceLaws:
    """Tries again each move that takes chance, and remembers which throws made a difference."""

    def __init__(self, plugin: str) -> None:
        self._plugin = plugin
        self._thrown: set[str] = set()
        self._mattered: set[str] = set()

    def check(self, before: Position, move: Move, played: Transition) -> None:
        events = unwrapped(played.events)
        purposes = {e.purpose for e in events if isinstance(e, Thrown) and not e.entered}
        decks = {e.deck for e in events if isinstance(e, Dealt)}
        if unknown := decks - decks_in(played.states).named.keys():
            fault = f"draws from '{min(unknown)}', which was never `Shuffled`"
            raise PluginFault(self._plugin, "chance", fault)
        if purposes or decks:
            lowest = self._outcome(before, move, _Extreme())
            self._outcome(before, move, _Extreme(purposes, last=True))
            self._thrown |= purposes
            for purpose in sorted(purposes - self._mattered):
                if self._outcome(before, move, _Extreme([purpose])) != lowest:
                    self._mattered.add(purpose)

    def without_effect(self) -> set[str]:
        """The purposes for which the highest faces always did just what the lowest did."""
        return self._thrown - self._mattered

    def _outcome(self, before: Position, move: Move, chance: _Extreme) -> list[object]:
        try:
            after = before.play(move.seat, move.action, chance)
        except PluginFailed as failure:
            fault, cause = f"{failure.what_it_did} when {chance}", crash("", failure, None).cause
            raise PluginFault(self._plugin, "chance", fault, cause) from None
        return [*(e for e in after.events if not isinstance(e, Thrown)), *after.states.values()]
