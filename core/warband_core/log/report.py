"""What an audit found."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from warband_core.errors import DamagedLog, FaultCode

NoteCode = Literal[
    "went-back", "ruling", "inherited-ruling", "acted-for-seat", "host-mustered",
    "roll-without-nonce", "token-replaced", "restored", "erased", "round-drafted", "round-paired",
    "round-withdrawn", "bye-seat-taken", "result-reported", "result-set", "game-result",
    "dispute-opened", "dispute-closed", "penalty-given", "penalty-reversed", "status-set",
    "cut-made", "finished", "player-edited", "settings-changed", "judge-added", "registered-late",
    "list-handed-in", "list-not-mustered", "players-removed", "players-reinstated",
    "players-swapped", "bye-given-back", "result-cleared", "draft-discarded", "field-changed",
    "rules-accepted", "rules-changed", "game-arranged", "games-called-off", "games-reinstated",
    "teams-changed", "boards-rearranged",
    "time-claimed", "clock-set",
    "bonus-given", "bonus-reversed", "score-set",
]  # fmt: skip
"""What a note tells. Its `kind` is the broader group."""
UncheckedCause = Literal[
    "no-commitment", "not-reproducible", "other-version", "plugin-failed", "tiebreak",
    "club-erased", "fault",
]  # fmt: skip
"""Why an audit cannot say that a round was drawn."""


class Fault(Struct, frozen=True):
    """Something that is wrong with an entry from `first` to `last`, where that can be known."""

    code: FaultCode
    detail: str
    first: int | None = None
    last: int | None = None
    game: str | None = None
    """In a tournament's audit: the game that it concerns. The entries are the tournament's."""

    def __str__(self) -> str:
        if self.first is None:
            return self.detail
        if self.first == self.last:
            return f"Entry {self.first}: {self.detail}"
        return f"Entries {self.first} to {self.last}: {self.detail}"


class Note(Struct, frozen=True):
    """An entry that is in order, but that somebody settling a dispute should see."""

    seq: int
    kind: str
    code: NoteCode
    text: str
    flagged: bool
    at: str
    log: str | None = None
    """In a tournament's audit: the game whose entry it is."""
    by_player: bool = False
    """Whether a player made the entry, and not staff or the host."""


class Rank(Struct, frozen=True):
    """A player's place in the standings that an audit worked out."""

    rank: int
    player: str
    name: str
    points: float
    tiebreaks: dict[str, float]
    never_played: bool = False


class HandChange(Struct, frozen=True):
    """An entry in which somebody chose who sits at some of a round's tables."""

    seq: int
    by: str
    tables: list[int]
    reason: str | None
    text: str
    """Who did what, and why, in a sentence or two."""


class RoundDraw(Struct, frozen=True):
    """How a published round came by its pairs."""

    round: int
    name: str
    """Such as `Round 3` or, after a league, `The final`."""
    verdict: Literal["drawn", "by-hand", "unchecked"]
    text: str
    """The verdict in a player's words, with the cause of an `unchecked`."""
    seq: int
    """The entry that published it."""
    nonces: int = 0
    """How many of the players' nonces are in its chance."""
    cause: UncheckedCause | None = None
    changes: list[HandChange] = field(default_factory=list)
    arranged: bool = False
    """It is a league's, whose games were arranged one by one, and so `by-hand`."""


class AuditReport(Struct):
    """The verdict on one archive, which each part of an audit adds to."""

    ok: bool = True
    """Nothing was found wrong."""
    complete: bool = False
    """Every action was refereed again."""
    signatures: Literal["good", "bad"] = "good"
    rules: Literal["checked", "partly checked", "not checked", "broken"] = "not checked"
    kind: str | None = None
    log: str | None = None
    key: str | None = None
    key_given: bool = False
    """The key was compared with one that came apart from the file."""
    seq: int | None = None
    receipts: int = 0
    """How many of the receipts given agree with the log."""
    receipted: int | None = None
    """The last entry that those receipts cover."""
    terms: list[str] = field(default_factory=list)
    """What entry 0 says was agreed. Everything else is judged by it."""
    finished: bool = False
    """The game has a result, or the organiser has finished the tournament."""
    result: str | None = None
    games: int = 0
    """For a tournament: how many of its games were audited."""
    standings: list[Rank] = field(default_factory=list)
    """For a tournament: worked out again from the results."""
    faults: list[Fault] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    proved: list[str] = field(default_factory=list)
    not_proved: list[str] = field(default_factory=list)
    draws: list[RoundDraw] = field(default_factory=list)
    """For a tournament: one for each published round that stands."""
    chances: int = 0
    """For a game: how many entries took dice or cards from the host, with a proof at hand."""
    awards: list[str] = field(default_factory=list)
    """For a tournament with categories: who leads or has won each, worked out again."""
    tie: str | None = None
    """For a tournament: how its winner was told from those on as many points."""

    def fail(
        self,
        code: FaultCode,
        detail: str,
        first: int | None = None,
        last: int | None = None,
        game: str | None = None,
    ) -> None:
        self.ok = self.complete = False
        self.faults.append(Fault(code, detail, first, first if last is None else last, game))

    def break_rules(self, error: DamagedLog) -> None:
        self.rules = "broken"
        # A line that is out of place breaks the rules too, which is not worth saying.
        if all((known.first, known.last) != (error.seq, error.seq) for known in self.faults):
            self.fail(error.fault, error.detail, error.seq)

    def name_restores(self) -> None:
        """Name the restore that is the likely cause of a receipt's fault. It still fails."""
        restores = [note for note in self.notes if note.code == "restored" and note.log is None]
        for index, fault in enumerate(self.faults):
            since = [note for note in restores if note.seq <= (fault.last or 0)]
            if since and fault.code in ("receipt-beyond-log", "receipt-mismatch"):
                why = f"Entry {since[-1].seq} declares a restore. {since[-1].text}"
                self.faults[index] = replace(fault, detail=f"{fault.detail} {why}")
