"""Dice and cards that a test has chosen."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core.errors import Malformed
from warband_core.game.referee.chance import Chance, Nonces
from warband_core.rules.interface.events import Rolled, RollWanted, ThrowWanted
from warband_core.rules.interface.messages import SIDES, Events


class FixedChance(Chance):
    """Puts chosen faces and cards, while they last, in the place of another chance's."""

    def __init__(self, dice: Sequence[int] = (), cards: Sequence[str] = ()) -> None:
        self.dice, self.cards = [*dice], [*cards]

    def over(self, fair: Chance) -> Chance:
        self._fair = fair
        return self

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        rolled = self._fair.roll(wanted, nonces)
        return replace(rolled, faces={side: self._faces(rolled.faces[side], 6) for side in SIDES})

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        return self._faces(self._fair.throw(wanted), wanted.size)

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        chosen, self.cards = self.cards[:count], self.cards[count:]
        left = list(cards)
        for card in chosen:
            if card not in left:
                raise Malformed("malformed", f"The fixed card '{card}' is not left in the deck.")
            left.remove(card)
        return (*chosen, *self._fair.draw(left, count - len(chosen)))

    def proof(self) -> Events:
        return self._fair.proof()

    def _faces(self, fair: tuple[int, ...], size: int) -> tuple[int, ...]:
        chosen, self.dice = self.dice[: len(fair)], self.dice[len(fair) :]
        for face in chosen:
            if face not in range(1, size + 1):
                raise Malformed("malformed", f"A die of {size} faces cannot be fixed at {face!r}.")
        return (*chosen, *fair[len(chosen) :])
