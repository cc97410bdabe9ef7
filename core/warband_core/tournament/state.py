"""A tournament as it stands. It never changes, so a reader in another thread sees one moment."""

from datetime import datetime
from typing import Literal

from msgspec import Raw

from warband_core.errors import NotFound, WrongMoment
from warband_core.game.setup import RulesVersion
from warband_core.log.sealing import Opening, Sealed
from warband_core.rules.interface.messages import Value
from warband_core.tournament.actions import Outcome, Person, RulesBroken, Status
from warband_core.tournament.draws.lots import Lots
from warband_core.tournament.setup import Scoring, Settings

UpsetKind = Literal["swapped", "withdrawn", "reopened"]


class Player(Value):
    person: Person
    draw: int
    status: Status = "active"
    checked_in: bool = False
    pinned: int | None = None
    lists: tuple[Sealed, ...] = ()
    """Every revision, the one in force last."""
    earlier_names: tuple[Sealed, ...] = ()
    entered_in: int = 0
    status_since: int = 0
    """Both count the rounds that were published by then."""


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


class Table(Value):
    """One pairing of a round, or its bye, with its game and result."""

    number: int
    players: tuple[str, str | None]
    game: str | None = None
    result: Outcome | None = None
    checkpoint: str | None = None
    reports: dict[str, Outcome] = {}
    dispute: Literal["reports-differ", "raised"] | None = None
    disputed_at: int = 0
    """The entry that opened the dispute."""
    extra_seconds: float = 0
    was_bye: bool = False
    """Whether its second player came late, and took the bye's seat."""
    arrangement: Arrangement | None = None

    @property
    def is_bye(self) -> bool:
        return self.players[1] is None

    @property
    def awaits_result(self) -> bool:
        return not (self.is_bye or self.result)

    @property
    def seated(self) -> list[str]:
        return [player for player in self.players if player]

    def spoken_for_by(self, holder: str) -> list[str]:
        """A player speaks for themselves, and staff for the whole table."""
        return [holder] if holder in self.seated else self.seated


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


class Round(Value):
    number: int
    tables: dict[int, Table]
    clock: Clock
    cut: bool
    by_hand: bool
    options: dict[str, Raw] | None
    broken: RulesBroken | None
    drafted_on: "State | None" = None
    """For a draft: how the tournament stood when its pairs were chosen."""
    timed: bool = True
    """False where its games are played whenever it suits, so that its `clock` means nothing."""
    arranged: bool = False
    """Whether it is a league's, in which a player has any number of tables."""

    def table(self, number: int) -> Table:
        if number not in self.tables:
            raise NotFound("no-such-table", f"Round {self.number} has no table {number}.")
        return self.tables[number]

    def table_of(self, player: str) -> Table | None:
        return next((table for table in self.tables.values() if player in table.players), None)


class Penalty(Value):
    player: str
    round: int
    points: float
    vp: int


class Cut(Value):
    system: str
    seeds: tuple[str, ...]


class Removed(Value):
    """All that left with a player, in case they are put back."""

    player: Player
    penalties: dict[int, Penalty]


class Upset(Value):
    """A change to what players had already been told."""

    seq: int
    kind: UpsetKind
    round: int
    players: frozenset[str]


class State(Value):
    """A tournament after some entry: its players, judges, rounds and penalties."""

    settings: Settings
    name: Sealed
    scoring: Scoring
    tiebreaks: tuple[str, ...]
    players: dict[str, Player] = {}
    removed: dict[str, Removed] = {}
    judges: dict[str, Sealed] = {}
    rounds: tuple[Round, ...] = ()
    """Those that are published."""
    draft: Round | None = None
    withdrawn: tuple[Round, ...] = ()
    replaced: tuple[Round, ...] = ()
    """Tables that were seated anew or called off, as they were, each time in a round alone."""
    upsets: tuple[Upset, ...] = ()
    penalties: dict[int, Penalty] = {}
    """Those in force, by entry."""
    cut: Cut | None = None
    opened_lists: frozenset[str] = frozenset()
    text_lists: frozenset[str] = frozenset()
    finished: bool = False
    versions: dict[str, RulesVersion] = {}
    """By plugin, as it was at the start or was last accepted. Format 1 records none."""
    lots: Lots | None = None
    """None if the host committed to no secrets, as in format 1."""

    def player(self, player: str) -> Player:
        if player not in self.players:
            raise NotFound("no-such-player", f"This tournament has no player '{player[:40]}'.")
        return self.players[player]

    def ever_entered(self, player: str) -> Player:
        """Also one who was removed: the log still names them."""
        return self.removed[player].player if player in self.removed else self.player(player)

    def was_paired(self, player: str) -> bool:
        """Whether they were ever in a published round, even one that no longer stands."""
        return any(round_.table_of(player) for round_ in self._ever_published())

    @property
    def has_result(self) -> bool:
        return any(table.result for round_ in self.rounds for table in round_.tables.values())

    @property
    def called_off(self) -> dict[int, Table]:
        """A league's void games, by table."""
        return {n: t for void in self.replaced if void.arranged for n, t in void.tables.items()}

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            drafted = self.draft is not None and number == self.draft.number
            why = "is only a draft; publish it first" if drafted else "has not been paired"
            raise NotFound("no-such-round", f"Round {number} {why}.")
        return self.rounds[number - 1]

    def check_not_finished(self) -> None:
        """The final order is signed, so nothing that it rests on may change under it."""
        if self.finished:
            detail = "The tournament is finished; the organiser must reopen it first."
            raise WrongMoment("finished", detail)

    def by_round(self, since: int, through: int | None) -> bool:
        """Whether what happened in round `since`, which may be withdrawn, counts in `through`."""
        return through is None or min(since, len(self.rounds)) <= through

    def shows(self, viewer: str | None, opening: Opening) -> bool:
        """Whether a viewer may see an opening: a list is its owner's until it is opened."""
        return opening.to in (None, viewer) or opening.digest in self.opened_lists

    def games(self) -> dict[str, tuple[Round, Table]]:
        """Every hosted game by id, void ones too."""
        return {
            table.game: (round_, table)
            for round_ in self._ever_published()
            for table in round_.tables.values()
            if table.game
        }

    def table_of_game(self, game: str, round_number: int, table_number: int) -> Table | None:
        """The table at which a game is played; None if the game is void."""
        tables = self.rounds[round_number - 1].tables if round_number <= len(self.rounds) else {}
        table = tables.get(table_number)
        return table if table and table.game == game else None

    def _ever_published(self) -> tuple[Round, ...]:
        return (*self.withdrawn, *self.replaced, *self.rounds)
