"""The values that a tournament's actions and events are made of."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from warband_core.log.sealing import Sealed
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.setup import (
    Vp,
)

Status = Literal["active", "dropped", "disqualified"]
TableNumber = Annotated[int, Meta(ge=1, le=100_000)]
Lineup = tuple[str | None, ...]
"""A team's player for each board, or for each seat of its side. None where it has nobody."""


class Person(Value, omit_defaults=True):
    player: str
    name: Sealed
    club: Sealed | None = None
    faction: Sealed | None = None

    def seals(self) -> dict[str, Sealed]:
        parts = {"name": self.name, "club": self.club, "faction": self.faction}
        return {f"players/{self.player}/{part}": seal for part, seal in parts.items() if seal}


class Entering(Person, kw_only=True):
    draw: int
    """The last tiebreak, drawn at random: the higher ranks first."""


class Roster(Value, omit_defaults=True):
    """A team's players, in board order. Those beyond its size are reserves."""

    team: str
    players: tuple[str, ...]
    name: Sealed | UnsetType | None = UNSET
    """Left out, it stays. With none, a team goes by its players' names."""

    def seals(self) -> dict[str, Sealed]:
        return {f"teams/{self.team}/name": self.name} if self.name else {}


class Outcome(Value):
    winner: str | None
    vp: dict[str, Vp]
    forfeit: bool = False
    """Whether it was not played. With no winner, neither player came."""


class Seating(Value, omit_defaults=True):
    table: TableNumber
    players: Pair
    """Who win or lose here. A team does if it plays together, or has nobody on this board."""
    game: str | None = None
    teams: Pair | None = None
    match: int = 0
    board: int = 0
    """Both count from 1, where teams play on boards."""
    lineups: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    """Each side's players, where teams play together."""

    @property
    def entrants(self) -> Pair:
        return self.teams or self.players

    @property
    def pairing(self) -> int:
        return self.match or self.table


class Methods(Value):
    """The code that drew a round, each as `plugin/version`; None where it is not reproducible."""

    system: str | None
    tiebreaks: tuple[str | None, ...]
