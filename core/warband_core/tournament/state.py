"""A tournament as it stands. It never changes, so a reader in another thread sees one moment."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from msgspec import Raw

from warband_core.errors import NotFound, WrongMoment
from warband_core.game.clock.terms import ClockTerms
from warband_core.game.setup import RulesVersion
from warband_core.log.sealing import Opening, Sealed
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.tournaments import Pair
from warband_core.tournament.actions import Lineup, Outcome, Person, RulesBroken, Seating, Status
from warband_core.tournament.draws.lots import Lots
from warband_core.tournament.setup import Category, Scoring, Settings, Teaming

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
    game_clock: ClockTerms | None = None


class Team(Value):
    players: tuple[str, ...]
    """In board order, and then the reserves."""
    draw: int
    name: Sealed | None = None
    status: Status = "active"
    earlier_names: tuple[Sealed, ...] = ()
    entered_in: int = 0
    status_since: int = 0


class Table(Value):
    """One game of a round, or a bye, with its result. Who sits there is as in a `Seating`."""

    number: int
    players: Pair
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
    lineups: dict[str, Lineup] = {}
    """For a draft: by team, the line-ups that staff chose."""
    game_clock: ClockTerms | None = None

    def table(self, number: int) -> Table:
        if number not in self.tables:
            raise NotFound("no-such-table", f"Round {self.number} has no table {number}.")
        return self.tables[number]

    def table_of(self, player: str) -> Table | None:
        """For a team, its first."""
        for table in self.tables.values():
            if player in table.players or (table.teams and table.holds(player)):
                return table
        return None

    def tables_of(self, *entrants: str) -> list[Table]:
        return [t for t in self.tables.values() if not {*entrants}.isdisjoint(t.entrants)]


class Penalty(Value):
    """What is taken off somebody's points and VP. A bonus is one with amounts below 0."""

    player: str
    round: int
    points: float
    vp: int

    @property
    def is_bonus(self) -> bool:
        return self.points < 0 or self.vp < 0


class Cut(Value):
    system: str
    seeds: tuple[str, ...]


class Removed(Value):
    """All that left with a player, in case they are put back."""

    player: Player
    penalties: dict[int, Penalty]
    team: tuple[str, int] | None = None
    """With their place in its roster."""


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
    teaming: Teaming | None = None
    teams: dict[str, Team] = {}
    dissolved: dict[str, Team] = {}
    categories: tuple[Category, ...] = ()
    scores: dict[str, dict[str, float]] = {}
    """By player and category. They outlast a removal of either, which can be undone."""

    @property
    def entrants(self) -> Mapping[str, Player | Team]:
        """What is paired and ranked: the players, or their teams."""
        return self.teams if self.teaming else self.players

    @property
    def entrant_word(self) -> str:
        return "pair" if self.is_doubles else "team" if self.teaming else "player"

    @property
    def is_doubles(self) -> bool:
        return bool(self.teaming and self.teaming.size == 2 and not self.teaming.on_boards)

    @property
    def boards(self) -> int:
        """How many tables a pairing has."""
        return self.teaming.size if self.teaming and self.teaming.on_boards else 1

    def team(self, team: str) -> Team:
        if team not in self.teams:
            raise NotFound("no-such-team", f"This tournament has no team '{team[:40]}'.")
        return self.teams[team]

    def player_or_team(self, who: str) -> Player | Team:
        return self.teams.get(who) or self.player(who)

    def team_of(self, player: str | None) -> str | None:
        return next((name for name, team in self.teams.items() if player in team.players), None)

    def members(self, entrant: str) -> tuple[str, ...]:
        return self.teams[entrant].players if entrant in self.teams else (entrant,)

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
        tables = (table for round_ in self.rounds for table in round_.tables.values())
        return any(table.result and not table.is_walkover for table in tables)

    def score(self, player: str, category: str) -> float | None:
        return self.scores.get(player, {}).get(category)

    @property
    def has_score(self) -> bool:
        given = {name for p, scores in self.scores.items() if p in self.players for name in scores}
        return any(category.id in given for category in self.categories)

    @property
    def missing_scores(self) -> int:
        """How many are yet to be given to the players who are still active."""
        active = [name for name, player in self.players.items() if player.status == "active"]
        return sum(self.score(p, each.id) is None for p in active for each in self.categories)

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
