"""A tournament's actions. Once accepted, each is its own fact; events add what it led to."""

from typing import Annotated, Literal

from msgspec import Meta, Raw

from warband_core.game.actions import Nonce
from warband_core.game.setup import RulesVersion
from warband_core.log.entry import Entry
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.messages import Action
from warband_core.tournament.events import (
    AnyEvent,
)
from warband_core.tournament.parts import (
    Entering,
    Lineup,
    Methods,
    Outcome,
    Person,
    Roster,
    Seating,
    Status,
    TableNumber,
)
from warband_core.tournament.setup import (
    Categories,
    CategoryId,
    Minutes,
    Points,
    Scoring,
    Settings,
    Setup,
    Teaming,
    Vp,
)


class Configure(Action, tag="configure"):
    """Of the name, scoring and tiebreaks, it holds only those that change."""

    settings: Settings
    name: Sealed | None = None
    scoring: Scoring | None = None
    tiebreaks: tuple[str, ...] | None = None
    teaming: Teaming | None = None
    categories: Categories | None = None


class AcceptVersions(Action, tag="accept-versions"):
    """Plugins that have changed since they were recorded, as they are from here on."""

    versions: tuple[RulesVersion, ...]


class Register(Action, tag="register"):
    players: tuple[Entering, ...]
    changed: tuple[Person, ...] = ()
    """New details for players who had entered before, as a newer sheet brings them."""
    nonce: Nonce = ""
    teams: tuple[Roster, ...] = ()
    """Those that the same sheet makes or changes."""


class SetTeams(Action, tag="set-teams"):
    """Makes, changes and dissolves teams. One that was dissolved comes back under its old id."""

    teams: tuple[Roster, ...] = ()
    dissolved: tuple[str, ...] = ()


class RemovePlayers(Action, tag="remove-players"):
    """They were entered by accident. Their ids are not given again."""

    players: tuple[str, ...]


class ReinstatePlayers(Action, tag="reinstate-players"):
    players: tuple[str, ...]


class EditPlayer(Action, tag="edit-player"):
    person: Person


class SetStatus(Action, tag="set-status"):
    player: str
    status: Status


class CheckIn(Action, tag="check-in"):
    player: str
    present: bool
    nonce: Nonce = ""


class PinTable(Action, tag="pin-table"):
    player: str
    table: TableNumber | None


class SubmitList(Action, tag="submit-list"):
    player: str
    list: Sealed
    as_text: bool = False
    """Whether it is plain text that no rules have read, rather than the actions that muster it."""


class OpenLists(Action, tag="open-lists"):
    pass


class AddJudge(Action, tag="add-judge"):
    judge: str
    name: Sealed


class ReplaceToken(Action, tag="replace-token"):
    holder: str
    nonce: Nonce = ""


class Erase(Action, tag="erase"):
    sealed: tuple[str, ...]
    player: str | None = None


class Restore(Action, tag="restore"):
    backup: Annotated[str, Meta(max_length=40)]
    """When the backup was made. Entries made since then are lost."""


class PairRound(Action, tag="pair-round"):
    """A draft or a published round. Replay takes its pairs as given; an audit draws them again."""

    round: int
    tables: tuple[Seating, ...]
    draft: bool = False
    by_hand: bool = False
    override: bool = False
    options: dict[str, Raw] | None = None
    """Every option of this round's games."""
    swapped: bool = False
    """It is the draft before it with two players swapped, and so rests on the same results."""
    drawn_by: Methods | None = None
    """Only where this entry's pairs come straight from the pairing system."""
    secret: str | None = None
    """The host's for this round, once it is published."""


class SwapPlayers(Action, tag="swap-players"):
    """In the latest published round. The games that their tables had are void."""

    round: int
    players: tuple[str, str]
    tables: tuple[Seating, ...]
    """The one or two that change."""
    override: bool = False


class SetBoards(Action, tag="set-boards"):
    """A team's line-up for the draft or the latest round. The games that change are void."""

    round: int
    team: str
    players: Lineup
    tables: tuple[Seating, ...]
    """Those that change."""


class WithdrawRound(Action, tag="withdraw-round"):
    round: int


class TableAction(Action):
    round: int
    table: int


class TakeByeSeat(TableAction, tag="take-bye-seat"):
    player: str
    game: str | None = None
    override: bool = False
    tables: tuple[Seating, ...] = ()
    """For a late team, in the place of `game`: all the tables of its match."""


class GiveByeBack(TableAction, tag="give-bye-back"):
    """The late player leaves the seat that they took."""


class ArrangeGame(TableAction, tag="arrange-game"):
    """A league's next game. The first opens its round."""

    players: tuple[str, str]
    game: str | None = None
    secret: str | None = None
    """With the first game only: the host's for round 1, which gives the last tiebreak."""


class AcceptGame(TableAction, tag="accept-game"):
    """A player takes up a game that their opponent arranged, or staff do so for them."""


class CallOffGames(Action, tag="call-off-games"):
    """A league's games, by table. They are void, with any result."""

    tables: tuple[int, ...]


class ReinstateGames(Action, tag="reinstate-games"):
    entry: int
    """The one that called them off."""


class ResultAction(TableAction):
    outcome: Outcome | None
    checkpoint: str | None = None
    """On a hosted table: the game's, once it has this result too."""


class ReportResult(ResultAction, tag="report"):
    """A player's, which counts once the opponent gives the same."""

    nonce: Nonce = ""


class SetResult(ResultAction, tag="set-result"):
    pass


class ClearResult(ResultAction, tag="clear-result"):
    """Back to no result, no report and no dispute. Its `outcome` is null."""


class GameResult(ResultAction, tag="game-result"):
    """The table's game has ended, or a judge has changed or undone its ending."""

    judge: str | None = None


class Dispute(TableAction, tag="dispute"):
    pass


class CloseDispute(TableAction, tag="close-dispute"):
    pass


class Penalise(Action, tag="penalise"):
    """Both amounts are taken off. The penalty is known by its entry's `seq`."""

    player: str
    points: Points = 0
    vp: Vp = 0


class ReversePenalty(Action, tag="reverse-penalty"):
    penalty: int


class GiveBonus(Action, tag="give-bonus"):
    """As a penalty, but both amounts are added."""

    player: str
    points: Points = 0
    vp: Vp = 0


class ReverseBonus(Action, tag="reverse-bonus"):
    bonus: int


class SetScore(Action, tag="set-score"):
    """In a category. With no `points`, the score is cleared."""

    player: str
    category: CategoryId
    points: Points | None


class SetClock(Action, tag="set-clock"):
    round: int
    do: Literal["start", "pause", "extend", "reset"]
    minutes: Minutes | None = None
    table: int | None = None


class MakeCut(Action, tag="make-cut"):
    """A size of 0 takes back a cut that has no round yet."""

    size: int
    system: str


class Finish(Action, tag="finish"):
    finished: bool


AnyAction = (
    Setup | Configure | Register | EditPlayer | SetStatus | CheckIn | PinTable | SubmitList
    | OpenLists | AddJudge | ReplaceToken | Erase | PairRound | WithdrawRound | TakeByeSeat
    | ReportResult | SetResult | GameResult | Dispute | CloseDispute | Penalise | ReversePenalty
    | SetClock | MakeCut | Finish | Restore | RemovePlayers | ReinstatePlayers | SwapPlayers
    | GiveByeBack | ClearResult | AcceptVersions
    | ArrangeGame | AcceptGame | CallOffGames | ReinstateGames
    | SetTeams | SetBoards
    | GiveBonus | ReverseBonus | SetScore
)  # fmt: skip
WithNonce = Register | CheckIn | ReplaceToken | ReportResult
"""What a player's browser adds random text to, so that the host cannot steer the draws."""


def games_opened(action: AnyAction) -> dict[tuple[int, int], str | None]:
    """By round and number, the tables at which an action seats players, with any hosted game."""
    match action:
        case PairRound(draft=True):
            return {}
        case PairRound() | SwapPlayers() | SetBoards() | TakeByeSeat() if action.tables:
            return {(action.round, seat.table): seat.game for seat in action.tables}
        case TakeByeSeat() | ArrangeGame():
            return {(action.round, action.table): action.game}
    return {}


TournamentEntry = Entry[AnyAction, AnyEvent]
