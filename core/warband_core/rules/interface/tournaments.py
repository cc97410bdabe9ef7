"""What a pairing system or a tiebreak is given, and what it gives."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from warband_core.rules.interface.messages import Side

Pair = tuple[str, str | None]
"""Two players' ids, side `a` first; or one player, who has a bye."""

HardRule = Literal["no-rematch", "one-bye", "no-second-bye", "lowest-bye"]
HARD_RULES: tuple[HardRule, ...] = ("no-rematch", "one-bye", "no-second-bye", "lowest-bye")


@dataclass(frozen=True, slots=True)
class Meeting:
    """One player's part in one round that has its result."""

    round: int
    table: int
    opponent: str | None
    kind: Literal["played", "bye", "forfeit", "double-forfeit"]
    result: Literal["win", "draw", "loss"]
    points: Fraction
    vp_for: int
    vp_against: int
    side: Side | None
    paired_down: bool
    """Whether the opponent came to the round with fewer points."""
    game_points: Fraction | None = None
    """For a team on boards, whose `points` are match points: the sum of its players' points."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player's record in the rounds before any cut."""

    id: str
    meetings: tuple[Meeting, ...] = ()
    earned: Fraction = Fraction(0)
    """The points of those meetings: what counts in other players' tiebreaks."""
    points: Fraction = Fraction(0)
    """The same, with bonuses and less penalties: what ranks and pairs this player."""
    vp_penalty: int = 0
    """Below 0 where bonuses outweigh penalties."""
    club: str | None = None
    """Given for pairing only, in lower case."""

    @property
    def opponents(self) -> list[str]:
        """The real ones: a bye or a forfeit has none."""
        return [m.opponent for m in self.meetings if m.opponent and m.kind == "played"]

    @property
    def met(self) -> set[str]:
        """Everybody whom it would be a rematch to be paired with."""
        return {meeting.opponent for meeting in self.meetings if meeting.opponent}

    @property
    def byes(self) -> int:
        return sum(meeting.kind == "bye" for meeting in self.meetings)


@dataclass(frozen=True, slots=True)
class Field:
    """The players of a round that is to be paired."""

    round: int
    """From 1. A cut counts its own rounds from 1 again."""
    players: tuple[Entrant, ...]
    """Those who play, best first."""
    seeds: tuple[str, ...]
    """In a cut: all who made it, best first, also those who are out by now."""
    random: Random
    clubs_apart: bool = False
    """Whether the organiser wants clubmates apart in this round, even across score groups."""

    def can_pair(self, without: str | None = None) -> bool:
        """Whether all the players, or all but one, can be paired with no rematch and no bye."""
        return can_pair([player for player in self.players if player.id != without])


@dataclass(frozen=True, slots=True, kw_only=True)
class PairingSystem:
    id: str
    name: str
    pair: Callable[[Field], Sequence[Pair]]
    """Every player once, top table first. Where the hard rules cannot be met, the least bad
    pairs: core names the rule, and asks the organiser for an override."""
    rounds: Callable[[int], int]
    """How many rounds suit this many players."""
    keeps: Collection[HardRule] = HARD_RULES
    cut: bool = False
    """Whether it pairs a cut, in which core sends each table's loser home."""
    reproducible: int | None = None
    """A version, which promises the same pairs for the same field on every Python, library and
    processor. An audit then draws its rounds again. Raise it whenever any pairs could change."""
    parts_clubs: bool = False
    """Whether it heeds `Field.clubs_apart`. Only then may a tournament ask for that."""


@dataclass(frozen=True, slots=True)
class Ranking:
    """What a tiebreak may read."""

    entrants: Mapping[str, Entrant]
    win_points: Fraction
    """What a win gives where no margin applies."""
    best_win_points: Fraction | None = None
    """The most that a win can give, margins included. None in a tournament of format 1."""


@dataclass(frozen=True, slots=True)
class Measure:
    value: Fraction
    """Higher is better."""
    working: str
    """The sum behind it, for a player to check. `{p3}` stands for that player's name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tiebreak:
    id: str
    name: str
    summary: str = ""
    measure: Callable[[Ranking, Entrant, Sequence[Entrant]], Measure]
    """For one entrant, given the group (that entrant included) that is still tied."""
    reproducible: int | None = None
    """A version, which promises the same values everywhere. Without one, no audit fails a round
    for its pairs, since they rest on the standings."""


def can_pair(players: Sequence[Entrant]) -> bool:
    if len(players) % 2:
        return False
    ids = {player.id for player in players}
    met = [player.met & ids for player in players]
    # Dirac's theorem: with half the field left to meet each, there is always a way.
    if all(len(each) < len(players) / 2 for each in met):
        return True
    import rustworkx  # Slow to import, and only small or long events come this far.

    graph = rustworkx.PyGraph[str, None]()
    graph.add_nodes_from([player.id for player in players])
    graph.add_edges_from_no_data(
        [(i, j) for i, each in enumerate(met) for j in range(i) if players[j].id not in each]
    )
    return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(players)
