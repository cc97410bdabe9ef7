"""A round's tables and its clock, as they stand."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from warband_core.game.clock.terms import ClockTerms
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.parts import Outcome, Seating


class Arrangement(Value):
    """How a league's game came about."""

    by: str
    at: str
    agreed: frozenset[str] = frozenset()
    """The players who have taken it up, and so for whom it counts towards their most games."""
    lists: dict[str, Sealed | None] = {}
    """The list that each plays it with, from when that is settled."""
    ended_at: str | None = None
    called_off_in: int | None = None
    """The entry."""
    game_clock: ClockTerms | None = None


class Table(Value):
    """One game of a round, or a bye, with its result. Who sits there is as in a `Seating`."""

    number: int
    players: Pair
    game: str | None = None
    result: Outcome | None = None
    checkpoint: str | None = None
    reports: dict[str, Outcome] = {}
    overruled: dict[str, Outcome] = {}
    """An undisputed report that staff contradicted. It stands again if their result is cleared."""
    dispute: Literal["reports-differ", "raised"] | None = None
    disputed_at: int = 0
    """The entry that opened the dispute."""
    extra_seconds: float = 0
    was_bye: bool = False
    """Whether its second player came late, and took the bye's seat."""
    arrangement: Arrangement | None = None

    teams: Pair | None = None
    match: int = 0
    board: int = 0
    lineups: tuple[tuple[str, ...], tuple[str, ...]] | None = None

    @classmethod
    def of(cls, seat: Seating) -> "Table":
        return cls(
            seat.table, seat.players, seat.game,
            teams=seat.teams, match=seat.match, board=seat.board, lineups=seat.lineups,
        )  # fmt: skip

    @property
    def seating(self) -> Seating:
        """Without its game."""
        return Seating(
            self.number, self.players, None, self.teams, self.match, self.board, self.lineups
        )

    @property
    def entrants(self) -> Pair:
        """Who were paired: the two players, or their teams."""
        return self.teams or self.players

    @property
    def pairing(self) -> int:
        return self.match or self.number

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The people on side a, and those on side b."""
        if self.lineups:
            return self.lineups
        a, b = ((who,) if who and who not in (self.teams or ()) else () for who in self.players)
        return a, b

    @property
    def is_bye(self) -> bool:
        return self.players[1] is None

    @property
    def is_walkover(self) -> bool:
        """Whether a team has nobody on this board, and so has forfeited it."""
        return bool(self.teams) and not self.is_bye and not all(self.sides)

    @property
    def has_game(self) -> bool:
        return not (self.is_bye or self.is_walkover)

    @property
    def awaits_result(self) -> bool:
        return not (self.is_bye or self.result)

    @property
    def seated(self) -> list[str]:
        """The people, side a's first."""
        if self.teams:
            return [player for side in self.sides for player in side]
        return [player for player in self.players if player]

    def spoken_for_by(self, holder: str) -> list[str]:
        """A player speaks for themselves, and staff for the whole table."""
        return [holder] if holder in self.seated else self.seated

    def holds(self, who: str | None) -> bool:
        """Whether a player sits here, or a team plays here."""
        if self.teams:
            return who is not None and (who in self.teams or who in self.seated)
        return who is not None and who in self.players

    def side_of(self, who: str) -> int:
        """0 for side a and 1 for side b, for a player or team that it `holds`."""
        return int(who == self.entrants[1] or who in self.sides[1])

    def playing_for(self, who: str) -> str:
        """The id that their result goes by: their own or, in doubles, their team's."""
        return self.players[self.side_of(who)] or who

    def against(self, who: str) -> str | None:
        return self.players[1 - self.side_of(who)]


def stage_of(tables: Iterable[Seating | Table]) -> str:
    """What a round of a cut is called, such as `final` or `top 8`."""
    return stage_with(len({entrant for table in tables for entrant in table.entrants if entrant}))


def stage_with(entrants: int) -> str:
    return "final" if entrants == 2 else f"top {entrants}"


class Clock(Value):
    """A round's timer. It only tells the time: running out ends nothing."""

    seconds: float
    """What was left at `running_since`, or is left while it is paused."""
    running_since: str | None = None

    def left_at(self, now: str) -> float:
        if self.running_since is None:
            return self.seconds
        run = datetime.fromisoformat(now) - datetime.fromisoformat(self.running_since)
        return round(self.seconds - run.total_seconds(), 3)
