"""What is agreed when a game is created. `None` lifts a limit."""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core import Name, Value, View

Positive = Annotated[int, Meta(ge=1, le=1_000_000)]


class Options(Value):
    units_per_player: Positive | dict[Name, Positive] = 1
    """W2: one number for all, or a number by seat; a seat that is left out fields one."""
    unit_points: Positive | None = 100
    """W7: the most that a loadout may cost."""
    own_cards: bool = True
    """W7: whether players may invent cards."""
    quiet_rounds: Positive | None = 3
    """W22: this many rounds running without a damaging strike draw the game."""
    max_rounds: Positive | None = 20
    """W22: the game is drawn at the end of this round."""
    armour_strike: Literal["full", "half"] = "full"
    """W13: how much of its strength an ARMOUR strike removes."""
    defender_armour: Annotated[int, Meta(ge=0, le=3)] | None = None
    """W4: each Defender Unit's extra ARMOUR. `None` leaves it to the deployment: 0 in Warband's."""


def units_of(game: View, seat: str) -> int:
    """W2: how many Units a seat fields."""
    units = game.options(Options).units_per_player
    return units if isinstance(units, int) else units.get(seat, 1)
