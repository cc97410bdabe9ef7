"""A tournament as it stands. It never changes, so a reader in another thread sees one moment."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Raw

from warband_core.errors import NotFound, WrongMoment
from warband_core.game.clock.terms import ClockTerms
from warband_core.game.setup import RulesVersion
from warband_core.log.sealing import Opening, Sealed
from warband_core.rules.interface.messages import Value
from warband_core.tournament.draws.lots import Lots
from warband_core.tournament.events import RulesBroken
from warband_core.tournament.parts import Lineup, Person, Status
from warband_core.tournament.setup import Category, Scoring, Settings, Teaming
from warband_core.tournament.tables import Clock, Table, stage_of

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


class Team(Value):
    players: tuple[str, ...]
    """In board order, and then the reserves."""
    draw: int
    name: Sealed | None = None
    status: Status = "active"
    earlier_names: tuple[Sealed, ...] = ()
    entered_in: int = 0
    status_since: int = 0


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

    def check_never_paired(self, who: str, instead: str) -> None:
        """Before a player is removed, or a team dissolved."""
        if self.was_paired(who):
            detail = f"{{{who}}} has been in a published round, so stays on record."
            raise WrongMoment("too-late", f"{detail} {instead}.")
        if self.cut and who in self.cut.seeds:
            raise WrongMoment("too-late", f"{{{who}}} is in the cut. Take back the cut first.")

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
    def weighs_scores(self) -> bool:
        """Whether any category counts towards the overall. Otherwise the standings alone decide."""
        return any(category.weight for category in self.categories)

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

    def round_name(self, number: int) -> str:
        """Within a sentence. To its players, a league has no numbered rounds."""
        if not (self.rounds and self.rounds[0].arranged):
            return f"round {number}"
        known = {r.number: r for r in (*self.withdrawn, *self.rounds, self.draft) if r}
        if number == 1 or number not in known:
            return "the league" if number == 1 else "the cut's next round"
        return f"the {stage_of(known[number].tables.values())}"

    def disqualified(self, through: int | None = None) -> set[str]:
        """The players and teams who were so by the end of a round, and those teams' players."""
        return {
            each
            for name, who in (self.players | self.teams).items()
            if who.status == "disqualified" and self.by_round(who.status_since, through)
            for each in (name, *self.members(name))
        }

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
