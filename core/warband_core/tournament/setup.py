"""Entry 0 of a tournament, and who is who in one."""

import functools
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Raw, UnsetType, field

from warband_core.game.clock.terms import ClockTerms
from warband_core.game.setup import RulesVersion, UndoPolicy
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.messages import Action, Value
from warband_core.rules.interface.tournaments import HardRule

KIND = "tournament"
ORGANISER = "organiser"
GUEST = "guest"
"""Somebody with no token, who may sign up where registration is open."""
LEAGUE = "league"
"""The `system` in which players arrange their own games. No plugin pairs it."""
MOST_PLAYERS = 4096
MOST_ROUNDS = 100
LARGEST_TEAM = 8
MOST_CATEGORIES = 12
LONGEST_CATEGORY = 60

Points = Annotated[float, Meta(ge=-10_000, le=10_000)]
Vp = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
MostGames = Annotated[int, Meta(ge=1, le=1000)] | UnsetType | None
Minutes = Annotated[float, Meta(gt=0, le=100_000)]
Weight = Annotated[float, Meta(ge=0, le=10_000)]
CategoryId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*(?!\n)$", max_length=40)]


@functools.lru_cache(maxsize=1024)  # The same few are asked for at every table.
def exactly(points: float) -> Fraction:
    """0.1 as it was typed, not as a float holds it."""
    return Fraction(str(points))


class Margin(Value):
    """The points for a win by at least so many VP."""

    least: Vp = field(name="from")
    points: tuple[Points, Points]
    """The winner's and the loser's."""


class Scoring(Value):
    """What a win, a draw, a loss and a bye are worth."""

    win: Points = 3
    draw: Points = 1
    loss: Points = 0
    bye: Points | None = None
    """By default, what a win gives."""
    bye_vp: Vp = 0
    margins: Annotated[tuple[Margin, ...], Meta(max_length=100)] = ()

    @property
    def for_bye(self) -> float:
        return self.win if self.bye is None else self.bye

    @property
    def for_best_win(self) -> float:
        return max([self.win, *(margin.points[0] for margin in self.margins)])

    def for_win_by(self, margin: int) -> tuple[float, float]:
        reached = [each for each in self.margins if each.least <= margin]
        return (
            max(reached, key=lambda each: each.least).points if reached else (self.win, self.loss)
        )


class Category(Value):
    """Something that staff score each player in, such as painting."""

    id: CategoryId
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_CATEGORY)]
    weight: Weight


Categories = Annotated[tuple[Category, ...], Meta(max_length=MOST_CATEGORIES)]


class Settings(Value):
    """What the organiser may change as the day goes."""

    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    """How many are played before any cut; by default, as many as the organiser pairs."""
    registration: bool = False
    """Whether anybody who has the tournament's link may sign up."""
    cap: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)] | None = None
    check_in: bool = False
    """Whether only players who have checked in are paired."""
    lists: bool = False
    """Whether players hand in army lists."""
    list_deadline: Annotated[str, Meta(max_length=40)] | None = None
    """A moment with its time zone, such as 2027-03-06T09:00:00+01:00."""
    round_minutes: Minutes = 60
    text_lists: bool | UnsetType = UNSET
    """Whether lists are taken as plain text, unchecked. Always so where no rules read them."""
    most_games: MostGames = UNSET
    """In a league: for each player. By default, any number."""
    most_against: MostGames = UNSET
    """In a league: between the same two players."""
    list_changes: bool | UnsetType = UNSET
    """In a league: whether a player may hand in another list between games."""
    all_rounds_open: bool | UnsetType = UNSET
    """In a round robin: whether a round is paired without waiting for earlier results."""
    clubs_apart: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] | UnsetType = UNSET
    """For how many rounds, from the first, keeping clubmates apart goes before level scores."""
    clock: ClockTerms | UnsetType | None = UNSET
    """For hosted games. A change leaves rounds, and a league's games, that have begun."""
    notify: bool | UnsetType = UNSET
    """Whether its news goes to the host's channel, whose address is no part of any log."""


class Teaming(Value):
    """How teams play: `together` at one table, as in doubles, or one to a table on `boards`."""

    size: Annotated[int, Meta(ge=2, le=LARGEST_TEAM)]
    play: Literal["together", "boards"]
    draw_margin: Annotated[float, Meta(ge=0, le=10_000)] = 0
    """On boards, a match is drawn if the sums of game points differ by no more than this."""
    win: Points = 2
    draw: Points = 1
    loss: Points = 0
    """On boards, the match points. A bye is a win."""

    @property
    def on_boards(self) -> bool:
        return self.play == "boards"

    @property
    def longest_roster(self) -> int:
        """Only boards have reserves."""
        return 2 * self.size if self.on_boards else self.size


class GameTerms(Value):
    """What every table plays, fixed so that editing a pack changes no later round."""

    rules: tuple[str, ...]
    options: dict[str, Raw]
    content: dict[str, Raw]
    undo: UndoPolicy
    hosted: bool


class Setup(Action, tag="open", omit_defaults=False):
    """The action of a tournament's entry 0: how it is paired, scored and played.

    Its name, scoring, tiebreaks and settings can be changed: those in force are in the `State`.
    """

    format: int
    kind: str
    log: str
    key: str
    name: Sealed
    system: str
    keeps: tuple[HardRule, ...]
    """The system's hard rules, so that an audit needs no plugin to check them."""
    tiebreaks: tuple[str, ...]
    scoring: Scoring
    settings: Settings
    game: GameTerms | None
    versions: tuple[RulesVersion, ...] | UnsetType = UNSET
    """Of its games' plugins, and of all that offered a pairing system or tiebreak."""
    commitment: str | UnsetType = UNSET
    """The hash of round 1's secret, which binds the host to every round's."""
    teams: Teaming | UnsetType = UNSET
    categories: Categories | UnsetType = UNSET

    @property
    def is_league(self) -> bool:
        return self.system == LEAGUE and self.format >= 2

    @property
    def hosted(self) -> bool:
        return self.game is not None and self.game.hosted
