"""A game as one viewer knows it at one moment: the `game` argument of every hook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, ParamSpec, TypeVar

from warband_core.rules.interface.decks import Deck, decks_in
from warband_core.rules.interface.events import Result, RollJoined, RollWanted, Wanted
from warband_core.rules.interface.holds import Hold, Holds
from warband_core.rules.interface.interrupts import Interruption
from warband_core.rules.interface.messages import Side, Value, side_of

T = TypeVar("T")
P = ParamSpec("P")


class Progress(Value, gc=False):
    """How far a game has come. Core folds it from public events, with or without plugins."""

    round: int = 0
    leader: Side | None = None
    fighting: bool = False
    result: Result | None = None
    conceded: tuple[str, ...] = ()
    rolls: tuple[Wanted, ...] = ()
    """The rolls, throws and draws that play waits for."""
    joined: tuple[RollJoined, ...] = ()

    @property
    def stage(self) -> Literal["deployment", "combat", "ended"]:
        if self.result:
            return "ended"
        return "combat" if self.round else "deployment"


@dataclass(frozen=True, slots=True)
class Terms:
    """What is fixed when a game is created, decoded for its plugins."""

    seats: tuple[str, ...]
    versions: Mapping[str, int]
    options: Mapping[type, Any]
    content: Mapping[type, Any]
    published: Mapping[str, Callable[..., list[Any]]]
    """The plugins' own hooks that somebody implements."""


class View:
    """The fold of the events that one viewer may see. It never changes."""

    __slots__ = ("_progress", "_states", "_terms")

    def __init__(self, terms: Terms, progress: Progress, states: Mapping[type, Any]) -> None:
        self._terms = terms
        self._progress = progress
        self._states = states

    def state(self, kind: type[T]) -> T:
        """The state of the plugin whose manifest names `kind` as its state."""
        state: T = self._states[kind]
        return state

    def options(self, kind: type[T]) -> T:
        """The options of the plugin whose manifest names `kind` as its options."""
        options: T = self._terms.options[kind]
        return options

    def content(self, kind: type[T]) -> T:
        """What the game's packs hold for the plugin whose manifest names `kind` as its content."""
        content: T = self._terms.content[kind]
        return content

    def version(self, plugin: str) -> int | None:
        """The rules version that this game uses of a plugin; None if it is not in the game."""
        return self._terms.versions.get(plugin)

    def ask(self, hook: Callable[P, T | None], *_: P.args, **arguments: P.kwargs) -> list[T]:
        """Call a hook that a plugin publishes, with keyword arguments. House rules answer first."""
        caller = self._terms.published.get(hook.__name__)
        return caller(**arguments) if caller else []

    @property
    def seats(self) -> tuple[str, ...]:
        return self._terms.seats

    def seats_of(self, side: Side) -> tuple[str, ...]:
        return tuple(seat for seat in self._terms.seats if side_of(seat) == side)

    @property
    def round(self) -> int:
        """The latest round to begin; 0 before the first."""
        return self._progress.round

    @property
    def leader(self) -> Side | None:
        return self._progress.leader

    @property
    def fighting(self) -> bool:
        """Whether combat has the game: a round has begun and is not yet fought."""
        return self._progress.fighting

    @property
    def result(self) -> Result | None:
        return self._progress.result

    @property
    def conceded(self) -> tuple[str, ...]:
        return self._progress.conceded

    @property
    def roll(self) -> RollWanted | None:
        """The two-sided roll that play is waiting for."""
        rolls = self._progress.rolls
        return next((each for each in rolls if type(each) is RollWanted), None) if rolls else None

    @property
    def interruption(self) -> Interruption | None:
        """The action that is held, from its first question until it goes on or is dropped."""
        hold = hold_in(self)
        if hold is None or not hold.questions:
            return None
        return Interruption(hold.seat, hold.action, hold.questions[-1].seat)

    def cards_left(self, deck: str) -> int:
        """How many cards a deck holds, which everybody knows; 0 before it is shuffled."""
        return decks_in(self._states).named.get(deck, Deck()).left

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self._progress, self._states) == (other._progress, other._states)

    def __repr__(self) -> str:
        return f"View({self._progress}, {list(self._states.values())})"


def hold_in(game: View) -> Hold | None:
    """The latest action to be held. A result ends every hold."""
    holds: Holds | None = game._states.get(Holds)
    return holds.stack[-1] if holds and holds.stack and not game.result else None


def beneath_hold(game: View) -> View:
    """The game as the held action meets it: without its own hold."""
    beneath = Holds(game.state(Holds).stack[:-1])
    return View(game._terms, game._progress, {**game._states, Holds: beneath})


def waits_for_chance(game: View) -> bool:
    return bool(game._progress.rolls)
